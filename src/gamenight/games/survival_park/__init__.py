"""Private: Survival Park. Start at `game.py`, which puts the other parts together."""
