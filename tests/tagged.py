"""Small tagged PDFs that a test builds itself. Every glyph is half an em wide."""

from io import BytesIO

import pikepdf
from pikepdf import Array, Dictionary, Name

SIZE = 10
ADVANCE = 5
# This character's glyph is left out of the font's ToUnicode map.
UNMAPPED = "¤"


class TaggedPdf:
    def __init__(self, pages=1):
        self.pdf = pikepdf.new()
        self.pages = [self.pdf.add_blank_page(page_size=(600, 800)).obj for _ in range(pages)]
        self.streams = [""] * pages
        self.root = self.pdf.make_indirect(Dictionary(Type=Name.StructTreeRoot))
        self.resources = self.pdf.make_indirect(Dictionary(Font={}, XObject={}))
        self._codes, self._marks, self._y = {}, 0, 780

    def show(self, glyphs, x=50, y=None, state=""):
        """Return the operators that draw glyphs from the left, by default on the next line."""
        self._y = self._y - 14 if y is None else y
        codes = "".join(f"{self._codes.setdefault(g, len(self._codes) + 1):04x}" for g in glyphs)
        return f"q BT /F {SIZE} Tf {state} {x} {self._y} Td <{codes}> Tj ET Q\n"

    def draw(self, operators, page=0):
        self.streams[page] += operators

    def mark(self, operators, page=0):
        """Draw marked content, and return the reference to it."""
        self._marks += 1
        self.draw(f"/P <</MCID {self._marks}>> BDC {operators} EMC\n", page)
        return Dictionary(Type=Name.MCR, Pg=self.pages[page], MCID=self._marks)

    def text(self, glyphs, x=50, y=None, page=0):
        return self.mark(self.show(glyphs, x, y), page)

    def artifact(self, glyphs, x=50, y=None, page=0):
        self.draw(f"/Artifact BMC {self.show(glyphs, x, y)} EMC\n", page)

    def form(self, operators):
        name = f"/X{len(self.resources.XObject)}"
        keys = {"Subtype": Name.Form, "BBox": [0, 0, 600, 800], "Resources": self.resources}
        self.resources.XObject[name] = form = self.pdf.make_stream(operators.encode(), **keys)
        self.draw(f"{name} Do\n")
        return form

    def tag(self, role, *children, **keys):
        """Return an element. A child that is a string is drawn on the next line."""
        kids = [self.text(child) if isinstance(child, str) else child for child in children]
        return self.pdf.make_indirect(Dictionary(S=Name("/" + role), K=Array(kids), **keys))

    def row(self, y, *cells, page=0):
        """Return a row. A cell is a text, a text with its keys, or None to leave it out."""
        elements = []
        for column, cell in enumerate(cells):
            if cell is not None:
                text, keys = (cell, {}) if isinstance(cell, str) else cell
                elements.append(self.tag("TD", self.text(text, 50 + 100 * column, y, page), **keys))
        return self.tag("TR", *elements)

    def save(self, *children, **options):
        self.root.K = self.tag("Document", *children)
        self.pdf.Root.StructTreeRoot = self.root
        self.resources.Font.F = self._font()
        for page, stream in zip(self.pages, self.streams, strict=True):
            page.Resources, page.Contents = self.resources, self.pdf.make_stream(stream.encode())
        self.pdf.save(file := BytesIO(), **options)
        return file.getvalue()

    def _font(self):
        pairs = "".join(
            f"1 beginbfchar <{code:04x}> <{glyph.encode('utf-16-be').hex()}> endbfchar\n"
            for glyph, code in self._codes.items()
            if glyph != UNMAPPED
        )
        cmap = f"begincmap 1 begincodespacerange <0000> <ffff> endcodespacerange\n{pairs}endcmap"
        system = Dictionary(Registry="Adobe", Ordering="Identity", Supplement=0)
        names = {"Type": Name.Font, "BaseFont": Name.Test}
        return Dictionary(
            Subtype=Name.Type0,
            Encoding=Name("/Identity-H"),
            DescendantFonts=[
                Dictionary(Subtype=Name.CIDFontType2, DW=500, CIDSystemInfo=system, **names)
            ],
            ToUnicode=self.pdf.make_stream(cmap.encode()),
            **names,
        )
