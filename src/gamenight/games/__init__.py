"""Private: one folder for each game, found through the `gamenight.games` entry points."""
