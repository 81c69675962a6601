"""Drop Bears in a terminal. A pack's words go into `Text`, which Rich never reads as markup."""
