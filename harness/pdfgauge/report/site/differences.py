"""A truth and an output side by side, with the errors marked."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from markupsafe import Markup

from pdfgauge.corpus.truth import Truth
from pdfgauge.report.site.error_marks import character_name, extra_characters, is_hidden, with_marks
from pdfgauge.report.site.level_rows import Passage, level_rows
from pdfgauge.scoring.distance import anchors
from pdfgauge.scoring.error_spans import ErrorSpans, locate_errors
from pdfgauge.scoring.settings import Profile

MAX_CHARACTERS = 20_000
_MAX_EXTRA = 60


@dataclass(frozen=True)
class DiffRow:
    truth: Markup
    output: Markup
    # True if the output has this passage at another place, as it may a floating block.
    is_moved: bool = False


@dataclass(frozen=True)
class DiffView:
    rows: list[DiffRow]
    errors: list[ErrorSpans]
    # The characters that the truth lacks, each with its name and count.
    extra: list[tuple[str, str, int]]
    # All of the output, where only its start is shown.
    whole: str | None


class StoredOutput(NamedTuple):
    text: str
    is_markdown: bool


def diff_views(payload: tuple[Truth, Profile, dict[str, StoredOutput]]) -> dict[str, DiffView]:
    """Return the view of each backend's output of one document. This runs in a worker."""
    truth, profile, outputs = payload
    return {backend: _diff_view(truth, profile, *output) for backend, output in outputs.items()}


def _diff_view(truth: Truth, profile: Profile, whole: str, is_markdown: bool) -> DiffView:
    if not truth.is_whole:
        return _unmarked(truth, whole)
    start, output = _beginnings(truth.text, whole)
    aligned = locate_errors(replace(truth, text=start), output, profile, markdown=is_markdown)
    optional = "".join(part.text for part in truth.optional)
    extra = extra_characters(aligned.truth + optional, aligned.output)
    named = frozenset(extra)
    return DiffView(
        [
            DiffRow(_html(row.truth, "del"), _html(row.output, "ins", named), row.is_moved)
            for row in level_rows(aligned)
        ],
        aligned.errors,
        [
            ("" if is_hidden(character) else character, character_name(character), times)
            for character, times in extra.most_common(_MAX_EXTRA)
        ],
        None if (start, output) == (truth.text, whole) else whole,
    )


def with_assertions(truth: Truth) -> str:
    """Return the truth's text, and if that is not whole, a line for each assertion."""
    labels = () if truth.is_whole else truth.descriptions
    return truth.text + "".join(f"{truth.named_assertion(label)}\n" for label in labels)


def _unmarked(truth: Truth, whole: str) -> DiffView:
    """Return both texts without marks, since what a partial truth lacks is no error."""
    start, output = (text[:MAX_CHARACTERS] for text in (with_assertions(truth), whole))
    row = DiffRow(_html(Passage(start, []), "del"), _html(Passage(output, []), "ins"))
    return DiffView([row], [], [], None if output == whole else whole)


def _html(passage: Passage, element: str, extra: frozenset[str] = frozenset()) -> Markup:
    return with_marks(passage.text, passage.marks, element, extra)


def _beginnings(truth: str, output: str) -> tuple[str, str]:
    """Cut long texts at a place where they agree, so that the cut is not shown as an error."""
    if len(truth) <= MAX_CHARACTERS:
        return truth, output[: 5 * MAX_CHARACTERS]
    agreed = anchors(truth[:MAX_CHARACTERS], output[: 5 * MAX_CHARACTERS])
    late = [anchor for anchor in agreed if anchor[0] > MAX_CHARACTERS // 2]
    truth_end, output_end = late[-1] if late else (MAX_CHARACTERS, MAX_CHARACTERS)
    return truth[:truth_end], output[:output_end]
