"""What the bots know about Draftosaurus, and its tensor."""
