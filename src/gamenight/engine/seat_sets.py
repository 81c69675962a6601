"""Sets of seats. For speed, each is one integer with the bit `1 << seat` for every seat in it."""

from mypy_extensions import i64


def only_seat(seat: i64) -> i64:
    """The set that holds just this seat."""
    return 1 << seat


def has_seat(seats: i64, seat: i64) -> bool:
    return (seats >> seat) & 1 == 1


def without_seat(seats: i64, seat: i64) -> i64:
    return seats & ~only_seat(seat)


def first_in(seats: i64) -> i64:
    """The lowest seat in a set that is not empty."""
    seat: i64 = 0
    while not has_seat(seats, seat):
        seat += 1
    return seat


def seats_in(seats: int) -> list[int]:
    """The seats of a set as a list, lowest first."""
    return [seat for seat in range(seats.bit_length()) if has_seat(seats, seat)]
