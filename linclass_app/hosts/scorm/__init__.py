"""`linclass scorm`: one deck, with a static site's Python, as a SCORM 1.2 package."""
