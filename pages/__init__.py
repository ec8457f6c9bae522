"""One module a page: layout and words, no mathematics."""
