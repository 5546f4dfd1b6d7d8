"""The stage that says what each block is, from its own page and from the pages around it."""

from collections.abc import Iterable, Iterator

from pdfgauge.extractor.layout.typesetting import TypesetBlock
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.extractor.roles.body_type import TypeCounts
from pdfgauge.extractor.roles.continuations import with_continuations
from pdfgauge.extractor.roles.furniture import with_furniture_marked
from pdfgauge.extractor.roles.headings import Candidate, heading_candidates, title_key
from pdfgauge.extractor.roles.lists import Lists
from pdfgauge.extractor.roles.notes import mark_captions, mark_footnotes
from pdfgauge.extractor.roles.outline import with_headings
from pdfgauge.model.document import Page


def with_roles(
    pages: Iterable[Page], params: ExtractorParams, bookmarks: Iterable[tuple[str, int]] = ()
) -> Iterator[Page]:
    """Yield the pages with their roles, a few pages late. A bookmark is a title and its level."""
    types, lists = TypeCounts(params), Lists(params)
    levels = {key: level for title, level in bookmarks if (key := title_key(title))}

    def with_candidates(page: Page) -> tuple[Page, list[Candidate]]:
        body = types.body_of(page)
        mark_captions(page)
        mark_footnotes(page, body, params)
        return page, heading_candidates(page, body, levels, params)

    pages = with_furniture_marked(types.counted(pages), types, params)
    pages = with_headings(map(with_candidates, pages), params)
    for page in with_continuations(pages, params):
        lists.mark(page)
        page.blocks = [
            block.plain() if isinstance(block, TypesetBlock) else block for block in page.blocks
        ]
        yield page
