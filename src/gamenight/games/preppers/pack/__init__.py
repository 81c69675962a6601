"""What a Preppers pack may hold, and how one becomes the components of a game."""
