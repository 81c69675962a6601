"""Its packs in the editor, and in print."""
