"""Drop Bears in the pack editor."""
