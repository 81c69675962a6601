"""Survival Park on paper: its pieces, and a summary of its rules."""
