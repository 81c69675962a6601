"""Preppers in a browser: its templates, style sheet and art, and the data that they draw."""
