"""Ways to classify many classes with two-class models."""
