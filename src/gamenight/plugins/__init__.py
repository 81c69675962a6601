"""Private: finding the installed games and bots, and checking those of other packages."""
