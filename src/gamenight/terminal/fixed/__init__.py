"""The fixed screen of a real terminal. Only `window` and `display` need prompt-toolkit."""
