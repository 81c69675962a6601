"""Its packs in the editor."""
