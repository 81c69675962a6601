"""What a player is shown: the typed view, and the text that is made from it."""
