"""The keys of `[tool.pdfgauge]`. Pydantic is slow to import, so this is loaded only if needed."""

from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from pdfgauge.errors import InputError

# A field's description completes the message "must be ...".
_List = Annotated[list[object] | str | None, Field(description="a list")]
_Table = Annotated[dict[str, object] | None, Field(description="a table")]
_Integer = Annotated[int | None, Field(description="a whole number")]
_Number = Annotated[int | float | None, Field(description="a number")]
_String = Annotated[str | None, Field(description="a string")]


class ProjectSettings(BaseModel, extra="forbid", strict=True):
    corpora: _List = None
    backends: _List = None
    markdown: _List = None
    only: _Table = None
    truth: _String = None
    repeat: _Integer = None
    jobs: _Integer = None
    timeout: _Number = None
    memory: _Number = None
    lang: _String = None
    encoding: _String = None
    profile: _String = None
    unit: _String = None
    tokenizer: _String = None
    rank_by: _String = None
    prices: _Table = None
    baseline: _String = None
    tolerance: dict[str, object] | int | float | None = Field(None, description="a table")
    ignore: _List = None
    ceiling: _Table = None
    floor: _Table = None
    strict: bool | None = Field(None, description="true or false")


def validated_options(table: object, source: str) -> dict[str, object]:
    """Return the table's settings as options' values, or raise for its first wrong key."""
    if not isinstance(table, dict):
        raise InputError(f"{source} must be a table")
    try:
        settings = ProjectSettings.model_validate(table)
    except ValidationError as error:
        fields = ProjectSettings.model_fields
        key = min((str(issue["loc"][0]) for issue in error.errors()), key=list(table).index)
        if key in fields:
            raise InputError(f"{source}.{key}: must be {fields[key].description}") from None
        raise InputError(f"{source}.{key}: unknown key; choose from {', '.join(fields)}") from None
    return {key: _as_option(key, value) for key, value in settings if value is not None}


def _as_option(key: str, value: object) -> object:
    """Return a repeatable option's value as a list of strings, with NAME=VALUE for a table."""
    if isinstance(value, dict):
        return [f"{name}={item}" for name, items in value.items() for item in _as_list(items)]
    is_repeatable = ProjectSettings.model_fields[key].description in ("a list", "a table")
    return list(map(str, _as_list(value))) if is_repeatable else value


def _as_list(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]
