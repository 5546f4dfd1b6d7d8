"""Small Word files, written from pieces of XML."""

from zipfile import ZIP_DEFLATED, ZipFile

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006"
NAMESPACES = {
    "w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "r": f"{OFFICE}/relationships",
    "m": f"{OFFICE}/math",
    "mc": "http://schemas.openxmlformats.org/markup-compatibility/2006",
    "a": "http://schemas.openxmlformats.org/drawingml/2006/main",
    "c": "http://schemas.openxmlformats.org/drawingml/2006/chart",
    "dgm": "http://schemas.openxmlformats.org/drawingml/2006/diagram",
    "wps": "http://schemas.microsoft.com/office/word/2010/wordprocessingShape",
    "v": "urn:schemas-microsoft-com:vml",
}
ROOTS = {"header": "hdr", "footer": "ftr"}


def members(body, **parts):
    """Return the files of a package. A part's name is its id and, without digits, its type."""
    declared = " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in NAMESPACES.items())
    kinds = {name: name.rstrip("0123456789") for name in parts}
    files, types = {}, ""
    for name, content in {"document": f"<w:body>{body}</w:body>", **parts}.items():
        kind = kinds.get(name, name)
        root = ROOTS.get(kind, kind)
        files[f"word/{name}.xml"] = f"<w:{root} {declared}>{content}</w:{root}>"
        types += (
            f'<Override PartName="/word/{name}.xml" ContentType="application/vnd.openxmlformats-'
            f'officedocument.wordprocessingml.{kind if name in kinds else "document.main"}+xml"/>'
        )
    package = "http://schemas.openxmlformats.org/package/2006"
    for file, targets in {
        "_rels/.rels": {"word/document": "officeDocument"},
        "word/_rels/document.xml.rels": kinds,
    }.items():
        listed = "".join(
            f'<Relationship Id="{name.rpartition("/")[2]}" Type="{OFFICE}/relationships/{kind}" '
            f'Target="{name}.xml"/>'
            for name, kind in targets.items()
        )
        files[file] = f'<Relationships xmlns="{package}/relationships">{listed}</Relationships>'
    files["[Content_Types].xml"] = (
        f'<Types xmlns="{package}/content-types"><Default Extension="rels" '
        f'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{types}</Types>'
    )
    return files


def write(path, files, compression=ZIP_DEFLATED):
    with ZipFile(path, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def val(name, value):
    return f'<w:{name} w:val="{value}"/>'


def run(content, properties=""):
    inner = content if content[:1] == "<" else f'<w:t xml:space="preserve">{content}</w:t>'
    return f"<w:r><w:rPr>{properties}</w:rPr>{inner}</w:r>"


def p(*pieces, properties=""):
    content = "".join(piece if piece[:1] == "<" else run(piece) for piece in pieces)
    return f"<w:p><w:pPr>{properties}</w:pPr>{content}</w:p>"


TAB = run("<w:tab/>")
BEGIN, SEPARATE, END = (
    run(f'<w:fldChar w:fldCharType="{kind}"/>') for kind in ("begin", "separate", "end")
)


def instruction(text):
    return run(f'<w:instrText xml:space="preserve"> {text} </w:instrText>')


def field(text, result=""):
    return BEGIN + instruction(text) + (SEPARATE + run(result) if result else "") + END


def cell(content, properties=""):
    inner = content if content[:1] == "<" else p(content)
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{inner}</w:tc>"


def row(*cells, properties=""):
    content = "".join(text if text.startswith("<w:tc>") else cell(text) for text in cells)
    return f"<w:tr><w:trPr>{properties}</w:trPr>{content}</w:tr>"


def table(*rows, properties=""):
    return f"<w:tbl><w:tblPr>{properties}</w:tblPr>{''.join(rows)}</w:tbl>"


def style(identifier, name, content="", kind="paragraph"):
    return (
        f'<w:style w:type="{kind}" w:styleId="{identifier}">{val("name", name)}{content}</w:style>'
    )


def level(depth, template, number_format="decimal", more=""):
    settings = val("start", 1) + val("numFmt", number_format) + val("lvlText", template)
    return f'<w:lvl w:ilvl="{depth}">{settings}{more}</w:lvl>'


def numbering(*definitions):
    """Return a definition, and a list that uses it, for each of these sets of levels."""
    numbered = list(enumerate(definitions, 1))
    return "".join(
        f'<w:abstractNum w:abstractNumId="{number}">{levels}</w:abstractNum>'
        for number, levels in numbered
    ) + "".join(
        f'<w:num w:numId="{number}">{val("abstractNumId", number)}</w:num>'
        for number, _ in numbered
    )


def in_list(number=1, depth=0):
    return f"<w:numPr>{val('ilvl', depth)}{val('numId', number)}</w:numPr>"


def item(text, number=1, depth=0):
    return p(text, properties=in_list(number, depth))


def section(more="", **heads):
    """Return a section with these heads and feet, given as in `header1="default"`."""
    references = (
        f'<w:{name[:6]}Reference w:type="{kind}" r:id="{name}"/>' for name, kind in heads.items()
    )
    return f"<w:sectPr>{''.join(references)}{more}</w:sectPr>"
