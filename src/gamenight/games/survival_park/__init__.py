"""Private: Survival Park."""
