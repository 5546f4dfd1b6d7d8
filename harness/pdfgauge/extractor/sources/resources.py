"""The fonts, colour spaces, forms and other objects that a content stream refers to by name."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from playa.pdftypes import resolve1

from pdfgauge.extractor.sources.content_syntax import last_name, numbers
from pdfgauge.extractor.sources.font_decoder import FontDecoder
from pdfgauge.extractor.sources.pdf_values import is_missing
from pdfgauge.formats.tagged_pdf.objects import as_dict


@dataclass(slots=True)
class Resources:
    """The resources of one stream. Each is looked up once."""

    load_font: Callable[[Any], FontDecoder]
    entries: dict[str, Any] = field(default_factory=dict)
    # The names of the fonts and drawn objects that the file lacks. A page's streams share it.
    missing: set[str] = field(default_factory=set)
    _found: dict[tuple[str, bytes], Any] = field(default_factory=dict)
    _fonts: dict[bytes, tuple[FontDecoder, float]] = field(default_factory=dict)

    def inner(self, entries: dict[str, Any]) -> "Resources":
        """Return the resources of another stream on the same page."""
        return Resources(self.load_font, entries, self.missing)

    def named(self, kind: str, name: str) -> Any:
        resource = as_dict(self.entries.get(kind)).get(name)
        if kind in ("Font", "XObject") and is_missing(resource):
            self.missing.add(name)
        return resource

    def find(self, kind: str, operands: bytes) -> Any:
        """Return the resource that the last name among the operands stands for."""
        if (key := (kind, operands)) not in self._found:
            self._found[key] = resolve1(self.named(kind, last_name(operands)))
        return self._found[key]

    def font_and_size(self, operands: bytes) -> tuple[FontDecoder, float]:
        if not (found := self._fonts.get(operands)):
            font = self.load_font(self.named("Font", last_name(operands)))
            found = self._fonts[operands] = font, numbers(operands, 1)[0]
        return found
