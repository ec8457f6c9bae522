"""Fixed basis functions, and a classifier that works on them."""
