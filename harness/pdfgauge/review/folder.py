"""The files of a folder under review: its PDFs, the saved truths and the unsaved work."""

import hashlib
import os
from pathlib import Path

from pdfgauge.corpus.discovery import entries_in
from pdfgauge.corpus.draft_record import draft_tags
from pdfgauge.corpus.entry import Entry
from pdfgauge.corpus.json_record import Record
from pdfgauge.corpus.page_copies import COPIES, PageId, copied_page
from pdfgauge.corpus.truth_kinds import MARKDOWN, WHOLE_KINDS
from pdfgauge.errors import InputError
from pdfgauge.files import atomic_write, atomic_writer, check_folder, encode, read_bytes, sha256_of
from pdfgauge.folders import locked
from pdfgauge.model.file_types import FileType
from pdfgauge.progress import log
from pdfgauge.review.editor_blocks import EditorBlock

# It is hidden, so nothing takes its files for truths.
_UNSAVED = ".pdfgauge-review"


class Work(Record):
    """The state of the editor on one page."""

    page: PageId
    # The hash of the truth's file when the work began, or "" if there was none.
    version: str
    drafted_by: str
    blocks: list[EditorBlock]


class ReviewFolder:
    def __init__(self, top: Path) -> None:
        check_folder(top)
        self.top = top
        entries = [
            entry for entry in entries_in(top, WHOLE_KINDS) if entry.file_type is FileType.PDF
        ]
        originals = [entry for entry in entries if not copied_page(entry.name)]
        if not originals:
            raise InputError(f"{top}: holds no PDF files")
        self._copies = {page: entry.path for entry in entries if (page := copied_page(entry.name))}
        reviewed = {entry.name for entry in entries if _is_reviewed(entry)}
        # A page of a PDF that has a truth from elsewhere would count twice.
        self.pdfs = {
            entry.name: entry.path
            for entry in originals
            if not entry.sources or entry.name in reviewed
        }
        if not self.pdfs:
            raise InputError(f"{top}: every PDF has a truth already; use `pdfgauge run`")
        pages = (copied_page(name) or PageId(name, 1) for name in reviewed)
        self.saved = {page for page in pages if page.pdf in self.pdfs}
        self.unsaved = {work.page for work in self._all_work() if work.page.pdf in self.pdfs}

    def copy_path(self, page: PageId) -> Path:
        if page.pdf not in self.pdfs:
            raise InputError(f"{page.pdf}: is not a PDF under review")
        if page in self._copies:
            return self._copies[page]
        relative = self.pdfs[page.pdf].relative_to(self.top)
        return self.top / COPIES / relative.with_name(f"{relative.stem}-p{page.number}.pdf")

    def work_on(self, page: PageId) -> Work | None:
        return Work.read(self._work_path(page)) if page in self.unsaved else None

    def keep(self, work: Work) -> None:
        atomic_write(self._work_path(work.page), work.model_dump_json())
        self.unsaved.add(work.page)

    def discard(self, page: PageId) -> None:
        self._work_path(page).unlink(missing_ok=True)
        self.unsaved.discard(page)

    def save(self, work: Work, markdown: str, pdf: Path, content: bytes) -> str:
        """Write the truth beside `pdf`, and return its version. A missing `pdf` gets `content`.

        Nothing is written if either file is not the one that was reviewed.
        """
        truth = truth_path(pdf)
        with locked(self.top, wait=True):
            if version_of(truth) != work.version:
                raise InputError(
                    f"{truth}: changed since you began, so it is not overwritten. Your changes "
                    "are kept; discard them to load that file."
                )
            if not pdf.exists():
                _write(pdf, content)
            elif pdf.read_bytes() != content:
                raise InputError(f"{pdf}: changed since it was opened; start the review again")
            _write(truth, encode(markdown))
        self.saved.add(work.page)
        self.discard(work.page)
        return hashlib.sha256(encode(markdown)).hexdigest()

    def _work_path(self, page: PageId) -> Path:
        name = hashlib.sha256(encode(page.pdf)).hexdigest()[:16]
        return self.top / _UNSAVED / f"{name}-p{page.number}.json"

    def _all_work(self) -> list[Work]:
        found = []
        for path in (self.top / _UNSAVED).glob("*.json"):
            try:
                found.append(Work.read(path))
            except InputError as error:
                log.warning(f"Left out as unsaved work: {error}")
        return found


def truth_path(pdf: Path) -> Path:
    return pdf.with_suffix(MARKDOWN.suffixes[0])


def version_of(truth: Path) -> str:
    return sha256_of(truth) if os.path.lexists(truth) else ""


def _write(path: Path, content: bytes) -> None:
    with atomic_writer(path) as file:
        file.write(content)
        # A person's work cannot be made again, so it must survive a power cut.
        file.flush()
        os.fsync(file.fileno())


def _is_reviewed(entry: Entry) -> bool:
    truth = truth_path(entry.path)
    if not entry.sources or entry.sources[0].path != truth:
        return False
    # A truth from elsewhere may have any encoding, but the comment is ASCII.
    return bool(draft_tags(read_bytes(truth).decode("utf-8-sig", "replace")))
