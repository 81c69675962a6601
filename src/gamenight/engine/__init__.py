"""Private: what any game is. It imports nothing else of ours."""
