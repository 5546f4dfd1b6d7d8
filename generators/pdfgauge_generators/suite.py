"""Reading suite files, which list sets of factors to combine."""

import fnmatch
import tomllib
from collections.abc import Collection
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, ValidationError, ValidationInfo, field_validator

from pdfgauge.errors import InputError
from pdfgauge.files import read_written_text
from pdfgauge_generators.direct.encodings import ENCODINGS
from pdfgauge_generators.genres.hazards import HAZARDS, NO_HAZARD
from pdfgauge_generators.genres.templates import built_in_genres
from pdfgauge_generators.layouts import LAYOUTS
from pdfgauge_generators.postprocessing import LOCKS
from pdfgauge_generators.producers.registry import PRODUCERS
from pdfgauge_generators.reprints import NO_REPRINT, REPRINTS
from pdfgauge_generators.scans import SCANS
from pdfgauge_generators.source_reader import TEXT_SUFFIXES, built_in_texts

AS_PRODUCED = "as-produced"
NO_SCAN = "none"
TAGGED, UNTAGGED = "tagged", "untagged"
_MAX_DESIGNS = 100
# Keys that mean something for only one kind of document.
_KEYS_FOR = {"texts": ("layouts", "language"), "genres": ("designs", "hazards")}


class FactorSet(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, validate_default=True)

    texts: list[str] = Field(default=[])
    genres: list[str] = Field(default=[])
    producers: list[str] = Field(default=["chromium"], min_length=1)
    layouts: list[str] = Field(default=["one-column"], min_length=1)
    fonts: list[str] = Field(default=[])
    encodings: list[str] = Field(default=[AS_PRODUCED], min_length=1)
    scans: list[str] = Field(default=[NO_SCAN], min_length=1)
    designs: int = Field(default=1, ge=1, le=_MAX_DESIGNS)
    hazards: list[str] = Field(default=[NO_HAZARD], min_length=1)
    reprints: list[str] = Field(default=[NO_REPRINT], min_length=1)
    tagging: list[str] = Field(default=[AS_PRODUCED], min_length=1)
    per_text: int | None = Field(default=None, ge=1)
    language: str | None = None

    @field_validator("*", mode="before")
    @classmethod
    def _one_or_many(cls, value: object, info: ValidationInfo) -> object:
        takes_list = cls.model_fields[info.field_name or ""].annotation == list[str]
        return [value] if takes_list and isinstance(value, str) else value


def is_text_file(name: str) -> bool:
    return name.lower().endswith(TEXT_SUFFIXES)


def read_suite(path: Path) -> list[FactorSet]:
    """Return the suite's sets, with every pattern replaced by the names that it matches."""
    try:
        tables = tomllib.loads(read_written_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: not valid TOML: {error}") from None
    for key in tables.keys() - {"set"}:
        raise InputError(f"{path}: unknown key {key!r}; a suite holds only [[set]] tables")
    if not isinstance(sets := tables.get("set"), list) or not sets:
        raise InputError(f"{path}: needs at least one [[set]] table")
    return [_read_set(table, f"{path}: set {number}") for number, table in enumerate(sets, 1)]


def _read_set(table: object, where: str) -> FactorSet:
    try:
        factors = FactorSet.model_validate(table)
    except ValidationError as error:
        problem = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
        key = problem["loc"][0] if problem["loc"] else "set"
        if problem["type"] == "extra_forbidden":
            allowed = ", ".join(FactorSet.model_fields)
            raise InputError(f"{where}: unknown key {key!r}; choose from {allowed}") from None
        raise InputError(f"{where}: {key}: {problem['msg']}") from None
    if bool(factors.texts) == bool(factors.genres):
        raise InputError(f"{where}: needs either texts or genres")
    other = "texts" if factors.genres else "genres"
    for key in factors.model_fields_set.intersection(_KEYS_FOR[other]):
        raise InputError(f"{where}: {key} goes only with {other}")
    allowed_values: dict[str, Collection[str]] = {
        "texts": built_in_texts(),
        "genres": built_in_genres(),
        "hazards": HAZARDS,
        "reprints": [NO_REPRINT, *REPRINTS],
        "tagging": [AS_PRODUCED, TAGGED, UNTAGGED],
        "producers": PRODUCERS,
        "layouts": LAYOUTS,
        "encodings": [AS_PRODUCED, *ENCODINGS, *LOCKS],
        "scans": [NO_SCAN, *SCANS],
    }
    for key, values in allowed_values.items():
        patterns = getattr(factors, key)
        found = [name for pattern in patterns for name in _match(pattern, values, key, where)]
        setattr(factors, key, list(dict.fromkeys(found)))
    return factors


def _match(pattern: str, allowed: Collection[str], key: str, where: str) -> list[str]:
    if key == "texts" and is_text_file(pattern):
        return [pattern]
    # A genre's name stands for its documents in all languages.
    whole = f"{pattern}-*" if key == "genres" and "-" not in pattern else pattern
    if found := [name for name in allowed if fnmatch.fnmatchcase(name.lower(), whole.lower())]:
        return found
    raise InputError(f"{where}: {key}: unknown value {pattern!r}; choose from {', '.join(allowed)}")
