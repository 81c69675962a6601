"""Private: computer players for any game."""
