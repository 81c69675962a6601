"""Preppers, a Warpspawn card game. `game.py` puts its parts together."""
