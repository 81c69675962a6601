"""The rules of Preppers: its components, its events and the state of a game."""
