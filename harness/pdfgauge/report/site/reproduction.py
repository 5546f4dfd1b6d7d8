"""The commands that give one result again."""

import re
from dataclasses import dataclass

from pdfgauge.report.privacy import reproducing_command
from pdfgauge.report.site.addresses import slug
from pdfgauge.report.site.score_row import Row
from pdfgauge.runs.records import DocumentRecord
from pdfgauge.runs.store import Run

_SAMPLE_NAME = re.compile(r"file\.(pdf|html)")


@dataclass(frozen=True)
class Reproduction:
    command: str
    usage: str


def reproduction_of(
    run: Run, row: Row, document: DocumentRecord, *, is_shown: bool
) -> Reproduction:
    backend, copy = run.backends[row["backend"]], f"{slug(document.name)}.{document.extension}"
    usage = _SAMPLE_NAME.sub(copy, backend.usage) if is_shown else ""
    return Reproduction(reproducing_command(run.record, backend, document.name), usage)
