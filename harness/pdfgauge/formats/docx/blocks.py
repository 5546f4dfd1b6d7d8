"""The blocks of a body, a note, a text box, a head or a foot."""

import re
from collections import Counter
from collections.abc import Iterator

import regex

from pdfgauge.errors import InputError
from pdfgauge.formats.docx.drawings import chart_labels, drawn_paragraphs, is_hidden_shape
from pdfgauge.formats.docx.elements import attribute, child, children, is_on
from pdfgauge.formats.docx.fields import Field
from pdfgauge.formats.docx.runs import RunReader
from pdfgauge.formats.docx.shared import NOTE_KINDS, Parts, Shared
from pdfgauge.formats.docx.styles import Style
from pdfgauge.formats.docx.tables import has_borders, place_cells, regions_of
from pdfgauge.formats.safe_xml import Element, local_name
from pdfgauge.formats.text import table_block
from pdfgauge.model.document import Block, OptionalKind
from pdfgauge.model.structure import MAX_GRID_PLACES
from pdfgauge.text.characters import QUARTER_EM_SPACE

_ENTRY = re.compile(r"(?:([^\t]{1,20})\t(?=.*\t))?(.*?)(?:\t([^\t ]{1,8}))?", re.DOTALL)
_CJK_LETTER = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}ー]"
# Unless a paragraph switches them off, Word sets gaps between CJK letters and these.
_GAPS = {
    setting: regex.compile(f"(?<={_CJK_LETTER})(?={other})|(?<={other})(?={_CJK_LETTER})")
    for setting, other in (("autoSpaceDE", "[A-Za-zÀ-ɏ]"), ("autoSpaceDN", "[0-9⁰¹²³⁴-⁹₀-₉]"))
}
_SPACES = re.compile(f"[^\\S\\n{QUARTER_EM_SPACE}]+")
# In a head or foot, these set texts apart, which may then be extracted in any order.
_WIDE_GAP = re.compile(r"\t|\s{4,}")


