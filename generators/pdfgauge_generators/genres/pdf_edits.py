"""The hazards' changes to a finished PDF, for what HTML cannot say."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import wraps
from io import BytesIO

from pikepdf import Array, Dictionary, Matrix, Name, Object, Page, Pdf, Rectangle
from selectolax.lexbor import LexborNode

from pdfgauge.corpus.truth import Truth
from pdfgauge.formats.html import parse_html
from pdfgauge_generators.errors import FixtureError
from pdfgauge_generators.genres.key_colours import Piece, pieces_of

# In points: an appearance is cut off at its box, and glyphs may reach past their line.
_PADDING = 2
_PRINTED = 4
_FIELD_INK, _NOTE_INK = "0 g", "0.75 0.1 0.1 rg"
# Viewers use this font only once the text is edited. The appearance has the document's own.
_EDITING_FONT = "/Helv 10 Tf"


def _on_bytes(edit: Callable[[Pdf, LexborNode], None]) -> Callable[[bytes, LexborNode], bytes]:
    @wraps(edit)
    def edited(original: bytes, root: LexborNode) -> bytes:
        with Pdf.open(BytesIO(original)) as pdf:
            edit(pdf, root)
            pdf.save(file := BytesIO())
        return file.getvalue()

    return edited


@_on_bytes
def make_invisible(pdf: Pdf, root: LexborNode) -> None:
    """Draw the keyed text in render mode 3, which neither fills nor strokes."""
    for page in pdf.pages:
        _rewrite(pdf, page, lambda text: b"q 3 Tr\n%b\nQ" % text.content)


@_on_bytes
def switch_off(pdf: Pdf, root: LexborNode) -> None:
    """Put the keyed text into an optional content group that is off."""
    layer = pdf.make_indirect(Dictionary(Type=Name.OCG, Name="Notes"))
    pdf.Root.OCProperties = Dictionary(OCGs=[layer], D=Dictionary(Order=[layer], OFF=[layer]))
    for page in pdf.pages:
        page.add_resource(layer, Name.Properties, Name.Notes)
        _rewrite(pdf, page, lambda text: b"/OC /Notes BDC\n%b\nEMC" % text.content)
    # Optional content came with PDF 1.5, and Chromium writes 1.4.
    pdf.Root.Version = Name("/1.5")


@_on_bytes
def clip_to_figure(pdf: Pdf, root: LexborNode) -> None:
    """Clip the keyed text to the keyed box, outside which it stands."""
    box = next(piece.box for page in pdf.pages for piece in pieces_of(page) if piece.box)

    def clipped(text: Piece) -> bytes:
        clip = text.matrix.inverse().transform(box)
        sides = clip.llx, clip.lly, clip.width, clip.height
        return b"q %.2f %.2f %.2f %.2f re W n\n%b\nQ" % (*sides, text.content)

    for page in pdf.pages:
        _rewrite(pdf, page, clipped)


@_on_bytes
def move_to_fields(pdf: Pdf, root: LexborNode) -> None:
    """Move each keyed value out of the page's content, into a text field."""
    values, fields = root.css("[data-widget]"), []
    for key, widget in _move_to_annotations(pdf, _FIELD_INK, b"/Tx BMC\n%b\nEMC"):
        widget.Subtype, widget.FT = Name.Widget, Name.Tx
        widget.T, widget.V = f"Text{key + 1}", _text_of(values[key])
        fields.append(widget)
    font = Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Helvetica)
    pdf.Root.AcroForm = Dictionary(Fields=fields, DR=Dictionary(Font=Dictionary(Helv=font)))


@_on_bytes
def move_to_note(pdf: Pdf, root: LexborNode) -> None:
    """Move the keyed text out of the page's content, into a FreeText annotation."""
    for _, note in _move_to_annotations(pdf, _NOTE_INK, b"%b"):
        note.Subtype, note.IT = Name.FreeText, Name.FreeTextTypeWriter
        note.Contents = _text_of(root.css("[data-typed-note]")[0])
        note.BS = Dictionary(W=0)


def _rewrite(pdf: Pdf, page: Page, replacement: Callable[[Piece], bytes]) -> list[Piece]:
    """Replace a page's keyed text and drop its keyed boxes. Return both as they were."""
    pieces = list(pieces_of(page))
    contents = (
        piece.content if piece.key is None else replacement(piece)
        for piece in pieces
        if not piece.box
    )
    page.obj.Contents = pdf.make_stream(b"\n".join(contents))
    return [piece for piece in pieces if piece.key is not None]


def _move_to_annotations(pdf: Pdf, ink: str, frame: bytes) -> Iterator[tuple[int, Object]]:
    """Yield each key with a new annotation at its box, whose appearance is its text in `frame`."""
    for page in pdf.pages:
        by_key: dict[int, list[Piece]] = defaultdict(list)
        for piece in _rewrite(pdf, page, lambda text: b""):
            by_key[piece.key or 0].append(piece)
        for key, (background, *texts) in sorted(by_key.items()):
            if not (box := background.box):
                raise FixtureError("a field or a note does not start with its box")
            rect = Rectangle(
                box.llx - _PADDING, box.lly - _PADDING, box.urx + _PADDING, box.ury + _PADDING
            )
            to_corner = Matrix().translated(-rect.llx, -rect.lly)
            drawing = b"\n".join(
                b"q %b cm %b\n%b\nQ"
                % ((text.matrix @ to_corner).encode(), ink.encode(), text.content)
                for text in texts
            )
            appearance = pdf.make_stream(
                frame % drawing,
                Type=Name.XObject,
                Subtype=Name.Form,
                BBox=[0, 0, rect.width, rect.height],
                Resources=Dictionary(Font=page.Resources.Font),
            )
            annotation = pdf.make_indirect(
                Dictionary(
                    Type=Name.Annot,
                    P=page.obj,
                    Rect=rect.as_array(),
                    F=_PRINTED,
                    DA=f"{_EDITING_FONT} {ink}",
                    AP=Dictionary(N=appearance),
                )
            )
            page.obj.Annots = Array([*page.obj.get("/Annots", []), annotation])
            yield key, annotation


def _text_of(node: LexborNode) -> str:
    return Truth.of(parse_html(node.inner_html or "")).text.strip()
