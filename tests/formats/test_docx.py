from zipfile import ZIP_BZIP2, ZIP_STORED

import pytest
from pypdf import PdfWriter
from word_files import (
    BEGIN,
    END,
    NAMESPACES,
    SEPARATE,
    TAB,
    cell,
    field,
    in_list,
    instruction,
    item,
    level,
    members,
    numbering,
    p,
    row,
    run,
    section,
    style,
    table,
    val,
    write,
)

import pdfgauge
from pdfgauge.corpus.documents import load_corpus
from pdfgauge.corpus.truth_files import read_truth, write_truth
from pdfgauge.corpus.word_truth import word_truth
from pdfgauge.errors import InputError
from pdfgauge.formats import safe_xml
from pdfgauge.formats.docx.number_formats import format_number

BORDERS = '<w:tblBorders><w:top w:val="single"/></w:tblBorders>'
SUPERSCRIPT = val("vertAlign", "superscript")


@pytest.fixture
def read(tmp_path):
    """Return the truth of a Word file, having checked that a run can store it."""

    def read(body, pages=3, **parts):
        pdf = PdfWriter()
        for _ in range(pages):
            pdf.add_blank_page(100, 100)
        pdf.write(tmp_path / "a.pdf")
        truth = word_truth(write(tmp_path / "a.docx", members(body, **parts)), tmp_path / "a.pdf")
        write_truth(tmp_path / "stored.txt", truth, {})
        assert read_truth(tmp_path / "stored.txt")[0].sha256() == truth.sha256()
        return truth

    return read


def errors(truth, output):
    return round(pdfgauge.score(truth, output).cer * len(truth.text.strip()))


def optional(truth, kind):
    return {part.text: part.count for part in truth.optional if part.kind == kind}


def math(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (p("Fare", TAB, "4.50") + p("Dog", TAB, "free"), "Fare 4.50\nDog free"),
        (p("one", run("<w:br/>"), "two") + p() + p(" three "), "one\ntwo\nthree"),
        (
            p("har", run("<w:softHyphen/>"), "bour B", run("<w:noBreakHyphen/>"), "52"),
            "harbour B-52",
        ),
        (
            p(
                "Pay ",
                "<w:del><w:r><w:delText>90</w:delText></w:r></w:del>",
                f"<w:ins>{run('120')}</w:ins>",
            ),
            "Pay 120",
        ),
        (p(f"<w:moveFrom>{run('a')}</w:moveFrom>", "b", f"<w:moveTo>{run('a')}</w:moveTo>"), "ba"),
        (p("har", properties="<w:rPr><w:del/></w:rPr>") + p("bour"), "harbour"),
        (p("last", properties="<w:rPr><w:del/></w:rPr>"), "last"),
        (p("T", properties='<w:framePr w:dropCap="drop"/>') + p("ide"), "Tide"),
        (
            f"<w:sdt><w:sdtPr>{val('alias', 'x')}</w:sdtPr>"
            f"<w:sdtContent>{p('in')}</w:sdtContent></w:sdt>",
            "in",
        ),
        (p(f"<w:hyperlink><w:smartTag>{run('Leith')}</w:smartTag></w:hyperlink>"), "Leith"),
        (p("Table ", field("SEQ Table", "4"), field('XE "tables"')), "Table 4"),
        (p(f'<w:fldSimple w:instr="AUTHOR">{run("Ann")}</w:fldSimple>'), "Ann"),
        (
            p(
                BEGIN,
                instruction("IF"),
                field("REF a", "7"),
                instruction("= 7 yes"),
                SEPARATE,
                "yes",
                END,
            ),
            "yes",
        ),
        (p("seen", run("unseen", "<w:vanish/>"), run("!", val("vanish", 0))), "seen!"),
        (p(run("Große ", "<w:caps/>"), run("Pier", "<w:smallCaps/>")), "GROßE PIER"),
        (p("5 m", run("2", SUPERSCRIPT), " 1", run("st", SUPERSCRIPT)), "5 m² 1st"),
        (p("H", run("2", val("vertAlign", "subscript")), "O"), "H₂O"),
        (
            p(
                run('<w:sym w:font="Symbol" w:char="F0B1"/>'),
                run("m", '<w:rFonts w:ascii="Symbol"/>'),
            ),
            "±μ",
        ),
        (p("a", run('<w:sym w:char="D800"/><w:sym w:char="0000"/>')), "a"),
        (
            p(
                f"<m:oMath><m:d><m:e>{math('x+1')}</m:e></m:d><m:sSup><m:e>{math('y')}</m:e><m:sup>{math('2')}</m:sup></m:sSup></m:oMath>"
            ),
            "(x+1)y²",
        ),
        (p(field("MACROBUTTON NoMacro Click here")), "Click here"),
        (
            p(
                run(
                    f'<w:fldChar w:fldCharType="begin"><w:ffData><w:ddList>{val("result", 1)}'
                    f"{val('listEntry', 'Oak')}{val('listEntry', 'Ash')}"
                    "</w:ddList></w:ffData></w:fldChar>"
                ),
                instruction("FORMDROPDOWN"),
                END,
            ),
            "Ash",
        ),
    ],
)
def test_the_body_is_read_as_it_is_printed(read, body, text):
    truth = read(body)
    assert (truth.text, truth.structure.tables) == (text + "\n", ())


