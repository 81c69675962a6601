"""`Subject`: whom or what a card speaks of, and the grammar that goes with it."""

from dataclasses import dataclass, replace

from gamenight.games.drop_bears.rules import terms

NOUNS = ("Camper", "Bear", "unconscious Camper", "tile")  # by kind
_IRREGULAR = {"are": "is", "have": "has", "may": "may", "cannot": "cannot"}


@dataclass(frozen=True)
class Subject:
    """Words such as `you`, `that Bear` or `each Camper on your tile`."""

    words: str
    any_of_them: str = ""  # if it is several: `any Camper on your tile`
    none_of_them: str = ""  # likewise, if that can be said: `no Camper on your tile`
    whose: str = ""  # if it is short enough to own something: `that Camper's`
    is_own: bool = False  # the power's user, its own Bear, or the tile under either
    is_with_you: bool = False  # on the user's tile
    is_plural: bool = False  # in its grammar, like `you` and `they`

    def __str__(self) -> str:
        return self.words

    @property
    def is_several(self) -> bool:
        return bool(self.any_of_them)

    @property
    def any(self) -> "Subject":
        """It as a question or a denial speaks of it."""
        return (
            replace(self, words=self.any_of_them, any_of_them="", none_of_them="")
            if self.is_several
            else self
        )

    @property
    def again(self) -> "Subject":
        """A Camper, for the second time in one clause."""
        return YOU if self.is_own else THEY

    @property
    def their(self) -> str:
        return "your" if self.is_own else "their"

    @property
    def as_an_object(self) -> str:
        return "them" if self == THEY else self.words

    def does(self, verb: str, rest: str = "") -> str:
        """A clause about a Camper: `draw 1 card` for the user, or `that Camper draws 1 card`."""
        if self == YOU and verb not in _IRREGULAR:
            return f"{verb} {rest}".strip()
        if not self.is_plural:
            verb = _IRREGULAR.get(verb, verb + ("es" if verb.endswith(("sh", "ch")) else "s"))
        return f"{self} {verb} {rest}".strip()

    def fill(self, phrase: str, **blanks: object) -> str:
        """Fill a phrase's `{who}`, `{whom}` and `{anybody}` with a Camper.

        `{s}`, `{es}`, `{is}`, `{has}` and `{their}` agree with `{who}`.
        """
        words: dict[str, object] = {
            "who": self.words,
            "whom": self.as_an_object,
            "anybody": self.any.as_an_object,
            "s": "" if self.is_plural else "s",
            "es": "" if self.is_plural else "es",
            "is": "are" if self.is_plural else "is",
            "has": "have" if self.is_plural else "has",
            "their": self.their,
        }
        return phrase.format_map(words | blanks)


def each(noun: str) -> Subject:
    return Subject(f"each {noun}", f"any {noun}", f"no {noun}")


def that(kind: int) -> Subject:
    """The one of a kind that has just been named."""
    return Subject(f"that {NOUNS[kind]}", whose=f"that {NOUNS[kind]}'s")


def each_such(kind: int) -> Subject:
    """The several of a kind that have just been named."""
    return each(f"such {NOUNS[kind]}")


def tile_of(figure: Subject, kind: int) -> Subject:
    if figure.is_own:
        return YOUR_TILE if kind == terms.CAMPERS else ITS_TILE
    if figure.whose:
        return Subject(f"{figure.whose} tile")
    several = f"the tile of {figure.any}" if figure.is_several else ""
    return Subject(f"the tile of {figure}", several)


YOU = Subject("you", is_own=True, is_with_you=True, is_plural=True)
THEY = Subject("they", whose="their", is_plural=True)
IT = Subject("it", is_own=True)
YOUR_TILE = Subject("your tile", is_own=True)
ITS_TILE = Subject("its tile", is_own=True)
