"""What marked content says of the text inside it: its tag, its replacement and its layer."""

import re
from dataclasses import dataclass

from pdfgauge.extractor.page_content import PAGINATION
from pdfgauge.extractor.sources.content_syntax import objects
from pdfgauge.extractor.sources.optional_content import Layers
from pdfgauge.extractor.sources.resources import Resources
from pdfgauge.formats.tagged_pdf.objects import as_dict, as_name, as_text

# Most marked content has only its number, and perhaps its language.
_LANGUAGE = rb"(?:/Lang\s*\([\w-]*\)\s*)?"
_ONLY_MCID = re.compile(
    rb"\s*/[\w#]+\s*<<\s*%b/MCID\s+(\d{1,9})\s*%b>>\s*" % (_LANGUAGE, _LANGUAGE)
)
# Other operands say nothing of the text, unless they name their properties or escape a key.
_TELLING_KEY = re.compile(rb"MCID|Pagination|ActualText|OC|#|\A[^<]*\Z")


@dataclass(slots=True, eq=False)
class ActualText:
    """The text that replaces all the glyphs of one stretch of marked content."""

    text: str


@dataclass(slots=True, eq=False)
class Marks:
    """What the marked content round an operator says of it."""

    mcid: int | None = None
    actual_text: ActualText | None = None
    is_off: bool = False

    def inner(
        self, operands: bytes, resources: Resources, layers: Layers, *, is_numbered_apart: bool
    ) -> "Marks":
        """Return the marks after BDC. A form with tags of its own is numbered apart."""
        mcid, actual_text, is_off = self.mcid, self.actual_text, self.is_off
        if found := _ONLY_MCID.fullmatch(operands):
            return Marks(mcid if is_numbered_apart else int(found[1]), actual_text, is_off)
        if not _TELLING_KEY.search(operands):
            return self
        tag, given = [None, None, *objects(operands)][-2:]
        given = resources.named("Properties", name) if (name := as_name(given)) else given
        is_off = is_off or (as_name(tag) == "OC" and layers.is_off(given))
        properties = as_dict(given)
        if isinstance(own := properties.get("MCID"), int) and not is_numbered_apart:
            mcid = own
        if as_name(properties.get("Type")) == "Pagination":
            mcid = mcid if as_name(properties.get("Subtype")) == "Watermark" else PAGINATION
        if not actual_text and (text := as_text(properties.get("ActualText"))) is not None:
            actual_text = ActualText(text)
        return Marks(mcid, actual_text, is_off)
