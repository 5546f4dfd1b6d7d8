"""The settings that a score depends on, and the signature that records them."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from pdfgauge.errors import InputError

# Increase this with any change that can move a score.
RULES_VERSION = 2


class Profile(StrEnum):
    DEFAULT = "default"
    SIMPLE = "simple"


class Unit(StrEnum):
    CODEPOINT = "codepoint"
    GRAPHEME = "grapheme"


@dataclass(frozen=True)
class Settings:
    profile: Profile = Profile.DEFAULT
    unit: Unit = Unit.CODEPOINT

    @classmethod
    def named(cls, profile: str, unit: str) -> "Settings":
        return cls(_member(Profile, profile), _member(Unit, unit))

    @property
    def signature(self) -> str:
        return f"rules:{RULES_VERSION}|profile:{self.profile}|unit:{self.unit}"


def rules_of(signature: str) -> str:
    """Return the version of the scoring rules that a signature names."""
    return signature.partition("|")[0].removeprefix("rules:")


_Choice = TypeVar("_Choice", bound=StrEnum)


def _member(choices: type[_Choice], name: str) -> _Choice:
    try:
        return choices(name.lower())
    except ValueError:
        what = choices.__name__.lower()
        raise InputError(f"unknown {what} {name!r}; choose from {', '.join(choices)}") from None
