"""Small sets of numbers, such as seats, tiles or kinds of card.

For speed, a set is one integer with the bit `1 << member` for each member. So `|` is union, `&` is
intersection, and 0 is the empty set.
"""

from mypy_extensions import i64


def set_of(member: i64) -> i64:
    """The set that holds just this member."""
    return 1 << member


def set_below(limit: i64) -> i64:
    """The set of all the numbers from 0 up to the limit, which is left out."""
    return (1 << limit) - 1


def contains(members: i64, member: i64) -> bool:
    return (members >> member) & 1 == 1


def contains_all(members: i64, wanted: i64) -> bool:
    return members & wanted == wanted


def difference(members: i64, unwanted: i64) -> i64:
    return members & ~unwanted


def without_member(members: i64, member: i64) -> i64:
    return difference(members, set_of(member))


def has_several(members: i64) -> bool:
    return without_lowest(members) != 0


def size_of(members: i64) -> i64:
    return int(members).bit_count()


def lowest_in(members: i64) -> i64:
    """The lowest member of a set that is not empty."""
    return i64(int(members & -members).bit_length()) - 1


def without_lowest(members: i64) -> i64:
    return members & (members - 1)


def members_of(members: int) -> list[int]:
    """The members of a set as a list, lowest first."""
    return [member for member in range(members.bit_length()) if contains(members, member)]
