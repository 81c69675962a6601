"""Private: what a browser is shown."""
