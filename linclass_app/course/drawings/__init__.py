"""The pictures that lessons add to a board, or show beside it."""
