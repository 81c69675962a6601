"""The rules that a form's values give, which the editor shows beside its wording."""

from gamenight.common.text import counted, listed
from gamenight.games.drop_bears.editor.surroundings import POWERS
from gamenight.games.drop_bears.pack import card_text, schema
from gamenight.games.drop_bears.pack.board import DuskTillDawnBoard
from gamenight.games.drop_bears.pack.compile import ABILITY_COST
from gamenight.games.drop_bears.pack.words import priority_text
from gamenight.games.drop_bears.web.tiles import ICON_HELP
from gamenight.hooks.editor import Table


def generated_text(form: str, table: Table) -> str:
    """The text of a power or a component, as if it had no wording. A fault raises ValueError."""
    if form in POWERS and "effects" in table:
        return card_text.generated_text(POWERS[form].model_validate(table))
    match form:
        case "CamperCard":
            ability = schema.CamperCard.model_validate(table).ability
            return f"{ability.name}: {card_text.generated_text(ability, ABILITY_COST)}"
        case "CompanionCard":
            return _of_a_companion(schema.CompanionCard.model_validate(table))
        case "BearCard":
            return _of_a_bear(schema.BearCard.model_validate(table))
        case "TileCard":
            return _of_a_tile(schema.TileCard.model_validate(table))
        case "DuskTillDawnBoard":
            return _of_the_board(DuskTillDawnBoard.model_validate(table))
    return ""


def _of_a_companion(companion: schema.CompanionCard) -> str:
    return (
        f"Dies at {counted(companion.lethal_wounds, 'wound')}. Panics at Heart Rate "
        f"{companion.panic_at}, and faints at {companion.faint_at}."
    )


def _of_a_bear(bear: schema.BearCard) -> str:
    return (
        f"Rolls {card_text.attack_dice_text(bear.dice)}. "
        f"Priorities: {'; '.join(map(priority_text, bear.priorities))}. "
        f"Escape Cost: {', or '.join(map(card_text.price_text, bear.escape))}."
    )


def _of_a_tile(tile: schema.TileCard) -> str:
    counts = ((icon, int(getattr(tile, icon))) for icon in ICON_HELP)
    notes = [f"{card_text.icons_text(icon, n)}: {ICON_HELP[icon]}." for icon, n in counts if n]
    if task := tile.endeavour:
        rolls = listed(f"{value}+" for value in sorted(task.values))
        notes.append(f"Endeavour: roll {rolls}, for {card_text.reward_text(task.sp, task.cards)}.")
    return " ".join(notes) or "No icons."


def _of_the_board(board: DuskTillDawnBoard) -> str:
    paid = (f"{sp} in phase {at}" for at, (sp, _) in enumerate(board.phases(), 1) if sp)
    arrivals = listed(f"phase {phase}" for phase in sorted(board.spawns)) or "no phase"
    return (
        f"Survival Points for each Camper: {listed(paid) or 'none'}. "
        f"Another Bear arrives in {arrivals}. "
        f"Needed at dawn, for 1 to 4 players: {listed(board.targets)}."
    )
