"""The scene: one immutable value that holds everything a visitor has set up."""
