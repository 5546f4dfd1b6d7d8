"""Small PDFs that a test draws itself, in Helvetica."""

from io import BytesIO

import pikepdf
from pikepdf import Array, Dictionary, Name

FONT = {"Type": Name.Font, "Subtype": Name.Type1, "BaseFont": Name.Helvetica}


def text_at(x, y, text):
    return f"BT /F 11 Tf {x} {y} Td ({text}) Tj ET\n"


def drawn(content, fields=(), notes=(), pages=1):
    """Return a PDF. Each field and typed note is (x, y, text), and is on the middle page."""
    with pikepdf.new() as pdf:
        resources = Dictionary(Font=Dictionary(F=Dictionary(**FONT)))
        for _ in range(pages):
            page = pdf.add_blank_page(page_size=(595, 420))
            page.Resources, page.Contents = resources, pdf.make_stream(content.encode())

        def annotation(x, y, **keys):
            box = [x, y - 5, x + 250, y + 15]
            style = pikepdf.String("/F 11 Tf 0 g")
            return pdf.make_indirect(Dictionary(Type=Name.Annot, Rect=box, F=4, DA=style, **keys))

        def appearance(text):
            form = {"Subtype": Name.Form, "BBox": [0, 0, 250, 20], "Resources": resources}
            return Dictionary(N=pdf.make_stream(text_at(0, 5, text).encode(), **form))

        widgets = [
            annotation(x, y, Subtype=Name.Widget, FT=Name.Tx, T=f"field {y}", V=text)
            for x, y, text in fields
        ]
        typed = [
            annotation(x, y, Subtype=Name.FreeText, AP=appearance(text)) for x, y, text in notes
        ]
        pdf.pages[pages // 2].Annots = Array(widgets + typed)
        if widgets:
            pdf.Root.AcroForm = Dictionary(Fields=widgets, DR=resources, NeedAppearances=True)
        pdf.save(file := BytesIO())
    return file.getvalue()


def grid(rows, width=90):
    """Return the content of a table with no rules, and no space between its cells."""
    return "".join(
        text_at(30 + width * column, 390 - 16 * number, cell)
        for number, row in enumerate(rows)
        for column, cell in enumerate(row)
    )
