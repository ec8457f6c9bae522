"""Decks: a teacher's own steps and questions. docs/decks.md describes their files."""
