"""How `greedy` plays Drop Bears. All of it is compiled."""
