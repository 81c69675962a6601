"""Private: Drop Bears."""
