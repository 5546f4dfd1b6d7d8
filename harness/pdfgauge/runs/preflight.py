"""Opening PDFs before any backend does, by a judge that is the same for all."""

import hashlib
import json
import math
from base64 import b64decode
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from pdfgauge.backends.environments import Environment
from pdfgauge.backends.fingerprints import Pinner, digest_of
from pdfgauge.backends.specs import Chosen
from pdfgauge.backends.survey import SURVEY, Survey
from pdfgauge.corpus.documents import Document
from pdfgauge.errors import InputError
from pdfgauge.progress import OnProgress
from pdfgauge.runs.checkpoint import Journal
from pdfgauge.runs.executors.local import LocalStation, Order, Station, Task
from pdfgauge.runs.executors.pool import extract_each, local_stations, spread
from pdfgauge.workers.limits import Limits

# A copy of a PDF comes back as text.
_LIMITS = Limits(120, characters=math.inf)
_SURVEYOR = Chosen.helper(SURVEY)
_PAGES_LOOKED_AT_IN_A_RUN = 20


class ChangedError(Exception):
    """The file is no longer the one that was hashed."""


@dataclass(frozen=True, slots=True)
class Opened:
    name: str
    path: Path
    survey: Survey
    passwords: Sequence[str] = field(repr=False)
    sha256: str | None = None

    def read(self) -> bytes:
        """The file as backends get it: untouched, unless it needs a password."""
        if not self.survey.needs_password:
            return self.read_as_is()
        with closing(LocalStation()) as station:
            (copy,) = self.copying(()).carry_out(station)
        if copy.status != "ok":
            raise InputError(f"{self.path}: could not be unlocked: {copy.message}")
        return b64decode(copy.text)

    def read_as_is(self) -> bytes:
        if not self.sha256:
            return self.path.read_bytes()
        try:
            content = self.path.read_bytes()
        except OSError:
            raise ChangedError from None
        if hashlib.sha256(content).hexdigest() != self.sha256:
            raise ChangedError
        return content

    def copying(self, pages: Sequence[int]) -> Task:
        """It gives, in Base64, an unlocked PDF of these pages, or of all if there are none."""
        return self._asking({"copy": json.dumps(pages)})

    def surveying(self, max_pages: int) -> Task:
        return self._asking({"max_pages": max_pages})

    def _asking(self, options: Mapping[str, str | int]) -> Task:
        order = Order(_LIMITS, options={"passwords": json.dumps(self.passwords), **options})
        return Task(_SURVEYOR, self.name, self.read_as_is, order)


def open_all(
    paths: Mapping[str, Path],
    passwords: Sequence[str],
    max_pages: int,
    jobs: int,
    on_progress: OnProgress,
) -> dict[str, Opened]:
    """Look at up to `max_pages` of each."""
    files = [Opened(name, path, Survey(), passwords) for name, path in paths.items()]
    tasks = [each.surveying(max_pages) for each in files]
    return {
        each.name: replace(each, survey=_survey(found.text, found.message))
        for each, found in zip(
            files, extract_each("Opening", tasks, jobs, on_progress), strict=True
        )
    }


def open_documents(
    documents: Sequence[Document],
    passwords: Sequence[str],
    journal: Journal,
    jobs: int,
    on_progress: OnProgress,
) -> dict[str, Opened]:
    """A web page counts as one page, and needs no opening."""
    versions = Environment().versions(["pypdfium2"])
    pin = Pinner().pin(replace(_SURVEYOR, dependencies=versions))
    opened = {}

    def survey(document: Document, station: Station) -> None:
        file = Opened(document.name, document.pdf, Survey(pages=1), passwords, document.pdf_sha256)
        key = digest_of(pin.digest, document.pdf_sha256, _PAGES_LOOKED_AT_IN_A_RUN)
        if document.file_type == "html":
            found = file.survey
        elif known := journal.get(key, lasts=pin.is_exact)[0]:
            found = Survey(**known)
        else:
            try:
                (reply,) = file.surveying(_PAGES_LOOKED_AT_IN_A_RUN).carry_out(station)
            except ChangedError:
                reply = None  # The first extraction finds the same, and leaves it out.
            found = _survey(reply.text, reply.message) if reply else Survey()
            if found.pages and not found.needs_password:
                journal.put(key, vars(found), lasts=pin.is_exact)
        opened[document.name] = replace(file, survey=found)

    spread("Opening", documents, len(documents), local_stations(jobs), survey, on_progress)
    return opened


def _survey(reply: str, failure: str) -> Survey:
    return Survey(**json.loads(reply)) if reply else Survey(damage=failure)
