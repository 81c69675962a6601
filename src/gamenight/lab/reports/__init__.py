"""Turning the games of a study into tables, findings and files."""
