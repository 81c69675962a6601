"""What a new value starts as."""

from copy import deepcopy

from gamenight.common.errors import GamenightError
from gamenight.common.text import numbered, slug
from gamenight.editor.shapes import DEEPEST
from gamenight.editor.spots import Spot


def room_in(items: Spot) -> Spot:
    length, most = len(items.value or ()), items.shape.most
    if most is not None and length >= most:
        raise GamenightError(f"{items.shape.label}: the limit is {most}. Remove one first.")
    return items.child(length)


def start(spot: Spot) -> Spot:
    """Put a value there that is as near to playable as can be told."""
    assert spot.parent
    if len(spot.place) > DEEPEST:
        raise GamenightError("That is nested too deep. Simplify it.")
    shape, narrowing = spot.shape, spot.parent.narrowing()
    if shape.key in narrowing.starters:
        spot.put(deepcopy(narrowing.starters[shape.key]))
    elif shape.kind == "form":
        spot.put(deepcopy(shape.workshop.starters.get(shape.form, {})))
        for key, inner in shape.keys.items():
            if inner.is_required and key not in spot.value:
                start(spot.child(key))
        _complete(spot)
    elif shape.kind == "list":
        spot.put([])
        for _ in range(max(shape.least, 1)):
            start(room_in(spot))
    elif shape.kind == "map":
        spot.put({})
    elif shape.kind == "menu":
        spot.put(next(iter(narrowing.choices.get(shape.key, shape.choices))))
    elif shape.kind == "number":
        spot.put(max(shape.least, 1))
    elif shape.kind == "flag":
        spot.put(False)
    elif shape.names:
        spot.put(_unchosen_name(spot))
    else:
        spot.put(free_name(spot, f"New {_noun_for(spot)}"))
    return spot


def _complete(new_form: Spot) -> None:
    narrowing = new_form.narrowing()
    for key in new_form.shape.keys:
        spot, among = new_form.child(key), narrowing.choices.get(key)
        is_missing = spot.value is None and key in narrowing.needed
        is_ruled_out = spot.value is not None and among is not None and spot.value not in among
        if key in narrowing.unused:
            spot.remove()
        elif is_missing or is_ruled_out:
            start(spot)


def _noun_for(name: Spot) -> str:
    assert name.parent
    holder = name.parent.parent if name.parent.shape.form else name.parent
    is_listed = holder and holder.shape.kind == "list"
    return holder.shape.noun if holder and is_listed else name.parent.shape.label.lower()


def _unchosen_name(spot: Spot) -> str:
    assert spot.parent
    names = spot.names()
    chosen = spot.parent.value or () if spot.parent.shape.kind == "list" else ()
    return next((name for name in names if name not in chosen), "")


def free_name(spot: Spot, name: str) -> str:
    namesakes = (each for each in spot.whole.and_all_inside() if each.shape.key == spot.shape.key)
    taken = {slug(each.value) for each in namesakes if isinstance(each.value, str)}
    return next(each for each in numbered(name) if slug(each) not in taken)
