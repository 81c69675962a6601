"""Preppers in a terminal."""
