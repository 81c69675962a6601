"""Searching the values of a pack for a target."""
