"""Private: Preppers."""
