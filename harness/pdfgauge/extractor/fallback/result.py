"""What the OCR fallback returns for a page, or for one part of it."""

from dataclasses import dataclass, field, replace

from pdfgauge.extractor.fallback.placed_lines import PlacedLine
from pdfgauge.extractor.page_content import PageContent, TextPiece
from pdfgauge.model.document import Box, ReviewItem


@dataclass(frozen=True)
class OcrResult:
    lines: list[PlacedLine] = field(default_factory=list)
    rules: list[Box] = field(default_factory=list)
    # The text that gives way to `lines`.
    replaced: frozenset[TextPiece] = frozenset()
    # The fonts whose text agrees with the page's image.
    sound_fonts: frozenset[str] = frozenset()
    illegible: list[ReviewItem] = field(default_factory=list)
    # Why OCR could not read all that needed it.
    unread: str = ""
    has_failed: bool = False

    def __add__(self, later: "OcrResult") -> "OcrResult":
        return OcrResult(
            self.lines + later.lines,
            self.rules + later.rules,
            self.replaced | later.replaced,
            self.sound_fonts | later.sound_fonts,
            self.illegible + later.illegible,
            later.unread or self.unread,
            self.has_failed or later.has_failed,
        )

    def merged_with(self, content: PageContent) -> PageContent:
        """Return a copy of the content with OCR's lines and rules, less the text they replace."""
        pieces: dict[int, list[TextPiece]] = {angle: [] for angle in content.pieces}
        added = [(line.read.angle, line.piece) for line in self.lines]
        for angle, piece in [*content.angled_pieces(), *added]:
            if piece not in self.replaced:
                pieces.setdefault(angle, []).append(piece)
        is_vertical = content.has_vertical_writing or any(line.is_vertical for line in self.lines)
        rules = content.rules + self.rules
        return replace(content, pieces=pieces, rules=rules, has_vertical_writing=is_vertical)
