"""Saying that the server is filling up with tables, and how to make room."""

from gamenight.server import limits

_NEARLY = 0.9  # of the limit
_ADVICE = (
    "Whoever runs it can make room with `gamenight data prune --older-than 90`, which removes the "
    "tables that nobody has opened for 90 days. Rooms keep their results."
)


def is_nearly_full(tables: int) -> bool:
    return tables >= _NEARLY * limits.TABLES


def warning(tables: int) -> str:
    """What to tell the operator of a server with so many tables. It is empty while all is well."""
    if not is_nearly_full(tables):
        return ""
    return (
        f"This server has {tables:,} tables, and no game can start at {limits.TABLES:,}. {_ADVICE}"
    )


def refusal() -> str:
    """Why a new table is refused."""
    return (
        f"This server is at its limit of {limits.TABLES:,} tables. Delete one of your own on the "
        f"home page to start another. {_ADVICE}"
    )
