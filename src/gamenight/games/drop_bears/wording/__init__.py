"""What a player of Drop Bears is shown and told."""
