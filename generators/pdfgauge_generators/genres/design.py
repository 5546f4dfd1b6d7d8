"""Turning a genre's document into a producer's markup, through the design for that producer."""

from functools import lru_cache

from selectolax.lexbor import LexborNode

from pdfgauge_generators.composed_document import Colour
from pdfgauge_generators.errors import UnsuitableError
from pdfgauge_generators.fonts import italic_faces
from pdfgauge_generators.genres.document import RUN, GenreDocument
from pdfgauge_generators.genres.templates import FOLDER, fill
from pdfgauge_generators.line_breaks import with_soft_hyphens

# No design uses a colour with this much red and so little green.
_MARK_RED = 201


# A suite asks again for each treatment of a document.
@lru_cache(maxsize=16)
def why_no_design(document: GenreDocument, design_file: str) -> str | None:
    if not (FOLDER / document.genre / design_file).is_file():
        designs = sorted(
            path.stem for path in (FOLDER / document.genre).glob("[!_]*") if path.suffix != ".html"
        )
        return f"the genre {document.genre} needs one of the producers {', '.join(designs)}"
    try:
        markup(document, design_file)
    except UnsuitableError as reason:
        return str(reason)
    return None


def mark_of(run: LexborNode) -> Colour:
    """Return the colour that only this run has in the marked rendering."""
    return _MARK_RED, *divmod(int(run.attrs["n"] or 0), 256)


def markup(document: GenreDocument, design_file: str, *, is_marked: bool = False) -> str:
    """Return the source of the fixture or, if `is_marked`, of its copy with coloured runs."""
    root = document.root()
    stacks = {"body": document.fonts, "display": document.display_fonts}
    values = {
        "document": root,
        "runs": root.css(RUN),
        "mark": lambda run: bytes(mark_of(run)).hex().upper() if is_marked else "",
        "fonts": {
            use: [family.regular.family for family in stack.families]
            for use, stack in stacks.items()
        },
        "families": {
            family.regular.family: family for stack in stacks.values() for family in stack.families
        },
        "italics": italic_faces,
        "hyphenate": lambda node: _hyphenate(node, document.language),
        "language": document.language,
        "rtl": document.right_to_left,
        "hazard": document.hazard,
    }
    design = fill(f"{document.genre}/{design_file}", f"{document.seed} design", **values)
    if not design_file.endswith(".css"):
        return design.lstrip()
    return fill("_common/page.html", "", stylesheet=design, **values)


def _hyphenate(node: LexborNode, language: str) -> None:
    """Put soft hyphens into the node's runs, for a producer that has no patterns of its own."""
    for run in node.css(RUN):
        assert run.child
        run.child.replace_with(with_soft_hyphens(run.text(), language))