def test_capitals_come_from_styles_and_a_character_style_reverses_them(read):
    caps = "<w:rPr><w:caps/></w:rPr>"
    styles = style("A", "a", caps) + style("B", "b", val("basedOn", "A"))
    styles += style("C", "c", caps, "character")
    styles += style("T", "t", f'<w:tblStylePr w:type="firstRow">{caps}</w:tblStylePr>', "table")
    body = p("up ", run("down", val("rStyle", "C")), properties=val("pStyle", "B"))
    body += table(
        row("a", "b"), row("c", "d"), properties=val("tblStyle", "T") + val("tblLook", "0420")
    )
    assert read(body, styles=styles).text == "UP down\nA\tB\nc\td\n"


def test_headings_have_their_outline_level_below_the_title(read):
    styles = (
        style("Titel", "Title")
        + style("berschrift1", "heading 1")
        + style("Own", "Anhang", val("basedOn", "berschrift1"))
        + style(
            "Off", "TOC Heading", val("basedOn", "Own") + f"<w:pPr>{val('outlineLvl', 9)}</w:pPr>"
        )
        + style("Loop", "Loop", val("basedOn", "Loop"))
    )
    names = ("Titel", "berschrift1", "Own", "Off", "Loop")
    body = "".join(p(name, properties=val("pStyle", name)) for name in names)
    truth = read(body + p("Direct", properties=val("outlineLvl", 2)), styles=styles)
    found = [(heading.level, heading.text) for heading in truth.structure.headings]
    assert found == [(1, "Titel"), (2, "berschrift1"), (2, "Own"), (4, "Direct")]


def test_a_table_has_its_merged_cells_and_no_deleted_row(read):
    nested = table(row("x", "y"), row("z", "w")) + p()
    body = table(
        row(cell("Ticket", val("vMerge", "restart")), cell("Price", val("gridSpan", 2))),
        row(cell("unprinted", "<w:vMerge/>"), "Adult", "Child"),
        row("Gone", "1", "2", properties="<w:del/>"),
        row("4.50", nested, properties=val("gridBefore", 1)),
        row(cell("Sum", val("hMerge", "restart")), cell("", "<w:hMerge/>"), "9"),
        properties=BORDERS + "<w:bidiVisual/>",
    )
    (found,) = read(body).structure.tables
    assert [(c.text, c.row, c.column, c.row_span, c.column_span) for c in found.cells] == [
        ("Ticket", 0, 0, 2, 1),
        ("Price", 0, 1, 1, 2),
        ("Adult", 1, 1, 1, 1),
        ("Child", 1, 2, 1, 1),
        ("4.50", 2, 1, 1, 1),
        ("x y\nz w", 2, 2, 1, 1),
        ("Sum", 3, 0, 1, 2),
        ("9", 3, 2, 1, 1),
    ]


def test_grid_columns_that_no_cell_starts_in_are_not_columns(read):
    wide = val("gridSpan", 999_999_999)
    (found,) = read(table(*[row(cell("a", wide), "b")] * 2)).structure.tables
    assert [(c.column, c.column_span) for c in found.cells] == [(0, 1), (1, 1)] * 2


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (table(row(p("A box") + p("of text")), properties=BORDERS), "A box\nof text\n"),
        (table(row("Left", "Right")), "Left\nRight\n"),
        (table(row("Left", "Right"), properties=BORDERS), "Left\tRight\n"),
        (
            table(row("a", table(row("1", "2"), row("3", "4"))), row("b", "c")),
            "a\n1\t2\n3\t4\nb\nc\n",
        ),
    ],
)
def test_a_table_that_only_arranges_the_page_is_none(read, body, text):
    assert read(body).text == text


