"""What a pack holds, how it is checked, and how it becomes the data that the rules read."""
