"""Options that several commands share."""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pdfgauge.errors import InputError
from pdfgauge.text.urls import without_secrets

Corpora = Annotated[
    list[str] | None,
    Argument(
        metavar="[CORPUS]...",
        help="core (the default), full, scans, web, or a folder of documents beside their truths.",
    ),
]
RunFolder = Annotated[Path, Argument(help="A run's folder.")]
Only = Annotated[
    list[str] | None,
    Option(metavar="TAG=VALUE[,VALUE]", help="Run only these documents. Repeatable."),
]
Documents = Annotated[
    list[str] | None,
    Option("--document", metavar="NAME", help="Run only this document. Repeatable."),
]
Truth = Annotated[
    str | None,
    Option(metavar="KIND", help="The truths to prefer, such as md (NAME.md), docx or tags."),
]
Repeat = Annotated[int, Option(metavar="N", help="Extract N times, to find unstable results.")]
Timeout = Annotated[
    float | None,
    Option(metavar="S", help="Seconds for one extraction. Default: grows with the pages."),
]
Memory = Annotated[float, Option(metavar="MB", help="Megabytes for one extraction.")]
NoCache = Annotated[bool, Option("--no-cache", help="Neither read the cache nor add to it.")]
Lang = Annotated[str | None, Option(metavar="L", help="Language of untagged documents, for OCR.")]
PageLang = Annotated[
    str | None, Option(metavar="L", help="The pages' language, for OCR. Default: found from them.")
]
SampledPages = Annotated[int, Option(metavar="N", help="How many pages of each file to judge by.")]
Passwords = Annotated[
    list[str] | None,
    Option(
        "--password",
        metavar="P",
        help="Try this on locked PDFs; it is never stored. Repeatable. Or set PDFGAUGE_PASSWORD.",
    ),
]
_SPECS = (
    "NAME, NAME==VERSION, NAME@PATH_OR_GIT_URL, 'cmd:TOOL {pdf}', py:MODULE:FUNCTION, dir:FOLDER"
)
_REPEATS = "usual or all; LABEL= may come first. Repeatable."
Backends = Annotated[
    list[str] | None,
    Option(
        "--backend",
        "-b",
        metavar="BACKEND",
        help=f"{_SPECS}, openai:MODEL@BASE_URL, {_REPEATS} "
        "Default: the usual ones that are installed, with OCR only where it is needed.",
    ),
]
Candidates = Annotated[
    list[str] | None,
    Option(
        "--backend",
        "-b",
        metavar="BACKEND",
        help=f"{_SPECS}, {_REPEATS} "
        "Default: the usual ones and the Markdown parsers that are installed.",
    ),
]
Markdown = Annotated[
    list[str] | None, Option(metavar="LABEL", help="Read this backend's output as Markdown.")
]
Prices = Annotated[
    list[str] | None,
    Option(
        "--price",
        metavar="LABEL=USD",
        help="A backend's price for a page, or LABEL=in:USD,out:USD for a million tokens. "
        "Repeatable.",
    ),
]
AsJson = Annotated[bool, Option("--json", help="Print one JSON object.")]
Profile = Annotated[
    str, Option(metavar="P", help="default, or simple: the widely used recipe, for comparing.")
]
Unit = Annotated[str, Option(metavar="U", help="What CER counts: codepoint or grapheme.")]
Tokenizer = Annotated[
    str | None, Option(metavar="FILE_OR_MODEL", help="Measure token_ratio with this tokenizer.")
]
Encoding = Annotated[
    str, Option(metavar="NAME", help="Encoding of your text files, where no BOM gives it.")
]
Jobs = Annotated[int | None, Option(metavar="N", help="Processes at once. Default: every core.")]
By = Annotated[
    list[str] | None, Option(metavar="TAG", help="Rank for each value of this tag. Repeatable.")
]
RankBy = Annotated[
    str, Option(metavar="METRIC", help="Rank by this metric, such as teds or heading_f1.")
]
Tolerance = Annotated[
    list[str] | None,
    Option(metavar="[METRIC=]X", help="How much worse a metric may get; without one, both CERs."),
]
Ignore = Annotated[list[str] | None, Option(metavar="METRIC", help="Do not compare this metric.")]
Junit = Annotated[Path | None, Option(metavar="FILE", help="Write JUnit XML.")]
Summary = Annotated[Path | None, Option(metavar="FILE", help="Write Markdown.")]
IncludeContent = Annotated[
    bool, Option("--include-content", help="Show your own documents' content too.")
]


def passwords(given: list[str] | None) -> list[str]:
    """Return the given passwords and PDFGAUGE_PASSWORD, which other users cannot see in `ps`."""
    return [*(given or []), *filter(None, [os.environ.get("PDFGAUGE_PASSWORD")])]


def prices(settings: list[str] | None) -> dict[str, str]:
    """Split LABEL=PRICE settings at the last `=`, since a label may hold one."""
    from pdfgauge.runs.prices import HOW_TO_WRITE

    given = {}
    for setting in settings or []:
        label, _, price = map(str.strip, setting.rpartition("="))
        if not label:
            raise InputError(f"--price {without_secrets(setting)}: {HOW_TO_WRITE}")
        given[label] = price
    return given


def tag_values(conditions: list[str] | None) -> dict[str, list[str]]:
    wanted: dict[str, list[str]] = {}
    for condition in conditions or []:
        tag, _, values = condition.partition("=")
        if not values:
            raise InputError(f"--only {condition}: write TAG=VALUE, as in script=arabic")
        wanted.setdefault(tag.strip(), []).extend(map(str.strip, values.split(",")))
    return wanted


def metric_values(option: str, settings: list[str] | None) -> dict[str, float]:
    """Parse METRIC=NUMBER settings.

    A bare number applies to `cer`, and also to `cer_strict` if the option is "tolerance".
    """
    values: dict[str, float] = {}
    for setting in settings or []:
        metric, _, number = setting.rpartition("=")
        unnamed = ["cer", "cer_strict"] if option == "tolerance" else ["cer"]
        try:
            values |= dict.fromkeys([metric.strip()] if metric else unnamed, float(number))
        except ValueError:
            raise InputError(f"{option} {setting}: write METRIC=NUMBER, as in cer=0.01") from None
    return values