def test_boxes_frames_captions_and_notes_float(read):
    box = f"<w:txbxContent>{p('Dogs travel free.')}</w:txbxContent>"
    drawing = run(
        f'<mc:AlternateContent><mc:Choice Requires="wps"><w:drawing><wps:txbx>{box}</wps:txbx>'
        f"</w:drawing></mc:Choice><mc:Fallback><w:pict>{box}</w:pict></mc:Fallback></mc:AlternateContent>"
    )
    frame = '<w:framePr w:x="9"/>'
    truth = read(
        p("Boats sail daily", run('<w:footnoteReference w:id="7"/>'), drawing)
        + p("Framed one", properties=frame)
        + p("Framed two", properties=frame)
        + p("The old pier", properties=val("pStyle", "B"))
        + p(
            "Fares rise",
            run('<w:endnoteReference w:id="2"/>'),
            run('<w:drawing><dgm:relIds r:dm="data"/></w:drawing>'),
        ),
        styles=style("B", "caption"),
        footnotes=f'<w:footnote w:id="7">{p(" Not in storms.")}</w:footnote>'
        f'<w:footnote w:id="8">{p("Never cited.")}</w:footnote>',
        endnotes=f'<w:endnote w:id="2">{p("From May.")}</w:endnote>',
        data="<a:p><a:r><a:t>Plan</a:t></a:r></a:p>",
    )
    assert truth.floating == (
        "Not in storms.",
        "Dogs travel free.",
        "Framed one\nFramed two",
        "The old pier",
        "Plan",
        "From May.",
    )
    output = (
        "Dogs travel free.\nThe old pier\nBoats sail daily1\nFares risei\nPlan\nFramed one\n"
        "Framed two\ni From May.\n1 Not in storms."
    )
    assert errors(truth, output) == 0
    assert errors(truth, output.replace("Dogs travel free.", "")) >= len("Dogs travel free.")


def test_notes_are_numbered_as_their_section_says(read):
    letters = val("numFmt", "upperLetter") + val("numRestart", "eachSect")
    settings = f"<w:footnotePr>{letters}</w:footnotePr>"
    cited = [run(f'<w:footnoteReference w:id="{number}"/>') for number in range(3)]
    notes = "".join(f'<w:footnote w:id="{number}">{p("Note")}</w:footnote>' for number in range(3))
    body = p("a", *cited[:2], properties=section()) + p("b", cited[2]) + section(settings)
    assert optional(read(body, footnotes=notes), "note-mark") == {"1": 2, "2": 2, "A": 2}


def test_lists_count_restart_and_continue(read):
    levels = (
        level(0, "%1.", "upperRoman")
        + level(1, "%1.%2", more="<w:isLgl/>")
        + level(2, "(%3)", "lowerLetter")
    )
    restart = f'<w:lvlOverride w:ilvl="0">{val("startOverride", 7)}</w:lvlOverride>'
    lists = numbering(levels) + f'<w:num w:numId="2">{val("abstractNumId", 1)}{restart}</w:num>'
    deleted = p(properties=in_list() + "<w:rPr><w:del/></w:rPr>")
    body = "".join(item("x", 1, depth) for depth in (0, 1, 2, 2, 1, 2)) + deleted
    body += p("x", properties=val("pStyle", "L")) + item("x", 2) + item("x", 2) + item("x", 0)
    truth = read(body, numbering=lists, styles=style("L", "l", f"<w:pPr>{in_list()}</w:pPr>"))
    assert optional(truth, "list-number") == {
        "I.": 1,
        "1.1": 1,
        "(a)": 2,
        "(b)": 1,
        "1.2": 1,
        "II.": 1,
        "VII.": 1,
        "VIII.": 1,
    }


