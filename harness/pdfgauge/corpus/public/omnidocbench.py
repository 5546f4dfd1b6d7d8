"""OmniDocBench: a JSON file of labelled pages, beside their images and perhaps their PDFs."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from math import inf
from pathlib import Path, PurePosixPath
from typing import Any

from pdfgauge.corpus.discovery import document_name
from pdfgauge.corpus.entry import Entry, TruthSource
from pdfgauge.corpus.public.downloads import downloaded, head_of, is_pointer, read_labels
from pdfgauge.corpus.truth import Truth
from pdfgauge.model.document import Role
from pdfgauge.model.file_types import FileType
from pdfgauge.model.text_box import text_boxes

KIND = "omnidocbench"

# The pages as they were published, then PDFs made of the images. More backends can read those.
_PDF_FOLDERS = ("ori_pdfs", "pdfs")
_PAGE_KEY = re.compile(rb'"(?:layout_dets|page_info)"')
_ROLES: dict[str, Role] = {
    "title": "heading",
    "header": "running-head",
    "footer": "running-head",
    "page_number": "page-number",
}
_LANGUAGES = {
    "en": "en",
    "english": "en",
    "simplified_chinese": "zh-Hans",
    "en_ch_mixed": "zh-Hans",
    "traditional_chinese": "zh-Hant",
}
_TAG_NAMES = {"data_source": "source", "language": "page_language"}
_ISSUE_TAGS = {
    "watermark": "watermark",
    "fuzzy_scan": "fuzzy_scan",
    "colorful_backgroud": "colorful_background",
}


@dataclass
class _Element:
    category_type: str
    ignore: bool | None = False
    order: float | None = None
    anno_id: int | str | None = None
    text: str | None = None
    latex: str | None = None
    html: str | None = None
    # Of any type, since a bad outline or size must not cost a page its truth.
    poly: Any = None


@dataclass
class _Relation:
    source_anno_id: int | str | None = None
    target_anno_id: int | str | None = None
    relation_type: str | None = None


@dataclass
class _Extra:
    relation: list[_Relation] = field(default_factory=list)


@dataclass
class _Facts:
    image_path: str
    page_attribute: dict[str, object] = field(default_factory=dict)
    width: Any = None
    height: Any = None


@dataclass
class _Page:
    layout_dets: list[_Element]
    page_info: _Facts
    extra: _Extra = field(default_factory=_Extra)


def is_in(folder: Path) -> bool:
    has_pages = any((folder / name).is_dir() for name in ("images", *_PDF_FOLDERS))
    return has_pages and bool(_label_files(folder))


def entries(folder: Path) -> Iterator[Entry]:
    pages = read_labels(_label_files(folder)[0], list[_Page])
    by_image = {Path(PurePosixPath(page.page_info.image_path).name or "_"): page for page in pages}
    stems = Counter(image.stem for image in by_image)
    found = []
    for image, page in sorted(by_image.items()):
        pdfs = (folder / name / f"{image.stem}.pdf" for name in _PDF_FOLDERS)
        pdf = next((path for path in pdfs if path.is_file() and not is_pointer(path)), None)
        found.append(
            Entry(
                document_name(image) if stems[image.stem] == 1 else image.name,
                pdf or folder / "images" / image,
                FileType.PDF if pdf else FileType.IMAGE,
                [TruthSource(KIND, partial(_read, page))],
            )
        )
    yield from downloaded(found, folder)


def _label_files(folder: Path) -> list[Path]:
    # MinerU's outputs have the same keys, so the name counts too.
    named = (path for path in folder.glob("*.json") if path.name.lower().startswith(KIND))
    return sorted(path for path in named if _PAGE_KEY.search(head_of(path)) or is_pointer(path))


def _read(page: _Page) -> tuple[Truth, dict[str, str]]:
    from pdfgauge.corpus.public.page_labels import PageLabels

    labels = PageLabels(has_inline_tex=True)
    is_untranscribed = False
    size = _size(page)
    for parts in _paragraphs(page):
        element = parts[0]
        category, text = element.category_type, "\n".join(part.text or "" for part in parts)
        if category in ("equation_isolated", "equation_caption") and (element.latex or text):
            labels.add_formula(element.latex or text)
        elif element.html:
            labels.add_table(element.html, is_optional=bool(element.ignore))
        elif not text:
            is_untranscribed = True
        elif element.ignore or category in ("abandon", "figure") or category.endswith("_mask"):
            labels.add_optional_words(text)
        else:
            floats = category.endswith(("_caption", "_footnote")) or element.order is None
            labels.add_text(text, _ROLES.get(category, "paragraph"), floats=floats)
        if added := labels.take_added_text():
            for part in parts:
                own = added if len(parts) == 1 else part.text or ""
                labels.boxes += text_boxes(own, part.poly, size)
    tags = labels.tags() | {"untranscribed": "yes" if is_untranscribed else "no"}
    return labels.truth(), _tags(page.page_info.page_attribute) | tags


def _size(page: _Page) -> tuple[Any, Any]:
    """Return the width and height. Many pages have them swapped, as their outlines show."""
    width, height = page.page_info.width, page.page_info.height
    try:
        right, bottom = (
            max(max(item.poly[axis::2]) for item in page.layout_dets) for axis in (0, 1)
        )
        is_swapped = (
            max(right / height, bottom / width) < 1.01 < max(right / width, bottom / height)
        )
    except (TypeError, ValueError, LookupError, ArithmeticError):
        is_swapped = False
    return (height, width) if is_swapped else (width, height)


def _paragraphs(page: _Page) -> list[list[_Element]]:
    """Return the elements in order, with the parts of a paragraph that is cut in one list."""
    elements = sorted(page.layout_dets, key=lambda item: inf if item.order is None else item.order)
    places = {
        element.anno_id: place
        for place, element in enumerate(elements)
        if element.text and not element.ignore
    }
    cuts = (
        (places[relation.source_anno_id], places[relation.target_anno_id])
        for relation in page.extra.relation
        if relation.relation_type == "truncated"
        and {relation.source_anno_id, relation.target_anno_id} <= places.keys()
    )
    continues = {max(cut): min(cut) for cut in cuts if cut[0] != cut[1]}
    pieces: dict[int, list[_Element]] = {}
    starts: dict[int, int] = {}
    for place, element in enumerate(elements):
        starts[place] = starts[continues[place]] if place in continues else place
        pieces.setdefault(starts[place], []).append(element)
    return list(pieces.values())


def _tags(attributes: dict[str, object]) -> dict[str, str]:
    issues = attributes.get("special_issue")
    tags = {
        _TAG_NAMES.get(name, name): value
        for name, value in attributes.items()
        if value and isinstance(value, str) and name not in _ISSUE_TAGS
    }
    for name, tag in _ISSUE_TAGS.items():
        is_listed = isinstance(issues, list) and name in issues
        tags[tag] = "yes" if is_listed or attributes.get(name) in (True, "true") else "no"
    if language := _LANGUAGES.get(tags.get("page_language", "")):
        tags["language"] = language
    return tags
