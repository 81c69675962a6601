"""The rulings that differ between versions of the rules. A game keeps those it began with."""

from typing import Final, final

NEWEST_VERSION: Final = 2


@final
class Rulings:
    """Each of these is true from version 2, which follows the rulebook more closely."""

    def __init__(self, version: int) -> None:
        is_closer = version >= 2
        self.set_up_meets_no_icons = is_closer
        self.spawn_meets_only_terrain_and_hostile = is_closer
        self.full_search_may_decline = is_closer
        self.bears_stop_work_by_effects = is_closer
        self.tile_mates_reroll_failures = is_closer
        self.companion_must_leave_a_bear = is_closer
        self.dice_change_counts_once = is_closer