@pytest.mark.parametrize(
    ("name", "number", "text"),
    [
        ("lowerLetter", 28, "bb"),
        ("upperRoman", 1994, "MCMXCIV"),
        ("decimalZero", 7, "07"),
        ("ordinal", 112, "112th"),
        ("ordinal", 22, "22nd"),
        ("cardinalText", 3, "Three"),
        ("chineseCounting", 12, "十二"),
        ("chineseCountingThousand", 110, "一百一十"),
        ("japaneseCounting", 105, "百五"),
        ("koreanCounting", 21, "이십일"),
        ("ganada", 15, "가"),
        ("decimalEnclosedCircle", 3, "③"),
        ("decimalEnclosedCircle", 21, "21"),
        ("aiueoFullWidth", 6, "カ"),
        ("decimalFullWidth", 10, "１０"),
        ("arabicAbjad", 3, "ج"),
        ("hebrew1", 15, "טו"),
        ("chicago", 6, "††"),
        ("001, 002, 003, ...", 12, "012"),
        ("lowerLetter", 999_999_999, "999999999"),
        ("unheardOf", 4, "4"),
    ],
)
def test_number_formats(name, number, text):
    assert format_number(number, name) == text


@pytest.mark.parametrize(
    ("output", "cost"),
    [
        ("Moor at berth 1.\nRope\nOars\nPay", 0),
        ("1. Moor at berth 1.\n\uf0b7 Rope\no Oars\n2. Pay", 0),
        ("1.\n•\no\n2.\nMoor at berth 1.\nRope\nOars\nPay", 0),
        ("1. Moor at berth 1.\nRope\nOars\n7. Pay", 3),
        ("Mooor at berth 1.\nRope\nOars\nPay", 1),
        ("Moor at berth 12.\nRope\nOars\nPay", 1),
    ],
)
def test_markers_are_optional_and_hide_no_error(read, output, cost):
    symbol = '<w:rPr><w:rFonts w:ascii="Symbol"/></w:rPr>'
    levels = level(0, "%1.") + level(1, "\uf0b7", "bullet", symbol) + level(2, "o", "bullet")
    body = item("Moor at berth 1.") + item("Rope", 1, 1) + item("Oars", 1, 2) + item("Pay")
    assert errors(read(body, numbering=numbering(levels)), output) == cost


def test_heads_and_feet_are_free_as_often_as_the_pages_allow(read):
    truth = read(
        p("Tides are high.")
        + section(
            "<w:titlePg/>", header1="first", header2="default", header3="even", footer1="default"
        ),
        header1=p("Cover"),
        header2=p("Harbour Report", TAB, field("PAGE", "9")),
        header3=p("Unused"),
        footer1=p("Page ", field("PAGE", "9"), " of ", field("NUMPAGES")),
    )
    output = "Cover\nTides are high.\fHarbour Report 2\nPage 2 of 3\f3\nHarbour Report\nPage 3 of 3"
    assert errors(truth, output) == errors(truth, truth.text) == 0
    for extra in ("Cover", "Unused", "Harbour Report", "Page 4 of 3", "77"):
        assert errors(truth, f"{output}\n{extra}") == len(extra) + 1


def test_sections_inherit_feet_and_number_their_pages(read):
    body = p("Preface", properties=section('<w:pgNumType w:fmt="lowerRoman"/>', footer1="default"))
    body += p("Tides") + section('<w:pgNumType w:start="11"/>')
    truth = read(body, footer1=p("- ", field("PAGE"), " -"))
    assert errors(truth, "Preface\n- i -\fTides\n- 11 -\f-12-") == 0


def test_a_head_may_quote_any_heading(read):
    body = "".join(p(text, properties=val("pStyle", "H")) for text in ("Boats", "Fares"))
    truth = read(
        body + section(header1="default"),
        styles=style("H", "heading 1"),
        header1=p("Guide: ", field('STYLEREF "Überschrift 1"', "Boats")),
    )
    assert errors(truth, "Guide: Boats\nBoats\fGuide: Fares\nFares") == 0


