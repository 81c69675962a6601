"""The rules of Draftosaurus, Marina and Aerial Show. All of this is compiled."""
