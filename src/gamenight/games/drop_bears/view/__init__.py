"""What a player of Drop Bears is shown and told, as typed data and as sentences."""
