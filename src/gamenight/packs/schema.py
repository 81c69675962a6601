"""The parts from which a game describes its pack and its options."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Annotated, Any, Self, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)
from pydantic.json_schema import JsonSchemaValue, models_json_schema

from gamenight.common.text import quoted, slug, tidy
from gamenight.packs.faults import Fault as Fault
from gamenight.packs.faults import FaultError, FaultTerm
from gamenight.packs.faults import Place as Place

_MOST_KEYS = 1000  # far more than any table may hold; past it they are refused unread


def as_key(typed: str) -> str:
    """A key in its plain spelling: `Face Up` and `face-up` both give `face_up`."""
    return slug(typed).replace("-", "_")


class Form(BaseModel):
    """A table that people type. Its keys match in any case, and an unknown one is a fault."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    @classmethod
    def form_for(cls, typed: object) -> type["Form"]:
        """The form that checks a table. One that stands for several picks by what was typed."""
        key, forms = cls.stands_for() or ("", {})
        return forms.get(Draft(typed)[key].word, cls) if forms else cls

    @classmethod
    def stands_for(cls) -> tuple[str, Mapping[str, type["Form"]]] | None:
        """If it stands for several forms: the key that picks one, and each of them by its word."""
        return None

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, data: object) -> object:
        if not isinstance(data, dict) or data.keys() <= cls.model_fields.keys():
            return data
        if len(data) > _MOST_KEYS:
            raise FaultError(f"{len(data):,} keys, and the limit is {_MOST_KEYS:,}.", "too-many")
        matched = {}
        for typed, value in data.items():
            key = as_key(typed)
            # A second spelling of one key stays as it was typed, and so is reported.
            is_free = key in cls.model_fields and key not in data and key not in matched
            matched[key if is_free else typed] = value
        return matched


def is_deeper_than(levels: int, typed: object) -> bool:
    """Whether tables and lists are nested more than so deep. It is safe at any depth."""
    layer = [typed]
    for _ in range(levels):
        layer = [
            inner
            for each in layer
            if isinstance(each, dict | list)
            for inner in (each.values() if isinstance(each, dict) else each)
        ]
        if not layer:
            return False
    return True


def forms_in(annotation: object) -> Iterator[type[Form]]:
    """The forms that a field's type mentions."""
    if isinstance(annotation, type) and issubclass(annotation, Form):
        yield annotation
    for inner in get_args(annotation):
        yield from forms_in(inner)


def _forms_within(form: type[Form]) -> list[type[Form]]:
    """A form, and all that its tables may hold at any depth."""
    found = [form]
    for each in found:
        inner = [
            held for field in each.model_fields.values() for held in forms_in(field.annotation)
        ]
        inner += (each.stands_for() or ("", {}))[1].values()
        found += [new for new in dict.fromkeys(inner) if new not in found]
    return found


def _as_word(value: object, check: ValidatorFunctionWrapHandler) -> object:
    if isinstance(value, str):
        with suppress(ValidationError):
            return check(slug(value))
    return check(value)  # so that a fault quotes the word as it was typed


def _as_text(longest: int, value: object) -> object:
    # Far too much text is left for the length check to refuse, without the work of tidying it.
    return tidy(value) if isinstance(value, str) and len(value) < 10 * longest else value


def _has_a_letter(name: str) -> str:
    if not slug(name):
        raise FaultError(
            f"{quoted(name)} cannot be a name. Give it a letter or a digit.", "blank-name"
        )
    return name


def _not_true_or_false(value: object) -> object:
    if isinstance(value, bool):
        raise FaultError(f"must be a whole number, not {quoted(value)}.", "wrong-type")
    return value


def _as_list(value: object) -> object:
    return [value] if isinstance(value, dict | int) else value


# Marks a list of numbers or tables whose brackets may be left off a single one.
OneOrMore = BeforeValidator(_as_list)
# Marks a Literal as matching in any spelling: Annotated[Literal["pick-up"], AnySpelling].
AnySpelling = WrapValidator(_as_word)
# Makes an int refuse true and false. It goes last: Annotated[int, Field(ge=1), Whole].
Whole = BeforeValidator(_not_true_or_false)
Name = Annotated[
    str, Field(max_length=60), BeforeValidator(partial(_as_text, 60)), AfterValidator(_has_a_letter)
]
Prose = Annotated[str, Field(max_length=500), BeforeValidator(partial(_as_text, 500))]

