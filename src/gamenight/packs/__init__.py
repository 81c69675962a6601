"""Private: what a pack is, and how its file is read and checked."""
