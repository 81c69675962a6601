"""What a Drop Bears pack may hold, and how it is compiled for the rules."""
