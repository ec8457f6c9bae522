"""Ready-made parts of a picture, each built from a fit: its formula, status, metrics, structure and replay."""
