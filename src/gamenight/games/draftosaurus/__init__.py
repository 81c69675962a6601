"""Private: Draftosaurus, with Marina and Aerial Show."""
