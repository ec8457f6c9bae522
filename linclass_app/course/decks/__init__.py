"""Decks: a teacher's own steps and questions. docs/reference/formats.md describes their files."""
