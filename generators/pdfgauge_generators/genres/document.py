"""A genre's document: semantic HTML, which gives both the truth and the text to render."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from random import Random
from typing import cast

from selectolax.lexbor import LexborHTMLParser, LexborNode

from pdfgauge.corpus.truth import OptionalPart, Truth
from pdfgauge.formats.html import parse_html
from pdfgauge.model.document import FURNITURE, OptionalKind
from pdfgauge.text.characters import ANY_NUMBER
from pdfgauge.text.scripts import script_of
from pdfgauge_generators.fonts import Face, FontStack, italic_faces
from pdfgauge_generators.genres.hazards import HAZARDS
from pdfgauge_generators.genres.templates import fill
from pdfgauge_generators.languages import RIGHT_TO_LEFT_SCRIPTS, genre_fonts

# The element round each piece of text, by which validation gives it a colour.
RUN = "x-run"
_SPACES = re.compile(r"[ \t\n]+")
_TEXT_OR_MARKUP = re.compile(r"<style.*?</style>|<[^>]*>|(?P<text>[^<]*[^< ][^<]*)")
_FALLBACKS = {"serif": "Noto Serif", "sans": "Noto Sans"}


@dataclass(frozen=True)
class GenreDocument:
    genre: str
    language: str
    hazard: str
    # It seeds the design, as it did the words.
    seed: str
    html: str
    fonts: FontStack
    display_fonts: FontStack

    @property
    def right_to_left(self) -> bool:
        return self.fonts.script in RIGHT_TO_LEFT_SCRIPTS

    @property
    def flow(self) -> str:
        return _parsed(self.html).attributes.get("data-flow") or "one-column"

    @property
    def faces(self) -> set[Face]:
        upright = self.fonts.faces | self.display_fonts.faces
        return upright | {italic for face in upright for italic in italic_faces(face.family)}

    def used_faces(self) -> set[Face]:
        return {stack.main.regular for stack in (self.fonts, self.display_fonts)}

    def root(self) -> LexborNode:
        """Return a new copy of the document's tree, with each piece of text in a numbered run."""
        root = _parsed(_TEXT_OR_MARKUP.sub(_in_run, self.html))
        for number, run in enumerate(root.css(RUN)):
            run.attrs["n"] = str(number)
        return root

    def truth(self, page_count: int) -> Truth:
        root = _parsed(self.html)
        counts: Counter[tuple[OptionalKind, str]] = Counter()
        for node in reversed(root.css("[data-hidden]")):
            node.decompose()
        for node in reversed(root.css("[data-optional]")):
            kind, text = cast(OptionalKind, node.attrs["data-optional"]), node.text().strip()
            if kind == "line-number":
                # The scorer seeks line numbers as any number at the edge of a line.
                text = ANY_NUMBER
            for page in range(1, page_count + 1 if kind in FURNITURE else 2):
                counts[kind, _numbered(text, page, page_count)] += 1
            node.decompose()
        truth = Truth.of(parse_html(root.html or ""))
        parts = (OptionalPart(kind, text, count) for (kind, text), count in counts.items())
        return replace(truth, optional=(*reversed(list(parts)), *truth.optional))


def write_document(name: str, seed: str, hazard: str, font: str | None) -> GenreDocument:
    """Fill the document of this name, such as `paper-ar`, and choose its fonts."""
    genre, _, language = name.partition("-")
    source = fill(f"{genre}/{language}.html", f"{seed} words", hazard=hazard, language=language)
    root = _parsed(_SPACES.sub(" ", source))
    HAZARDS[hazard].prepare(root, Random(f"{seed} hazard"))
    text, random = root.text(), Random(f"{seed} fonts")

    def stack(style: str) -> FontStack:
        usual = random.choice(genre_fonts(script_of(text), style))
        # A document that measures its own text names the font.
        own = root.attributes.get("data-family")
        return FontStack.for_text(font or own or usual, text, _FALLBACKS[style])

    stacks = {style: stack(style) for style in _FALLBACKS}
    body = stacks[root.attributes.get("data-font") or "serif"]
    return GenreDocument(genre, language, hazard, seed, root.html or "", body, stacks["sans"])


def _parsed(html: str) -> LexborNode:
    root = LexborHTMLParser(f"<!DOCTYPE html>{html}").css_first("article")
    assert root, "a genre's document is one <article>"
    return root


def _in_run(found: re.Match[str]) -> str:
    return f"<{RUN}>{found[0]}</{RUN}>" if found["text"] else found[0]


def _numbered(pattern: str, page: int, page_count: int) -> str:
    return pattern.replace("{page}", str(page)).replace("{pages}", str(page_count))
