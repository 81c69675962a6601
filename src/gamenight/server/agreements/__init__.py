"""Private: what a table or a room can agree to. Nothing here knows of HTTP or SQL."""