_NUMBER: TypeAdapter[int] = TypeAdapter(Annotated[int, Whole])


class Draft:
    """A part of a pack as it was typed, which may be anything.

    Checks between parts read this, not the finished pack, so that one fault hides no other.
    """

    def __init__(self, value: Any, place: Place = ()) -> None:  # noqa: ANN401
        self.value = value
        self.place = place

    def __getitem__(self, key: str | int) -> Self:
        """The part at a position or a key, in any spelling. Its value is None if it is absent."""
        if isinstance(key, int):
            found = iter(self.value[key : key + 1] if isinstance(self.value, list) else [])
        else:
            found = (part.value for typed, part in self.entries() if as_key(typed) == key)
        return type(self)(next(found, None), (*self.place, key))

    def entries(self) -> list[tuple[str, Self]]:
        """The keys of a table, as they were typed, with their values."""
        pairs = islice(self.value.items(), _MOST_KEYS) if isinstance(self.value, dict) else ()
        return [(key, type(self)(value, (*self.place, key))) for key, value in pairs]

    def items(self, most: int) -> list[Self]:
        """The items of a list. A list past its limit gives none, since that is its own fault."""
        if not isinstance(self.value, list) or len(self.value) > most:
            return []
        return [type(self)(value, (*self.place, at)) for at, value in enumerate(self.value)]

    @property
    def word(self) -> str:
        """The text in the spelling by which names are matched. It is empty if this is not text."""
        return slug(self.value) if isinstance(self.value, str) else ""

    @property
    def number(self) -> int | None:
        """The value as a whole number, or None if it is not one."""
        with suppress(ValidationError):
            return _NUMBER.validate_python(self.value)
        return None

    def fault(
        self, sentence: str, code: str = "invalid", field: Place = (), **terms: FaultTerm
    ) -> Fault:
        """A fault of this part. `Fault` explains the arguments."""
        return Fault(self.place, sentence, code, field, terms)


def repeated(names: list[Draft]) -> Iterator[Fault]:
    """Yield a fault for each name that matches an earlier one."""
    earlier: dict[str, Draft] = {}
    for name in names:
        if name.word in earlier:
            yield name.fault(_why_repeated(earlier[name.word].value, name.value), "repeated-name")
        elif name.word:
            earlier[name.word] = name


def _why_repeated(first: str, second: str) -> str:
    if tidy(first) == tidy(second):
        return f"{quoted(tidy(second))} is used twice. Rename or remove one of them."
    return (
        f"{quoted(second)} counts as the same name as {quoted(first)}, because capitals, accents "
        "and punctuation are ignored. Change a letter or a digit in one of them."
    )


class Pack(Form):
    """A game's components."""

    game: str
    name: Annotated[Name, Field(description="What the pack is called at the table.")]
    about: Annotated[Prose | None, Field(description="Where its components come from.")] = None

    @classmethod
    def model_json_schema(cls, *args: Any, **kwargs: Any) -> JsonSchemaValue:  # noqa: ANN401
        """Its JSON Schema, in which a form that stands for several is a `oneOf` of them."""
        forms = _forms_within(cls)
        choices = {form: choice for form in forms if (choice := form.stands_for())}
        if not choices:
            return super().model_json_schema(*args, **kwargs)
        found, whole = models_json_schema([(form, "validation") for form in forms], **kwargs)
        refs = {form: found[form, "validation"]["$ref"] for form in forms}
        names = {form: ref.rpartition("/")[2] for form, ref in refs.items()}
        definitions = whole["$defs"]
        for form, (key, by_word) in choices.items():
            mapping = {word: refs[each] for word, each in by_word.items()}
            definitions[names[form]] = {
                "description": definitions[names[form]]["description"],
                "oneOf": [{"$ref": ref} for ref in mapping.values()],
                "discriminator": {"propertyName": key, "mapping": mapping},
            }
        own = definitions.pop(names[cls])
        return {"$defs": definitions, **own}

    @classmethod
    def faults_between_parts(cls, draft: Draft) -> Iterator[Fault]:
        """Yield the faults that no single value shows, such as a road to an unknown area."""
        return iter(())

    def warnings(self) -> Iterator[Fault]:
        """Yield what can be played, but may not be what the pack's author meant."""
        return iter(())
