"""The data sets on offer."""
