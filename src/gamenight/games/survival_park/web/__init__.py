"""Survival Park in a browser: the templates, and the code that lays them out."""
