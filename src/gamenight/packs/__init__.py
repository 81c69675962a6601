"""Private: what a pack is, and how its file is read, checked and rewritten."""
