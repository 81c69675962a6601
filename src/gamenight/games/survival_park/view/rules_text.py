"""Fills in the numbers that a pack decides, which `rules.md` writes as `$gate_cost` and so on."""

from collections.abc import Iterator
from string import Template

from gamenight.common.text import counted, listed, shown_name, titled
from gamenight.games.survival_park.pack.parts import SIDES, HalfForm
from gamenight.games.survival_park.pack.schema import ParkPack
from gamenight.games.survival_park.rules.components import HARD_GAUGE
from gamenight.games.survival_park.view.names import holding_name
from gamenight.packs.printed import with_wordings


def rules_with_numbers(markdown: str, pack: ParkPack) -> str:
    supplies = pack.supplies
    rules = Template(markdown).substitute(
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
    return with_wordings(rules, _wordings(pack))


def _wordings(pack: ParkPack) -> Iterator[tuple[str, str | None, str]]:
    for area in pack.areas:
        yield shown_name(area.id), area.wording, f"{area.sectors} sectors {area.side}."
    for number, card in enumerate(pack.cards, 1):
        halves = (f"{titled(side)}: {_facts_of(card.half(side))}." for side in SIDES)
        yield f"Card {number}", card.wording, " ".join(halves)


def _facts_of(half: HalfForm) -> str:
    holds = [holding_name(half.holds)] if half.holds else []
    return ", ".join([titled(half.dinosaur), *holds, titled(half.action)])
