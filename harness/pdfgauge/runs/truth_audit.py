"""Checks of truths against the outputs: an extractor's own text, or another document's."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

import regex

from pdfgauge.backends.backend import Library, Program
from pdfgauge.backends.specs import ResolvedBackend
from pdfgauge.corpus.documents import CorpusDocument
from pdfgauge.corpus.truth import Truth
from pdfgauge.formats.markdown import plain_text
from pdfgauge.runs.records import Doubt, Result
from pdfgauge.runs.relatedness import are_related
from pdfgauge.text.characters import UNSPACED_CLASS
from pdfgauge.text.cleanup import clean

# The kinds of truth that extractors write themselves.
_TEXT_KINDS, _OCR_KINDS = ("txt", "md"), ("hocr", "xml")
# A copy has errors only where it is read as another format than the output, such as Markdown.
_MAX_CER_OF_COPY = 0.3
# Otherwise only joining its pages can have changed it.
_MAX_CER_OF_PLAIN_COPY = 0.01
# Other settings, such as the language, change a few characters of the same engine's reading.
_MAX_CER_OF_SAME_OCR = 0.01
_PAGE_BREAKS = ("\f", "\f\n", "\n", "\n\n", "")
_MIN_LINES = 3
# The items of a typed list can look wrapped too, but in wrapped prose most lines do.
_MIN_SHARE_WRAPPED = 1 / 3
# The other lines of our Markdown may be paragraphs that it joined.
_MIN_SHARE_UNJOINED = 2 / 3
# Whitespace that nobody would type just as an extractor does.
_STRAY_WHITESPACE = re.compile(r"\f\s*\Z|\S +\n|\S {3}")
_WRAPPED_LINE = regex.compile(rf"[\p{{L}},-]\n[\p{{Ll}}\p{{Lo}}{UNSPACED_CLASS}]")
# A form feed after the last page, and what pdfminer, PDFium and Docling write in place of content.
_EXTRACTOR_MARK = re.compile(r"\f\s*\Z|\(cid:\d+\)|\ufffe|<!-- image -->")
_MADE_BY_TESSERACT = re.compile(r"""(?i)(?:ocr-system['"] content=['"]|<softwareName>)tesseract""")


@dataclass
class _Evidence:
    """What the outputs for one document have shown so far."""

    # The backends whose output is the truth, and those whose output merely equals it.
    copies: set[str] = field(default_factory=set)
    identical: set[str] = field(default_factory=set)
    # The CER of each backend that gave some text, by its extractor.
    errors: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    identical_extractors: set[str] = field(default_factory=set)
    # True if that text has blank lines or wrapped ones, so that equal layout is no accident.
    has_layout: bool = False
    is_compared: bool = False
    is_related: bool = False

    @property
    def is_hard(self) -> bool:
        """True if other extractors gave text, and none of them is right."""
        others = self.errors.keys() - self.identical_extractors
        is_alone = len(self.identical_extractors) == 1
        return is_alone and bool(others) and all(min(self.errors[name]) > 0 for name in others)


class TruthAudit:
    """Collects evidence as results arrive, from any thread. Built-in documents are exempt."""

    def __init__(self) -> None:
        self._evidence: dict[str, _Evidence] = {}

    def add(
        self,
        document: CorpusDocument,
        truth: Truth,
        resolved: ResolvedBackend,
        result: Result,
        output: str,
    ) -> None:
        if document.is_ours:
            return
        evidence = self._evidence.setdefault(document.name, _Evidence())
        if not evidence.is_related and (related := are_related(truth.text, output)) is not None:
            # Garbage says nothing against the truth.
            if "unmapped-glyphs" not in result.findings:
                evidence.is_compared = True
            if related:
                evidence.is_related = True
        if (cer := result.metrics.get("cer")) is None or not output.strip():
            return
        evidence.errors[extractor := _extractor(resolved)].append(cer)
        is_same_format = document.truth_kind == "txt" and not resolved.backend.writes_markdown
        limit = (
            _MAX_CER_OF_PLAIN_COPY if is_same_format and not truth.optional else _MAX_CER_OF_COPY
        )
        if cer > limit or not (written := _as_written(document, truth)):
            return
        if document.truth_kind in _OCR_KINDS:
            is_close = extractor == "tesseract" and cer <= _MAX_CER_OF_SAME_OCR
            if is_close and _MADE_BY_TESSERACT.search(written):
                evidence.copies.add(resolved.label)
        elif _is_copy(written, output):
            evidence.copies.add(resolved.label)
        elif _is_identical(written, output, is_markdown=resolved.backend.writes_markdown) or (
            resolved.backend.is_ours and _is_our_plain_text(written, output)
        ):
            evidence.identical.add(resolved.label)
            evidence.identical_extractors.add(extractor)
            evidence.has_layout = _has_layout(_as_draft(written))

    @cached_property
    def _has_other_copies(self) -> bool:
        found = self._evidence.values()
        return any(other.copies or (other.is_hard and other.has_layout) for other in found)

    def is_unrelated(self, document: CorpusDocument) -> bool:
        """Return True if some outputs so far could be compared with the truth, and none suits."""
        evidence = self._evidence.get(document.name)
        return evidence is not None and evidence.is_compared and not evidence.is_related

    def doubt_of(self, document: CorpusDocument) -> Doubt | None:
        """Return the strongest reason to doubt the document's truth, once all results are in."""
        if not (evidence := self._evidence.get(document.name)):
            return None
        if evidence.copies:
            return Doubt(kind="copy", backends=tuple(sorted(evidence.copies)))
        if evidence.is_hard and (evidence.has_layout or self._has_other_copies):
            return Doubt(kind="identical", backends=tuple(sorted(evidence.identical)))
        if document.tags["kind"] != "unrecoverable" and self.is_unrelated(document):
            return Doubt(kind="unrelated")
        marks = _MADE_BY_TESSERACT if document.truth_kind in _OCR_KINDS else _EXTRACTOR_MARK
        return Doubt(kind="marked") if marks.search(_as_written(document, document.truth)) else None


def _extractor(resolved: ResolvedBackend) -> str:
    """Return a name that the variants and versions of one extractor share."""
    source = resolved.backend.source
    if isinstance(source, Library):
        return source.distribution
    return (source.package or source).name if isinstance(source, Program) else resolved.label


def _as_written(document: CorpusDocument, truth: Truth) -> str:
    """Return the content of the truth's file, or "" if it is of no kind that extractors write."""
    if document.truth_kind == "txt":
        return truth.text
    if document.truth_path and document.truth_kind in (*_TEXT_KINDS, *_OCR_KINDS):
        with suppress(OSError):  # It may have been removed during the run.
            return document.truth_path.read_text("utf-8-sig", "replace")
    return ""


def _is_copy(written: str, output: str) -> bool:
    """Return True if the texts are the same, down to whitespace that only a program would write."""
    written, output = (re.sub(r"\r\n?", "\n", text) for text in (written, output))
    saved = (text.strip("\n\f") for text in _saved_forms(output, is_markdown=False))
    return bool(_STRAY_WHITESPACE.search(written)) and written.strip("\n\f") in saved


def _is_identical(written: str, output: str, *, is_markdown: bool) -> bool:
    """Return True if both texts have the same lines and paragraphs, and more than a few."""
    text = _as_draft(written)
    is_long = sum(map(bool, text.split("\n"))) >= _MIN_LINES
    return is_long and text in map(_as_draft, set(_saved_forms(output, is_markdown=is_markdown)))


def _is_our_plain_text(written: str, markdown: str) -> bool:
    """Return True if the truth has the lines of the text that we write in place of this Markdown.

    That text also has bullets and every running head, and its paragraphs end with their pages.
    """
    shown = plain_text(re.sub(r"<!-- (.+?) -->", r"\1", markdown), "")
    lines, own = (
        [letters for line in text.splitlines() if (letters := re.sub(r"\W", "", line))]
        for text in (clean(written), clean(shown))
    )
    if len(lines) < _MIN_LINES or len(set(own) & set(lines)) < _MIN_SHARE_UNJOINED * len(set(own)):
        return False
    joined = "\n".join(set(own) - set(lines))
    return all(line in joined for line in set(lines) - set(own))


def _has_layout(text: str) -> bool:
    wrapped = len(_WRAPPED_LINE.findall(text))
    return "\n\n" in text or wrapped >= _MIN_SHARE_WRAPPED * text.count("\n")


def _saved_forms(output: str, *, is_markdown: bool) -> Iterator[str]:
    """Yield the output as a user's script or `pdfgauge draft` would have saved it."""
    yield from (output.replace("\f", between) for between in _PAGE_BREAKS)
    if is_markdown:
        yield plain_text(output, "")


def _as_draft(text: str) -> str:
    return clean(text.replace("\f", "\n\n")).strip()
