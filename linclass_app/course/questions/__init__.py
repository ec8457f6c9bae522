"""Questions, whose answers are computed from a scene. One module a kind."""
