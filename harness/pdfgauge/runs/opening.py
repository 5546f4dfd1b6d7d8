"""Opening PDFs before any backend does, by a judge that is the same for all."""

import json
from base64 import b64decode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pdfgauge.backends.choosing import Chosen
from pdfgauge.backends.survey import SURVEY, Survey
from pdfgauge.corpus.documents import Document
from pdfgauge.errors import InputError
from pdfgauge.progress import OnProgress
from pdfgauge.runs.pool import Task, extract_each

_SECONDS = 120
_SURVEYOR = Chosen.helper(SURVEY)


@dataclass(frozen=True)
class Opened:
    name: str
    path: Path
    survey: Survey
    passwords: Sequence[str] = field(repr=False)

    def read(self) -> bytes:
        """The file as backends get it: untouched, unless it needs a password."""
        if not self.survey.needs_password:
            return self.path.read_bytes()
        task = self.copying(())
        with task.chosen.worker() as worker:
            (copy,) = task.carry_out(worker)
        if copy.status != "ok":
            raise InputError(f"{self.path}: could not be unlocked: {copy.message}")
        return b64decode(copy.text)

    def copying(self, pages: Sequence[int]) -> Task:
        """It gives, in Base64, an unlocked PDF of these pages, or of all if there are none."""
        options = {"passwords": json.dumps(self.passwords), "copy": json.dumps(pages)}
        return Task(_SURVEYOR, self.name, self.path.read_bytes, _SECONDS, options=options)


def open_documents(
    documents: Sequence[Document],
    passwords: Sequence[str],
    most_pages: int,
    jobs: int,
    on_progress: OnProgress,
) -> dict[str, Opened]:
    """A web page counts as one page, and needs no opening."""
    pdfs = {each.name: each.pdf for each in documents if each.file_type == "pdf"}
    opened = open_all(pdfs, passwords, most_pages, jobs, on_progress) if pdfs else {}
    return {
        each.name: opened.get(each.name) or Opened(each.name, each.pdf, Survey(pages=1), ())
        for each in documents
    }


def open_all(
    paths: Mapping[str, Path],
    passwords: Sequence[str],
    most_pages: int,
    jobs: int,
    on_progress: OnProgress,
) -> dict[str, Opened]:
    """Look at up to `most_pages` of each."""
    options: dict[str, str | int] = {"passwords": json.dumps(passwords), "most_pages": most_pages}
    tasks = [
        Task(_SURVEYOR, name, path.read_bytes, _SECONDS, options=options)
        for name, path in paths.items()
    ]
    opened = {}
    for name, found in zip(paths, extract_each("Opening", tasks, jobs, on_progress), strict=True):
        survey = Survey(**json.loads(found.text)) if found.text else Survey(damage=found.message)
        opened[name] = Opened(name, paths[name], survey, passwords)
    return opened
