"""Reading the tags of PDFs in workers, since a damaged file may crash or hang its reader."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from pdfgauge.corpus.entry import Entry
from pdfgauge.corpus.truth import Truth
from pdfgauge.corpus.truth_kinds import TAGS, TruthFile
from pdfgauge.errors import InputError
from pdfgauge.progress import OnProgress
from pdfgauge.runs.executors.base import Executor
from pdfgauge.runs.executors.pool import map_locally
from pdfgauge.workers.limits import Limits

_MIN_SECONDS = 60
_SECONDS_PER_BYTE = 60 / 1_000_000

# A truth and its document's tags, or the message of the error.
_Outcome = tuple[Truth, dict[str, str]] | str


def with_tags_read(
    entries: Iterable[Entry], passwords: Sequence[str], jobs: int, on_progress: OnProgress
) -> Iterable[Entry]:
    """Return the entries, with each truth from tags already read."""

    def read(entry: Entry, executor: Executor) -> Entry:
        if not _has_tags(entry):
            return entry
        size = entry.path.stat().st_size if entry.path.exists() else 0
        file = TruthFile(entry.path, document=entry.path, passwords=passwords)
        reply = executor.call(_attempt, file, Limits(_MIN_SECONDS + size * _SECONDS_PER_BYTE))
        outcome = reply.value or f"{entry.path}: its tags could not be read: {reply.message}"
        source = replace(entry.sources[0], read=partial(_result, outcome))
        others = [] if isinstance(outcome, str) else entry.sources[1:]
        return replace(entry, sources=[source, *others])

    found = list(entries)
    if not any(map(_has_tags, found)):
        return found
    return map_locally("Reading tags", read, found, jobs, on_progress)


def _has_tags(entry: Entry) -> bool:
    return any(source.kind == TAGS.name for source in entry.sources[:1])


def _attempt(file: TruthFile) -> _Outcome:
    try:
        return TAGS.read(file)
    except InputError as error:
        return str(error)


def _result(outcome: _Outcome) -> tuple[Truth, dict[str, str]]:
    if isinstance(outcome, str):
        raise InputError(outcome)
    return outcome
