"""Taking a scene elsewhere: as a link, a file or a script."""
