"""Private: a table, its seats and its changes. Nothing here knows of HTTP or SQL."""
