"""Reading a typed effect as the form that its `do` names, so that each fault is reported once."""

from collections.abc import Mapping

from gamenight.common.text import nearest, quoted
from gamenight.packs.faults import ChoiceNames, FaultError, KeyNames, choice_named, key_named
from gamenight.packs.schema import Draft, Form, as_key


def as_its_form(forms: Mapping[str, type[Form]], typed: object) -> object:
    """Check a table against the one of some forms that its `do` names."""
    if not isinstance(typed, dict):
        return typed
    verb = Draft(typed)["do"]
    if verb.word not in forms:
        raise _no_verb(typed) if verb.value is None else _unknown_verb(verb.value, list(forms))
    given = {key: value for key, value in typed.items() if value is not None}
    _check_keys(forms, verb.word, list(map(as_key, given)))
    spelt = {key: verb.word if as_key(key) == "do" else value for key, value in given.items()}
    return forms[verb.word].model_validate(spelt)


def _check_keys(forms: Mapping[str, type[Form]], verb: str, keys: list[str]) -> None:
    fields, named = forms[verb].model_fields, choice_named("do", verb)
    missing = [key for key, field in fields.items() if field.is_required() and key not in keys]
    strange = [key for key in keys if key not in fields]
    if spare := [key for key in strange if any(key in f.model_fields for f in forms.values())]:
        sentence, names = "{verb} takes no {keys}. Remove it.", KeyNames(spare, "or")
        raise FaultError(sentence, "unwanted-key", (spare[0],), verb=named, keys=names)
    if missing and not strange:  # or else one is misspelt, which says more
        sentence, names = "{verb} needs {keys}. Add it.", KeyNames(missing)
        raise FaultError(sentence, "missing-key", (missing[0],), verb=named, keys=names)


def _no_verb(typed: dict[str, object]) -> FaultError:
    if misspelt := nearest("do", (key for key in typed if as_key(key) != "do")):
        sentence = "unknown key {typed}. Did you mean {key}?"
        return FaultError(
            sentence, "unknown-key", ("do",), typed=quoted(misspelt), key=key_named("do")
        )
    return FaultError("{key} is missing. Add it.", "missing-key", ("do",), key=key_named("do"))


def _unknown_verb(typed: object, verbs: list[str]) -> FaultError:
    if isinstance(typed, str) and (likely := nearest(typed, verbs)):
        sentence = "unknown effect {typed}. Did you mean {likely}?"
        guess = choice_named("do", likely)
        return FaultError(sentence, "unknown-choice", ("do",), typed=quoted(typed), likely=guess)
    sentence, choices = "unknown effect {typed}. Use {choices}.", ChoiceNames("do", sorted(verbs))
    return FaultError(sentence, "unknown-choice", ("do",), typed=quoted(typed), choices=choices)