def test_a_table_of_contents_is_optional_and_may_be_stale(read):
    contents = p(
        BEGIN,
        instruction('TOC \\o "1-2"'),
        SEPARATE,
        "1",
        TAB,
        "Boats",
        TAB,
        field("PAGEREF a", "2"),
    )
    body = contents + p(END) + p("Boats", properties=val("pStyle", "H")) + p("They sail daily.")
    body += p("Fares", properties=val("pStyle", "H")) + p("They rise.")
    truth = read(body, styles=style("H", "heading 1"))
    assert truth.text == "Boats\nThey sail daily.\nFares\nThey rise.\n"
    for printed in ("", "1 Boats ....... 2\n", "1\nBoats\n2\n", "1 Boats.....14\nFares.....15\n"):
        assert errors(truth, printed + truth.text) == 0
    assert errors(truth, "Fares ..... 2\nBoats\nThey sail daily.\nThey rise.") >= len("Fares")


@pytest.mark.parametrize(
    ("body", "parts", "printed"),
    [
        (
            p("Sent ", field('DATE \\@ "d MMMM yyyy"', "1 May 2020"), " by post"),
            {},
            "Sent 24 January 2027 by post",
        ),
        (p("Sent ", field("DATE", "5/1/2020"), "."), {}, "Sent 12/24/2027."),
        (p("Berth 4 is on page ", field("PAGEREF a", "2"), "."), {}, "Berth 4 is on page 13."),
        (
            p("We have 2 boats") + p("and 1 pier") + section('<w:lnNumType w:countBy="1"/>'),
            {},
            "1 We have 2 boats\nand 1 pier 2",
        ),
        (p(run('<w:sym w:font="Wingdings" w:char="F0FC"/>'), " Paid"), {}, "\uf0fc Paid"),
        (
            p(
                run(
                    f"<w:ruby><w:rt>{run('とうだい')}</w:rt><w:rubyBase>{run('灯台')}</w:rubyBase></w:ruby>"
                ),
                "へ",
            ),
            {},
            "とうだい\n灯台へ",
        ),
        (p(field("EQ \\* jc2 \\o\\ad(\\s\\up 9(みなと),港)"), "へ"), {}, "港みなとへ"),
        (
            p("Tides"),
            {"comments": f"<w:comment>{p('Is this so?')}</w:comment>"},
            "Tides\nIs this\nso?",
        ),
        (
            p("Sales", run('<w:drawing><c:chart r:id="chart"/></w:drawing>')),
            {"chart": "<c:strCache><c:v>May</c:v></c:strCache><c:valAx/>"},
            "Sales\n0\n50\nMay",
        ),
        (p("使用PDF文件3次"), {}, "使用 PDF 文件 3 次"),
        (p("面積は5m", run("2", SUPERSCRIPT), "です"), {}, "面積は 5m² です"),
    ],
)
def test_what_word_generates_is_free_to_appear_or_not(read, body, parts, printed):
    truth = read(body, **parts)
    assert errors(truth, printed) == errors(truth, truth.text.replace("\u2005", "")) == 0


@pytest.mark.parametrize("title", ["Dredging", "Nets etc."])
def test_a_leader_in_a_table_of_contents_is_free_whatever_the_title_ends_in(read, title):
    truth = read(p(field("TOC", title)) + p(title) + p("We start in spring.") + p("It is late."))
    for leader in ("......", " ...... ", " "):
        assert errors(truth, f"{title}{leader}2\n{truth.text}") == 0


def test_a_reference_to_a_page_excuses_only_one_number(read):
    truth = read(p("The fee on page ", field("PAGEREF a", "3"), " is 80 pounds."))
    assert errors(truth, "The fee on page 3 is 90 80 pounds.") == len("90 ")


@pytest.mark.parametrize(
    "output", ["Pay\n40 pounds for 2\nweeks", "1 Pay 40\n2 pounds for\n3 2 weeks"]
)
def test_a_number_that_wraps_to_the_edge_of_a_line_is_no_line_number(read, output):
    truth = read(p("Pay 40 pounds for 2 weeks") + section('<w:lnNumType w:countBy="1"/>'))
    assert errors(truth, output) == 0


def test_a_date_is_not_confused_with_numbered_headings(read):
    body = item("Part 1") + p("Sent ", field('DATE \\@ "d MMMM yyyy"'), " by post") + item("Part 2")
    truth = read(body, numbering=numbering(level(0, "%1")))
    assert errors(truth, "1 Part 1\nSent 4 May 2027 by post\n2 Part 2") == 0