class BlockReader:
    """A reader of one such text. In a head or foot, a tab starts a line and no table is made."""

    def __init__(self, shared: Shared, part: str, *, is_furniture: bool = False) -> None:
        self._shared = shared
        self._part = part
        self._is_furniture = is_furniture
        self._runs = RunReader(shared.styles, is_furniture=is_furniture)
        self._frame: tuple[object, int] = (None, 0)
        self.optional: Parts = Counter()
        self.fields: list[Field] = []
        # The sections that are still to end, the last one first. Only the body has any.
        self.sections: list[Element] = []

    def read(self, parent: Element, toggles: frozenset[str] = frozenset()) -> list[Block]:
        """Return an element's blocks. `toggles` are the switches in force, such as "caps"."""
        blocks: list[Block] = []
        paragraphs = children(parent, "p")
        for element in parent:
            name = local_name(element)
            if name == "p":
                blocks += self._paragraph(element, toggles, is_last=element is paragraphs[-1])
            elif name == "tbl":
                blocks += self._table(element)
            elif name in ("ins", "moveTo"):
                blocks += self.read(element, toggles)
            elif name == "altChunk":
                raise InputError(
                    f"{self._shared.package.path}: holds another file that Word has yet to merge; "
                    "open it in Word and save it"
                )
        return blocks

    def check_complete(self) -> None:
        if self._runs.is_withholding:
            raise InputError(f"{self._shared.package.path}: damaged, as a field never ends")

    def _paragraph(self, element: Element, outer: frozenset[str], *, is_last: bool) -> list[Block]:
        shared = self._shared
        style = shared.styles.named(child(element, "pPr", "pStyle"), "paragraph")
        toggles = outer | style.toggles
        self._runs.read(element, toggles)
        mark = child(element, "pPr", "rPr")
        frame = style.paragraph_property(element, "framePr")
        is_deleted = any(child(mark, name) is not None for name in ("del", "moveFrom"))
        if (is_deleted or attribute(frame, "dropCap") in ("drop", "margin")) and not is_last:
            # Its text runs on into the next paragraph.
            return []
        content = self._runs.take()
        text = self._tidied("".join(content.pieces))
        if not (text.isascii() or self._is_furniture):
            text = _with_gaps(text, element, style, shared.styles.paragraph_defaults)
        toggles = shared.styles.toggles(mark, toggles)
        is_counted = text or not (is_deleted or "vanish" in toggles)
        markers = shared.numbering.next_marker(element, style, toggles) if is_counted else []
        self.optional.update((_marker_kind(marker), marker) for marker in markers)
        self.optional.update(content.optional)
        self.optional.update(_entry_parts("".join(content.listed)))
        self.fields += content.fields

        block = Block("list-item" if markers else "paragraph", text)
        if (level := style.heading_level(element)) is not None:
            block.role, block.level = "heading", level
        if frame is not None or "caption" in style.names:
            # Neighbours with the same frame properties share a frame.
            place = frame.items() if frame is not None else None
            if not place or place != self._frame[0]:
                self._frame = place, next(shared.groups)
            block.floating_group = self._frame[1]
        else:
            self._frame = None, 0
        if text and not self._is_furniture:
            shared.styled["".join(style.names[:1])].append(("".join(markers[:1]), text))
        anchored = [block for anchor in content.anchors for block in self._anchored(anchor)]
        if len(self.sections) > 1 and child(element, "pPr", "sectPr") is self.sections[-1]:
            self.sections.pop()
        return [block, *anchored] if text else anchored

    def _table(self, table: Element) -> list[Block]:
        shared = self._shared
        style = shared.styles.named(child(table, "tblPr", "tblStyle"), "table")
        placed = place_cells(table)
        height = max((cell.row + cell.row_span for cell, _ in placed), default=0)
        width = max((cell.column + cell.column_span for cell, _ in placed), default=0)
        shared.places_left -= height * width
        if shared.places_left < 0:
            raise InputError(
                f"{shared.package.path}: its tables are over the limit of "
                f"{MAX_GRID_PLACES:,} rows times columns"
            )
        contents = [
            self.read(element, style.cell_toggles(regions_of(table, cell, height, width)))
            for cell, element in placed
        ]
        blocks = [block for content in contents for block in content]
        holds_structure = any(
            block.role in ("heading", "table") and not block.floating_group for block in blocks
        )
        is_layout = len(placed) == 1 or (
            (holds_structure or min(height, width) == 1) and not has_borders(table, style)
        )
        if not (is_layout or self._is_furniture):
            for (cell, _), content in zip(placed, contents, strict=True):
                fixed = (block.text for block in content if not block.floating_group)
                cell.text = self._tidied("\n".join(fixed))
            cells = [cell for cell, _ in placed]
            tables = [table_block(cells, "inner")] if any(cell.text for cell in cells) else []
            blocks = tables + [block for block in blocks if block.floating_group]
        return blocks if child(table, "tblPr", "tblpPr") is None else self._floating(blocks)

    def _anchored(self, anchor: Element) -> list[Block]:
        kind = local_name(anchor).removesuffix("Reference")
        if kind not in NOTE_KINDS:
            return list(self._drawn(anchor))
        shared = self._shared
        part = shared.note_parts[kind]
        if not (self.sections and part) or (note := shared.notes[kind].take(anchor)) is None:
            return []
        # The mark is printed in the text, and again before the note.
        for mark in shared.notes[kind].next_mark(anchor, self.sections[-1]):
            self.optional["note-mark", mark] += 2
        blocks = self._inner(note, part.name)
        if kind == "footnote":
            return blocks
        shared.endnotes += blocks
        return []

    def _drawn(self, element: Element) -> Iterator[Block]:
        """Yield the text of a drawing's text boxes and SmartArt, and note that of its charts."""
        name, package = local_name(element), self._shared.package
        if name == "txbxContent":
            yield from self._inner(element, self._part)
        elif name == "textpath":
            self.optional["generated", attribute(element, "string")] += 1
        elif name == "relIds":
            diagram = package.root_of(self._part, attribute(element, "dm"))
            for text in drawn_paragraphs(diagram):
                yield from self._floating([Block("paragraph", text)])
        elif name == "chart":
            chart = package.root_of(self._part, attribute(element, "id"))
            self.optional.update(("generated", text) for text in chart_labels(chart))
        elif not is_hidden_shape(element):
            for inner in element:
                yield from self._drawn(inner)

    def _inner(self, parent: Element, part: str) -> list[Block]:
        """Return a note or a text box as one floating block."""
        reader = BlockReader(self._shared, part, is_furniture=self._is_furniture)
        blocks = reader.read(parent)
        self.optional.update(reader.optional)
        self.fields += reader.fields
        return self._floating(blocks)

    def _floating(self, blocks: list[Block]) -> list[Block]:
        group = next(self._shared.groups)
        for block in blocks:
            block.floating_group = block.floating_group or group
        return blocks

    def _tidied(self, text: str) -> str:
        lines = _SPACES.sub(" ", _WIDE_GAP.sub("\n", text) if self._is_furniture else text)
        return "\n".join(filter(None, map(str.strip, lines.split("\n"))))


def _with_gaps(text: str, paragraph: Element, style: Style, defaults: Element | None) -> str:
    for name, gap in _GAPS.items():
        settings = style.paragraph_property(paragraph, name), child(defaults, name)
        if next((is_on(setting) for setting in settings if setting is not None), True):
            text = gap.sub(QUARTER_EM_SPACE, text)
    return text


def _marker_kind(marker: str) -> OptionalKind:
    return "list-number" if any(map(str.isalnum, marker)) else "bullet"


def _entry_parts(entry: str) -> Iterator[tuple[OptionalKind, str]]:
    """Yield the section number, title and page number of a line in a table of contents."""
    if entry.strip() and (found := _ENTRY.fullmatch(entry.strip())):
        yield "list-number", found[1] or ""
        yield "contents-entry", found[2]
        yield "page-number", found[3] or ""
