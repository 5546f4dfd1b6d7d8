"""The documents on which OCR backends run when no backend is named."""

from collections import defaultdict
from dataclasses import replace

from pdfgauge.corpus.documents import CorpusDocument
from pdfgauge.model.file_types import FileType
from pdfgauge.runs.pdf_inspection import Preflight
from pdfgauge.runs.records import Result

# The tag that says why OCR also ran on a PDF of another kind, such as `text`.
NEEDS_OCR = "needs_ocr"
_KINDS_FOR_OCR = ("scan", "unrecoverable")
# The share of the truth's terms that some backend must find for a text layer to count as readable,
# and for the pages without one to count as mere pictures.
_MIN_RECALL_OF_READABLE = 0.5
_MIN_RECALL_OF_COMPLETE = 0.95


def may_skip_ocr(document: CorpusDocument) -> bool:
    is_for_ocr = document.tags["kind"].casefold() in _KINDS_FOR_OCR
    return document.file_type is FileType.PDF and not is_for_ocr


class OcrSelection:
    """Finds the PDFs that need OCR although their kind does not say so.

    It goes by the preflight, and by the results of the other backends, which any thread may add.
    """

    def __init__(self) -> None:
        self._recalls: dict[str, list[float]] = defaultdict(list)
        self._reasons: dict[str, str] = {}

    def add(self, result: Result) -> None:
        if (recall := result.metrics.get("search_recall")) is not None:
            self._recalls[result.document].append(recall)

    def decide(self, document: CorpusDocument, preflight: Preflight, *, is_unrelated: bool) -> bool:
        """Return True if the PDF needs OCR. `is_unrelated` says that no output suits its truth."""
        best = max(self._recalls.pop(document.name, ()), default=None)
        # The kind of a built-in fixture is known.
        if document.is_ours:
            return False
        if preflight.has_ocr_layer:
            self._reasons[document.name] = "ocr-layer"
        elif preflight.without_text and (best is None or best < _MIN_RECALL_OF_COMPLETE):
            self._reasons[document.name] = "scanned-pages"
        elif is_unrelated or (best is not None and best < _MIN_RECALL_OF_READABLE):
            self._reasons[document.name] = "unreadable"
        return document.name in self._reasons

    def tagged(self, document: CorpusDocument) -> CorpusDocument:
        """Return the document with its reason as a tag, if any document of the run has a reason."""
        if not self._reasons or not may_skip_ocr(document):
            return document
        reason = self._reasons.get(document.name, "no")
        return replace(document, tags={NEEDS_OCR: reason} | document.tags)
