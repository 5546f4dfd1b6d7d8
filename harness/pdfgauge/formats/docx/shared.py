"""The state that the body, notes, text boxes, heads and feet of one Word file share."""

from collections import Counter, defaultdict
from itertools import count

from pdfgauge.formats.docx.notes import Notes
from pdfgauge.formats.docx.numbering import Numbering
from pdfgauge.formats.docx.package import Package, Part
from pdfgauge.formats.docx.styles import Styles
from pdfgauge.model.document import Block, OptionalKind
from pdfgauge.model.structure import MAX_GRID_PLACES

NOTE_KINDS = ("footnote", "endnote")

# How often each optional part may be printed, by its kind and text.
Parts = Counter[tuple[OptionalKind, str]]


class Shared:
    """The file's styles, lists and notes, and the counters that advance as it is read."""

    def __init__(self, package: Package, main: Part) -> None:
        self.package = package
        self.settings = package.root_of(main.name, "settings")
        self.styles = Styles(package.root_of(main.name, "styles"))
        self.numbering = Numbering(package.root_of(main.name, "numbering"), self.styles)
        self.note_parts = {kind: package.related(main.name, f"{kind}s") for kind in NOTE_KINDS}
        self.notes = {
            kind: Notes(kind, part.root if part else None, self.settings)
            for kind, part in self.note_parts.items()
        }
        self.groups = count(1)
        self.places_left = MAX_GRID_PLACES
        self.endnotes: list[Block] = []
        # The marker and text of each paragraph, by the name of its style.
        self.styled: dict[str, list[tuple[str, str]]] = defaultdict(list)
