"""Writing a source as text, Markdown and JSON at once, page by page."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import IO, Literal

from pdfgauge.extractor.pipeline import PagedFile
from pdfgauge.extractor.web.page import WebPage
from pdfgauge.files import encode
from pdfgauge.formats.json import json_end, page_json
from pdfgauge.formats.markdown_writer import markdown_pieces
from pdfgauge.model.document import Page
from pdfgauge.text.display import page_list

# Each is also the ending of its files.
Format = Literal["txt", "md", "json"]


@dataclass(frozen=True)
class WritingOptions:
    running_heads: bool
    # What the JSON holds only on request.
    objects: bool
    hidden: bool


@dataclass(frozen=True)
class Outcome:
    pages: int
    # Each is one line that starts with the source's name.
    warnings: list[str]
    # Some text is known to be missing.
    is_partial: bool


def write_outputs(
    source: WebPage | PagedFile, files: Mapping[Format, IO[bytes]], options: WritingOptions
) -> Outcome:
    if isinstance(source, WebPage):
        contents = {"txt": source.text, "md": source.markdown, "json": source.as_json()}
        for kind, file in files.items():
            file.write(encode(contents[kind]))
        return Outcome(1, source.warnings, source.is_incomplete)
    troubles: dict[str, list[int]] = defaultdict(list)
    page_count, is_partial = 0, False

    def written_pages() -> Iterator[Page]:
        nonlocal page_count, is_partial
        for page in source.pages:
            if "txt" in files:
                separator = "\f" if page_count else ""
                text = page.text(running_heads=options.running_heads)
                files["txt"].write(encode(separator + text))
            if "json" in files:
                stored = page_json(page, is_first=not page_count, hidden=options.hidden)
                files["json"].write(encode(stored))
            for warning in page.warnings():
                troubles[warning].append(page.number)
            page_count, is_partial = page_count + 1, is_partial or page.is_incomplete
            yield page

    if "md" in files:
        pieces = markdown_pieces(written_pages(), running_heads=options.running_heads)
        files["md"].writelines(encode(text) for _, text in pieces)
    else:
        deque(written_pages(), maxlen=0)
    if "json" in files:
        dump = source.pdf.trailer_and_objects() if options.objects and source.pdf else None
        files["json"].writelines(map(encode, json_end(dump)))
    warnings = [f"{source.name}: {page_list(pages)}: {text}" for text, pages in troubles.items()]
    return Outcome(page_count, warnings, is_partial)
