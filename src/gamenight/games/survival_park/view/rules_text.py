"""Fills in the numbers that a pack decides, which `rules.md` writes as `$gate_cost` and so on."""

from string import Template

from gamenight.common.text import counted, listed
from gamenight.games.survival_park.pack.schema import ParkPack
from gamenight.games.survival_park.rules.components import HARD_GAUGE


def rules_with_numbers(markdown: str, pack: ParkPack) -> str:
    supplies = pack.supplies
    return Template(markdown).substitute(
        **pack.damage.model_dump(),
        **pack.items.model_dump(),
        cards=len(pack.cards),
        row_lengths=listed(sorted({area.sectors for area in pack.areas}), "or"),
        hideouts=counted(supplies.hideouts, "hideout"),
        ammo=supplies.ammo,
        fuel=supplies.fuel,
        hard_ammo=min(supplies.ammo, HARD_GAUGE),
        hard_fuel=min(supplies.fuel, HARD_GAUGE),
        exhaustion_damage=pack.exhaustion_damage,
        gate_cost=pack.gate_cost,
        double_gate_cost=2 * pack.gate_cost,
    )
