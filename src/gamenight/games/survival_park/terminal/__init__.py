"""Survival Park in a terminal."""
