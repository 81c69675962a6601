"""Private: the browser table and its JSON API."""
