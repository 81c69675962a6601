"""Private: the work that is done in other processes, so that no move waits for it."""
