"""Private: what a game may offer beyond its rules, such as a board, a solver or a print."""