@pytest.mark.parametrize("marker", ["أ.", ".ا", "1."])
def test_a_right_to_left_marker_is_free_in_either_order(read, marker):
    body = p("نص", properties=in_list() + "<w:bidi/>")
    assert (
        errors(read(body, numbering=numbering(level(0, "%1.", "arabicAbjad"))), f"{marker} نص") == 0
    )


def test_a_number_and_a_date_in_a_cell_leave_it_right(read):
    body = table(row("Task", "Due"), row(item("Tar"), p("By ", field("DATE", "5/1/2020"))))
    truth = read(body, numbering=numbering(level(0, "%1)")))
    assert pdfgauge.score(truth, "Task\tDue\n1) Tar\tBy 1/4/2027").teds == 1
    assert pdfgauge.score(truth, "Task\tDue\n2) Tar\tBy 1/4/2027").teds < 1


def test_no_gap_is_forgiven_where_word_sets_none(read):
    truth = read(p("使用PDF", properties=val("autoSpaceDE", 0)))
    assert errors(truth, "使用 PDF") == 1


def test_a_strict_file_with_other_part_names_reads_the_same(tmp_path):
    files = members(item("Rope"), numbering=numbering(level(0, "%1)")))
    strict = {
        name.replace("document", "Main"): content.replace(
            NAMESPACES["w"], "http://purl.oclc.org/ooxml/wordprocessingml/main"
        )
        .replace(NAMESPACES["r"], "http://purl.oclc.org/ooxml/officeDocument/relationships")
        .replace('Target="word/document', 'Target="/word/main')
        for name, content in files.items()
    }
    truth = word_truth(write(tmp_path / "a.docx", strict), None)
    assert (truth.text, optional(truth, "list-number")) == ("Rope\n", {"1)": 1})


def test_a_corpus_takes_a_word_file_beside_its_pdf(read, tmp_path):
    truth = read(p("Tides"))
    assert [document.truth for document in load_corpus(tmp_path).documents] == [truth]


GOOD = members(p("Tides"))
ENTITY = '<!DOCTYPE d [<!ENTITY e "text">]>'


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"Tides", "not a Word file"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "encrypted, or in the old .doc format"),
        (b"PK\3\4" + bytes(60), "cut off"),
        ({"a.txt": "Tides"}, "not a Word document"),
        ({"_rels/.rels": GOOD["_rels/.rels"]}, "is missing"),
        (GOOD | {"word/document.xml": "<a>"}, "cannot be read as XML"),
        (GOOD | {"word/document.xml": ENTITY + GOOD["word/document.xml"]}, "entities"),
        (members(" " * 2_000_000), "over 500 times its size"),
        (members("<w:ins>" * 300 + "</w:ins>" * 300), "nested over"),
        (members(p()), "has no text"),
        (members(p("a", BEGIN) + p("lost")), "a field never ends"),
        (members(p("a") + "<w:altChunk/>"), "open it in Word"),
        (members(table(row(*"a" * 1001), *[row("a")] * 1000)), "rows times columns"),
    ],
)
def test_a_bad_file_gets_one_line_with_its_cause(tmp_path, content, cause):
    path = tmp_path / "a.docx"
    path.write_bytes(content) if isinstance(content, bytes) else write(path, content)
    with pytest.raises(InputError, match=cause) as raised:
        word_truth(path, None)
    assert str(raised.value).startswith(f"{path}: ")
    assert "\n" not in str(raised.value)


def test_a_part_is_refused_by_its_declared_size_method_or_checksum(tmp_path):
    path = write(tmp_path / "a.docx", GOOD, ZIP_STORED)
    whole = path.read_bytes()
    path.write_bytes(whole.replace(b"Tides", b"Tidez"))
    with pytest.raises(InputError, match="damaged"):
        word_truth(path, None)
    # The size stands 24 bytes into the first entry of the central directory.
    place = whole.index(b"PK\1\2") + 24
    size = (safe_xml.MAX_BYTES + 1).to_bytes(4, "little")
    path.write_bytes(whole[:place] + size + whole[place + 4 :])
    with pytest.raises(InputError, match="over the limit"):
        word_truth(path, None)
    with pytest.raises(InputError, match="compressed in a way"):
        word_truth(write(path, GOOD, ZIP_BZIP2), None)


def test_tables_nested_as_deep_as_xml_allows_are_read(read):
    body = p("Deep")
    for _ in range(80):
        body = table(row(body))
    assert read(body).text == "Deep\n"
