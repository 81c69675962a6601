"""Printing a pack, as a PDF or as pictures. `formats.press_for` is where it starts."""
