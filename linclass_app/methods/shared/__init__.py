"""What several classifiers share: settings, formulas and words."""
