"""Read tables of points as people save them, and write them back as CSV."""

from linclass_app.files.points import read_points

__all__ = ["read_points"]
