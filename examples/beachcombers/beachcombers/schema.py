"""What a pack holds, and the options."""

from typing import Annotated

from pydantic import Field, field_validator

from gamenight.kit import Form, Name, Pack


class Shell(Form):
    name: Name
    points: Annotated[int, Field(ge=0, le=9)]
    count: Annotated[int, Field(ge=1, le=20)]


class BeachPack(Pack):
    waves: Annotated[int, Field(ge=1, le=20)]
    shells: Annotated[list[Shell], Field(min_length=5, max_length=10)]

    @field_validator("shells")
    @classmethod
    def _have_names_of_their_own(cls, shells: list[Shell]) -> list[Shell]:
        if len({"Wave", *(shell.name for shell in shells)}) <= len(shells):
            raise ValueError('each needs a name of its own, other than "Wave".')
        return shells


class BeachOptions(Form):
    rounds: Annotated[int, Field(ge=1, le=10, description="How many turns each player has.")] = 4
