"""What a Draftosaurus pack holds, how it is checked, and how it is compiled for the rules."""
