"""Private: states, matches, views and records, for any game."""
