"""Views: the plane that a board shows, when its scene has more than two features."""
