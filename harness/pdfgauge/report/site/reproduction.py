"""The commands that give one result again, and what a reader must know to run them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePath

from pdfgauge.report.privacy import reproducing_command
from pdfgauge.report.site.addresses import slug
from pdfgauge.report.site.score_row import Row
from pdfgauge.report.wording import figure
from pdfgauge.runs.corpora import BUILT_IN_CORPORA
from pdfgauge.runs.records import BackendRecord, DocumentRecord
from pdfgauge.runs.store import Run
from pdfgauge.scoring.metrics.registry import CER

_SAMPLE_NAME = re.compile(r"file\.(pdf|html)")
_SOME_PATH = "PATH/TO"
# A run stores no argument, path or URL of a backend. The first form that its spec holds counts.
_TO_FILL_IN = {
    "cmd:": "Replace … with the command's arguments, and give the program's path if it needs one.",
    "py:": "Run it in the folder that holds the function's module.",
    "dir:": "Replace the name after dir: with the path to that folder of outputs.",
    "openai:": "Replace … with the base URL and any settings, and give the model's whole name.",
    "@…": "Replace … with the path or URL of the extractor's source.",
}


@dataclass(frozen=True)
class Reproduction:
    command: str
    notes: list[str]
    # The extractor's own call, where the report holds the file.
    usage: str


def reproduction_of(
    run: Run, row: Row, document: DocumentRecord, *, is_shown: bool
) -> Reproduction:
    backend, copy = run.backends[row["backend"]], f"{slug(document.name)}.{document.extension}"
    # A folder of the user's may have the name of a built-in corpus.
    built_in = BUILT_IN_CORPORA if document.is_ours or len(run.record.corpora) > 1 else ()
    corpora = [
        name if name in built_in else f"{_SOME_PATH}/{PurePath(name).name or 'FOLDER'}"
        for name in run.record.corpora
    ]
    notes = [
        f"Replace {name} with the path to that folder of documents."
        for name in corpora
        if name not in built_in
    ]
    notes += _about_backend(backend)
    if row[CER.name] > CER.cap:
        notes.append(
            f"It prints CER {figure(row[CER.name])} under its table. The table shows "
            f"{figure(CER.cap)}, since no document counts for more than that in a mean."
        )
    command = reproducing_command(run.record, backend, document.name, corpora)
    return Reproduction(command, notes, _SAMPLE_NAME.sub(copy, backend.usage) if is_shown else "")


def _about_backend(backend: BackendRecord) -> Iterator[str]:
    if forms := [form for form in _TO_FILL_IN if form in backend.spec]:
        yield _TO_FILL_IN[forms[0]]
    elif backend.version != "unknown" and not backend.spec.endswith(f"=={backend.version}"):
        yield f"It takes the installed version. This run had {backend.version}."
