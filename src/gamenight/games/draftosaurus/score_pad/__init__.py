"""The score pad, which scores a game that was played on cardboard."""
