"""The rulebook: the state of a game, and all that changes it. This package is compiled."""
