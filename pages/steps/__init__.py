"""Steps that have a scene and controls of their own. Each `STEP` is listed by a lesson."""
