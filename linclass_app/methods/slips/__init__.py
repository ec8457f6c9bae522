"""Comparing a student's own perceptron or gradient descent with ours."""
