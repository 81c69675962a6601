"""Drop Bears on paper: the pieces to cut out, and a summary of the rules."""
