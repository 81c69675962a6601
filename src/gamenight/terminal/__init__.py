"""Private: playing and replaying in a terminal."""
