"""opendataloader-bench: the PDFs of DP-Bench, with its labels and Markdown made from them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from pdfgauge.corpus.discovery import document_name
from pdfgauge.corpus.entry import Entry, TruthSource
from pdfgauge.corpus.public.downloads import downloaded, head_of, read_labels
from pdfgauge.corpus.truth import Truth
from pdfgauge.corpus.truth_kinds import MARKDOWN, TruthFile
from pdfgauge.model.document import Role
from pdfgauge.model.file_types import FileType
from pdfgauge.model.text_box import text_boxes
from pdfgauge.text.characters import REPLACEMENT

KIND = "opendataloader-bench"

_LABELS = "ground-truth/reference.json"
_MARKDOWN = "ground-truth/markdown/01030000000[0-9][0-9][0-9].md"
_ROLES: dict[str, Role] = {
    "Heading1": "heading",
    "Header": "running-head",
    "Footer": "running-head",
}


@dataclass
class _Content:
    text: str = ""
    html: str = ""


@dataclass
class _Element:
    category: str
    content: _Content
    # Of any type, since a bad outline must not cost a page its truth.
    coordinates: Any = None

    def outline(self) -> Iterator[Any]:
        for point in self.coordinates:
            yield from (point["x"], point["y"])


@dataclass
class _Page:
    elements: list[_Element]


def is_in(folder: Path) -> bool:
    head = head_of(folder / _LABELS)
    has_labels = all(key in head for key in (b'.pdf"', b'"elements"', b'"category"', b'"content"'))
    return has_labels or any(folder.glob(_MARKDOWN))


def entries(folder: Path) -> Iterator[Entry]:
    # The Markdown does not tell running heads and notes from the body, so it is the second choice.
    sources = {
        f"{path.stem}.pdf": TruthSource(KIND, partial(MARKDOWN.read, TruthFile(path)))
        for path in folder.glob(_MARKDOWN)
    }
    if (folder / _LABELS).exists():
        for name, page in read_labels(folder / _LABELS, dict[str, _Page]).items():
            sources[Path(name).name or "_"] = TruthSource(KIND, partial(_read, page))
    found = [
        Entry(document_name(Path(name)), folder / "pdfs" / name, FileType.PDF, [sources[name]])
        for name in sorted(sources)
    ]
    yield from downloaded(found, folder)


def _read(page: _Page) -> tuple[Truth, dict[str, str]]:
    from pdfgauge.corpus.public.page_labels import PageLabels

    labels = PageLabels(has_inline_tex=False)
    has_figures = False
    for element in page.elements:
        # A backend must not gain by writing U+FFFD where the labels have lost a character.
        category, text = element.category, element.content.text.replace(REPLACEMENT, "")
        if category == "Table" and element.content.html:
            labels.add_table(element.content.html.replace(REPLACEMENT, ""))
        elif category == "Equation":
            labels.add_formula(text)
        elif category in ("Chart", "Figure"):
            has_figures = True
            labels.add_optional_words(text)
        else:
            floats = category in ("Caption", "Footnote")
            labels.add_text(text, _ROLES.get(category, "paragraph"), floats=floats)
        labels.boxes += text_boxes(labels.take_added_text(), element.outline(), None)
    return labels.truth(), labels.tags() | {"figures": "yes" if has_figures else "no"}
