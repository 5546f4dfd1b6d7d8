"""Default values for options, from `[tool.pdfgauge]` in the current folder's pyproject.toml."""

import tomllib
from pathlib import Path

from pdfgauge.errors import InputError

_FILE = Path("pyproject.toml")
_CONFIGURABLE_COMMANDS = ("run", "table", "report", "bisect", "gate", "diff")


def defaults_for(command: str) -> dict[str, object]:
    """Return the settings by option name. A command ignores those that it has no option for."""
    if command not in _CONFIGURABLE_COMMANDS or not _FILE.is_file():
        return {}
    from pdfgauge.files import read_text

    try:
        tools = tomllib.loads(read_text(_FILE)).get("tool", {})
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{_FILE}: not valid TOML: {error}") from None
    if not isinstance(tools, dict) or "pdfgauge" not in tools:
        return {}
    from pdfgauge.cli.settings_schema import validated_options

    return validated_options(tools["pdfgauge"], f"{_FILE}: tool.pdfgauge")
