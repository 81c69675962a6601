"""The version in each environment's name. It rises when a game's actions or its tensor change."""

# These are not on the games' classes, because registering a name must not import its game.
_ABOVE_ZERO = {"drop-bears": 1}


def environment_version(game_id: str) -> str:
    """The end of an environment's name, such as `v0`."""
    return f"v{_ABOVE_ZERO.get(game_id, 0)}"
