"""Describing a classifier as scikit-learn's, for scripts and the cross-check."""
