"""Beachcombers, a small game that plugs into Gamenight."""
