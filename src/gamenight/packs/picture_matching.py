"""Finding the components of a draft, and matching a batch of pictures to them by file name."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from functools import cache
from pathlib import PureWindowsPath
from typing import Any, NamedTuple

from gamenight.common.text import slug
from gamenight.packs.components import Component, inside_its_folder
from gamenight.packs.faults import FaultError, Place
from gamenight.packs.schema import Form, forms_in

# What people and their computers put round a name: `07 whistle`, `whistle (1)`, `whistle copy`.
_NUMBERING = re.compile(r"^\d+-|(-(\d+|copy|front|face))+$")


class DraftComponent(NamedTuple):
    """A component of a draft, which may have faults."""

    place: Place
    name: str  # its own, or else made from its place, such as `segments 2`
    image: str | None


class Matches(NamedTuple):
    """What came of a batch. Each file is in just one of the three."""

    found: dict[Place, str]  # the file for each component that has got one
    unmatched: list[str]
    # A file that fits several components, or fits one no better than another file does.
    ambiguous: dict[str, list[Place]]


def components_of(draft: Mapping[str, Any], form: type[Form]) -> list[DraftComponent]:
    """Every component of a draft. `form` is its game's `pack_form`."""
    return list(_components(draft, (form,), ()))


def _components(
    value: object, forms: tuple[type[Form], ...], place: Place
) -> Iterator[DraftComponent]:
    is_one = any(issubclass(form, Component) for form in forms)
    if isinstance(value, list):
        for at, item in enumerate(value):
            yield from _components(item, forms, (*place, at))
    elif isinstance(value, str) and is_one:  # written as its bare name
        yield DraftComponent(place, value, None)
    elif isinstance(value, dict):
        if is_one:
            name = value.get("name") or value.get("id") or _named_by_place(place)
            yield DraftComponent(place, str(name), plain_name(value.get("image")))
        for key, inner in value.items():
            if holders := _holders_under(forms, key):
                yield from _components(inner, holders, (*place, key))


def _holders_under(forms: tuple[type[Form], ...], key: str) -> tuple[type[Form], ...]:
    return tuple(held for form in forms for held in _holders_in(form).get(key, ()))


@cache
def _holders_in(form: type[Form]) -> dict[str, list[type[Form]]]:
    """For each key of a form, the forms that its value may have."""
    return {key: list(forms_in(field.annotation)) for key, field in form.model_fields.items()}


def _named_by_place(place: Place) -> str:
    return " ".join(str(step + 1) if isinstance(step, int) else step for step in place)


def plain_name(typed: object) -> str | None:
    """A picture's name as a pack would have it, or None if it cannot be one."""
    with suppress(FaultError):
        return inside_its_folder(typed) if isinstance(typed, str) else None
    return None


def names_in(draft: Mapping[str, Any], form: type[Form]) -> list[str]:
    """The name of each picture that a draft shows, once."""
    return list(dict.fromkeys(each.image for each in components_of(draft, form) if each.image))


def with_images(draft: Mapping[str, Any], images: Mapping[Place, str]) -> dict[str, Any]:
    """A copy of a draft, in which the components at those places name those pictures."""
    changed = deepcopy(dict(draft))
    for (*path, last), name in images.items():
        holder: Any = changed
        for step in path:
            holder = holder[step]
        table = {"name": holder[last]} if isinstance(holder[last], str) else holder[last]
        holder[last] = table | {"image": name}
    return changed


def matched(file_names: Iterable[str], draft: Mapping[str, Any], form: type[Form]) -> Matches:
    """Match files to components: by the picture that one already names, or else by its own name.

    Capitals, accents, punctuation and the suffix are ignored. A folder or a first word tells two
    lists apart, as in `cards/fire.jpg`. Numbering, as in `07 whistle.jpg`, is ignored last of all.
    """
    components = components_of(draft, form)
    waiting = list(dict.fromkeys(file_names))
    result = Matches({}, [], {})
    taken: set[Place] = set()
    for keys_of_component, key_of_file, may_share in _WAYS:
        by_key: dict[str, list[Place]] = defaultdict(list)
        for component in components:
            if component.place not in taken:
                for key in keys_of_component(component):
                    by_key[key].append(component.place)
        files_by_key: dict[str, list[str]] = defaultdict(list)
        for file in waiting:
            files_by_key[key_of_file(file)].append(file)
        waiting = []
        for key, files in files_by_key.items():
            places = [place for place in by_key.get(key, []) if key and place not in taken]
            taken.update(places)
            if not places:
                waiting += files
            elif len(files) == 1 and (may_share or len(places) == 1):
                result.found.update(dict.fromkeys(places, files[0]))
            else:
                result.ambiguous.update(dict.fromkeys(files, places))
    result.unmatched.extend(waiting)
    return result


def _bare(text: str) -> str:
    return slug(text).replace("-", "")


def _stem(file: str) -> str:
    return _bare(PureWindowsPath(file).stem)


def _folder_and_stem(file: str) -> str:
    return _bare(PureWindowsPath(file).parent.name) + _stem(file)


def _unnumbered(file: str) -> str:
    return _bare(_NUMBERING.sub("", slug(PureWindowsPath(file).stem)))


def _by_image(key: Callable[[str], str]) -> Callable[[DraftComponent], set[str]]:
    return lambda component: {key(component.image)} if component.image else set()


def _by_name(component: DraftComponent) -> set[str]:
    return {_bare(component.name)}


def _by_list_and_name(component: DraftComponent) -> set[str]:
    lists = [_bare(step) for step in component.place if isinstance(step, str)]
    words = [word for key in lists for word in (key, key.removesuffix("s"))]
    numbers = [str(last + 1)] if isinstance(last := component.place[-1], int) else []
    is_nameless = component.name == _named_by_place(component.place)
    endings = numbers if is_nameless else [_bare(component.name)]
    return {word + ending for word in words for ending in endings}


def _whole_name(file: str) -> str:
    return PureWindowsPath(file).as_posix().casefold()


# From the surest to the loosest. The flag says whether several components may take one file.
_WAYS: list[tuple[Callable[[DraftComponent], set[str]], Callable[[str], str], bool]] = [
    (_by_image(_whole_name), _whole_name, True),
    (_by_list_and_name, _folder_and_stem, False),
    (_by_image(_stem), _stem, True),
    (_by_name, _stem, False),
    (_by_list_and_name, _stem, False),
    (_by_name, _unnumbered, False),
]
