"""What a player of Preppers is shown: the typed view, and the sentences in it."""
