"""Private: many games at once, and their statistics."""
