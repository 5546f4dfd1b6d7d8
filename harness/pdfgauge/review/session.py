"""A review of one folder: what the page may ask for, whichever way it is served."""

import threading
from dataclasses import dataclass, field
from pathlib import Path

from pdfgauge.check.checker import Checker
from pdfgauge.check.gathering import Gatherer
from pdfgauge.corpus import draft_record as record
from pdfgauge.corpus.page_copies import PageId
from pdfgauge.corpus.truth import parse_truth
from pdfgauge.errors import InputError
from pdfgauge.files import read_written_text
from pdfgauge.review.disputes import Dispute, disputes_of
from pdfgauge.review.editor_blocks import (
    blocks_of_markdown,
    blocks_of_text,
    check_read_back,
    truth_markdown,
)
from pdfgauge.review.folder import ReviewFolder, Work, truth_path, version_of
from pdfgauge.review.page_choice import PageChoice
from pdfgauge.review.page_readings import PageReadings, read_page
from pdfgauge.review.text_drafts import text_draft
from pdfgauge.text.display import printable

# The drafter of a page on which no backend but ours reads anything.
_NOBODY = "nobody"
_MAX_PAGES_HELD = 20


@dataclass
class Session:
    """Any thread may call it."""

    folder: ReviewFolder
    checker: Checker
    gatherer: Gatherer
    choice: PageChoice
    _read: dict[PageId, PageReadings] = field(default_factory=dict)
    _reading: threading.Lock = field(default_factory=threading.Lock)

    def overview(self) -> dict[str, object]:
        states = dict.fromkeys(self.choice.pages, "")
        states |= dict.fromkeys(sorted(self.folder.saved), "saved")
        states |= dict.fromkeys(sorted(self.folder.unsaved), "unsaved")
        pages = [{"page": page, "state": state} for page, state in states.items()]
        return {"pages": pages, "pdfs": list(self.folder.pdfs)}

    def open(self, page: PageId) -> dict[str, object]:
        """Return the page's unsaved work, or else its saved truth, or else its draft."""
        read = self.readings_of(page)
        pdf = self._target(page)
        truth, notices = truth_path(pdf), []
        work = self.folder.work_on(page)
        if not work and (version := version_of(truth)):
            markdown = read_written_text(truth)
            drafter = record.draft_tags(markdown).get(record.DRAFTED_BY, record.UNKNOWN)
            blocks = blocks_of_markdown(markdown)
            work = Work(page=page, version=version, drafted_by=drafter, blocks=blocks)
            before, after = (
                parse_truth(text, "markdown") for text in (markdown, truth_markdown(blocks))
            )
            if before.sha256() != after.sha256():
                notices.append("This truth has markup that saving it here would simplify.")
        work = work or self._drafts(page)[0]
        notices.append(f"Its truth is {self._shown(truth)}.")
        if read.file.preflight.needs_password and not pdf.exists():
            notices.append("The PDF is locked, and saving writes an UNLOCKED copy of this page.")
        return {
            "work": work,
            "has_changes": page in self.folder.unsaved,
            "readings": read.readings,
            "is_vertical": read.is_vertical,
            "notice": " ".join(notices),
        }

    def readings_of(self, page: PageId) -> PageReadings:
        if read := self._read.get(page):
            return read
        with self._reading:
            if page not in self._read:
                # The truth is of the saved copy, even if the PDF has changed since.
                copy = self.folder.copy_path(page)
                path, number = (
                    (copy, 1) if copy.exists() else (self.folder.pdfs[page.pdf], page.number)
                )
                (file,) = self.gatherer.open({page.pdf: path}, self.checker.passwords)
                self._read[page] = read_page(file, number, self.checker, self.gatherer)
                if len(self._read) > _MAX_PAGES_HELD:
                    del self._read[next(iter(self._read))]
            return self._read[page]

    def disputes(self, work: Work) -> list[Dispute]:
        return disputes_of(work.blocks, self.readings_of(work.page), self.choice.leaders)

    def save(self, work: Work, is_confirmed: bool) -> dict[str, str] | None:
        """Save the truth, or return None if it is an untouched draft that is not confirmed."""
        if not (body := truth_markdown(work.blocks)):
            raise InputError("There is no text to save.")
        pdf = self._target(work.page)
        truth = truth_path(pdf)
        saved = read_written_text(truth) if truth.exists() else ""
        tags, drafts = record.draft_tags(saved), self._drafts(work.page)
        starts = [
            own.blocks for own in drafts if work.drafted_by in (own.drafted_by, record.UNKNOWN)
        ]
        if tags.get(record.DRAFT) == record.UNCHANGED:
            starts.append(blocks_of_markdown(saved))
        is_unchanged = body in map(truth_markdown, starts)
        if is_unchanged and not is_confirmed:
            return None
        tags[record.DRAFTED_BY] = work.drafted_by
        tags[record.DRAFT] = record.UNCHANGED if is_unchanged else record.CORRECTED
        if self.choice.pages.get(work.page):
            tags[record.SAMPLE] = record.DISPUTED
        markdown = f"{record.draft_comment(tags)}\n\n{body}"
        check_read_back(work.blocks, markdown)
        version = self.folder.save(work, markdown, pdf, self.readings_of(work.page).pdf)
        notice = f"Saved {self._shown(truth)}. `pdfgauge run` on the folder now scores against it."
        return {"version": version, "notice": notice}

    def _drafts(self, page: PageId) -> list[Work]:
        """Return each way to begin the page, the preferred one first."""
        read = self.readings_of(page)
        drafts = [(own.label, own.draft) for own in read.readings if own.draft]
        if found := text_draft(read):
            drafts.insert(0, (found[0], blocks_of_text(found[1])))
        return [
            Work(page=page, version="", drafted_by=drafter, blocks=blocks)
            for drafter, blocks in drafts or [(_NOBODY, [])]
        ]

    def _target(self, page: PageId) -> Path:
        """Return the PDF of this page alone, beside which its truth belongs."""
        file = self.readings_of(page).file
        return file.path if file.preflight.pages == 1 else self.folder.copy_path(page)

    def _shown(self, path: Path) -> str:
        return printable(str(path.relative_to(self.folder.top)))
