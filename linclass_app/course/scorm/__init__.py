"""A deck on a learning platform, which names the student, keeps their answers and receives their score."""
