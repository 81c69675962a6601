"""Print-and-play sheets."""
