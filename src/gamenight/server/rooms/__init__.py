"""Private: a room, its people and its games. Nothing here knows of HTTP or SQL."""
