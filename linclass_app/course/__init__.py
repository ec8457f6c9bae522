"""What the lessons share: their frame, prepared points, and pictures of their own."""
