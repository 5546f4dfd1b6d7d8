"""What each block is, in small PDFs whose pages are lists of lines."""

import random
from io import BytesIO

import pikepdf
import pytest
from pikepdf import Array, Dictionary, Name

import pdfgauge
from pdfgauge.extractor.layout.markers import CAPTION, SECTION_NUMBER, list_marker
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.extractor.roles.stage import with_roles
from pdfgauge.model.document import FURNITURE, Page

FONTS = {"R": "Helvetica", "B": "Helvetica-Bold", "I": "Helvetica-Oblique", "M": "Courier"}
FULL = "the boats that lie in the harbour all winter are painted again before the"
PROSE = [FULL.capitalize(), FULL, "season opens."]
SPACE = ""


def line(text, font="R", size=10, indent=0, y=None):
    return text, font, size, indent, y


def content(lines):
    """Return a page's operators. A line is a text, a `line`, or bytes of operators."""
    operators, top = [], 100
    for item in lines:
        if isinstance(item, bytes):
            operators.append(item.decode().replace("{y}", str(800 - top - 13)))
            continue
        text, font, size, indent, y = line(item) if isinstance(item, str) else item
        top = y or top + 1.3 * size
        codes = text.encode("cp1252").hex()
        operators.append(f"BT /{font} {size} Tf {60 + indent} {800 - top} Td <{codes}> Tj ET")
    return "\n".join(operators).encode()


def read(*pages, change=lambda pdf: None):
    keys = {"Type": Name.Font, "Subtype": Name.Type1, "Encoding": Name.WinAnsiEncoding}
    fonts = {
        f"/{key}": Dictionary(BaseFont=Name(f"/{name}"), **keys) for key, name in FONTS.items()
    }
    with pikepdf.new() as pdf:
        for lines in pages:
            page = pdf.add_blank_page(page_size=(600, 800))
            page.Resources, page.Contents = Dictionary(Font=fonts), pdf.make_stream(content(lines))
        change(pdf)
        pdf.save(file := BytesIO())
    return pdfgauge.extract(file.getvalue(), ocr="never")


def section(*heading):
    return [SPACE, line(*heading), *PROSE]


def outline(document):
    return [(block.level, block.text) for block in document.blocks if block.role == "heading"]


def texts(document, *roles):
    return [block.text for block in document.blocks if block.role in roles]


def test_size_weight_and_italics_give_levels_across_pages():
    document = read(
        [line("Harbour report", "R", 22), *section("Boats", "B", 14), *section("Hulls", "B")],
        [*section("Oak hulls", "I"), *section("Steel hulls", "I"), *section("Quays", "B", 14)],
    )
    assert [level for level, _ in outline(document)] == [1, 2, 3, 4, 4, 2]


def test_numbers_give_levels_to_headings_that_look_alike():
    titles = ["1 Boats", "1.1 Hulls", "1.1.1 Oak", "2 Quays", "References"]
    document = read([item for title in titles for item in section(title, "B")])
    assert outline(document) == list(zip([1, 2, 3, 1, 1], titles, strict=True))


def test_a_level_holds_beyond_the_pages_that_are_looked_ahead():
    count = 2 * ExtractorParams().heading_reach
    pages = [[*PROSE, *section(f"Boat {'x' * number}", "B", 14)] for number in range(count)]
    levels = [level for level, _ in outline(read(*pages, [*PROSE, *section("Annex", "B", 20)]))]
    assert levels == [1] * (count + 1)


def test_a_title_that_is_broken_by_hand_is_one_heading():
    document = read([line("The boats", "B", 20), line("of the north", "B", 20), SPACE, *PROSE])
    assert outline(document) == [(1, "The boats of the north")]


@pytest.mark.parametrize(
    "other",
    [
        line("You will need:", "B"),
        line("Never leave a boat untied.", "B"),
        line("“A boat is a hole in the water to pour money into”", "B", 15),
        line("Boats . . . . . . . . . . . 7", "B", 14),
        line("Tonnes", "B", 7),
        line("Source: Harbour office", "B"),
        line("48.5%", "B", 20),
    ],
)
def test_other_text_that_stands_out_is_no_heading(other):
    assert outline(read([*PROSE, SPACE, other, SPACE, *PROSE])) == []


def test_long_footnotes_do_not_make_headings_of_the_body():
    notes = [line("1 " + FULL, size=7, y=500), *[line(FULL, size=7)] * 12]
    document = read([*PROSE, SPACE, "A short line", SPACE, *PROSE, *notes])
    assert [block.role for block in document.blocks] == [*["paragraph"] * 3, "footnote"]


def test_bookmarks_give_levels_to_headings_that_look_alike():
    def add_bookmarks(pdf):
        with pdf.open_outline() as bookmarks:
            bookmarks.root.append(outer := pikepdf.OutlineItem("Boats", 0))
            outer.children.append(pikepdf.OutlineItem("Hulls", 0))

    document = read([*section("Boats", "B"), *section("Hulls", "B")], change=add_bookmarks)
    assert outline(document) == [(1, "Boats"), (2, "Hulls")]


def test_bookmarks_in_a_circle_are_read_once():
    def add_bookmarks(pdf):
        item = pdf.make_indirect(Dictionary(Title="Boats"))
        item.Next = item.First = item
        pdf.Root.Outlines = Dictionary(First=item)

    assert outline(read(section("Boats", "B"), change=add_bookmarks)) == [(1, "Boats")]


def test_tags_name_a_heading_that_is_set_like_the_body():
    def add_tags(pdf):
        root = pdf.make_indirect(Dictionary(Type=Name.StructTreeRoot))
        root.K = Array([pdf.make_indirect(Dictionary(S=Name.H1, P=root, K=0))])
        root.ParentTree = Dictionary(Nums=[0, root.K])
        pdf.Root.StructTreeRoot, pdf.pages[0].StructParents = root, 0

    document = read([b"/H1 <</MCID 0>> BDC", "Boats", b"EMC", *PROSE], change=add_tags)
    assert outline(document) == [(1, "Boats")]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Chapter IV The quays", "chapter"),
        ("第三章 港", "chapter"),
        ("一、港口", "chapter"),
        ("الفصل الأول", "chapter"),
        ("٢.١ الميناء", "decimal"),
        ("A.2 Tides", "decimal"),
        ("（二）船", "section"),
    ],
)
def test_sections_are_numbered_in_many_ways(text, kind):
    assert SECTION_NUMBER.match(text).lastgroup == kind


@pytest.mark.parametrize(
    ("lines", "counts"),
    [
        ([FULL, FULL + ".", line(FULL.capitalize(), indent=12), FULL], [2, 2]),
        ([FULL, line(FULL + ".", indent=15), FULL.capitalize(), line("ends.", indent=15)], [2, 2]),
        ([FULL, FULL + ".", FULL.capitalize(), FULL], [4]),
        (["Ann Ash", "2 Quay Street", "Hull", SPACE, *PROSE], [1, 1, 1, 3]),
        ([FULL, "12. May, when the boats go out."], [2]),
        ([*PROSE, SPACE, *[line(FULL[:40], indent=30)] * 4], [3, 4]),
    ],
    ids=["indent", "hanging", "full stop", "address", "wrapped number", "narrow quotation"],
)
def test_paragraphs_end_where_a_reader_sees_it(lines, counts):
    assert [len(block.lines) for block in read(lines).blocks] == counts


def test_list_items_keep_their_markers_and_are_nested_by_their_indents():
    items = ["1. Scrape the hull", line("• Start at the bow", indent=20), "2. Paint it"]
    document = read([*PROSE, *items, SPACE, "J. Ash wrote this."])
    found = [(block.marker, block.depth) for block in document.blocks if block.role == "list-item"]
    assert found == [("1.", 0), ("•", 1), ("2.", 0)]
    assert "• Start at the bow" in document.text
    assert "1. Scrape the hull\n   - Start at the bow\n2. Paint it" in document.markdown


def test_a_bullet_may_be_a_shape():
    square = b"62 {y} 3.2 3.2 re f"
    document = read([*PROSE, square, line("oak", indent=15), square, line("ash", indent=15)])
    assert texts(document, "list-item") == ["oak", "ash"]


@pytest.mark.parametrize(
    ("text", "marker"),
    [("(iv) oak", "(iv)"), ("①港", "①"), ("أ) قارب", "أ)"), ("3.5 tonnes", ""), ("-4 °C", "")],
)
def test_markers(text, marker):
    assert list_marker(text) == marker


@pytest.mark.parametrize(
    ("text", "is_caption"),
    [
        ("Figure 2.1: Tides", True),
        ("Table IV Boats", True),
        ("TABLE. Boats", True),
        ("図3 港の船", True),
        ("Table 2 shows the boats", False),
        ("Figure 2.1 shows the tides", False),
        ("表1に示す", False),
    ],
)
def test_a_caption_starts_with_a_label_that_is_no_subject(text, is_caption):
    assert bool(CAPTION.match(text)) == is_caption


def test_a_bold_caption_is_no_heading():
    document = read([*PROSE, *section("Table 1. Boats", "B")])
    assert texts(document, "caption") == ["Table 1. Boats"]


def test_code_keeps_its_lines_and_its_indentation():
    code = [line("def sail():", "M"), line("return 1", "M", indent=24), SPACE, line("sail()", "M")]
    assert texts(read([*PROSE, *code]), "code") == ["def sail():\n    return 1\n\nsail()"]


def test_a_typewritten_page_is_no_code():
    assert [block.role for block in read([line(text, "M") for text in PROSE]).blocks] == [
        "paragraph"
    ]


def test_a_paragraph_goes_on_over_a_footnote_and_a_page_with_its_broken_word():
    foot = [line("1 See the chart of the tides.", size=8, y=720), line("1", y=770)]
    document = read([FULL, FULL + " sea-", *foot], ["son opens.", line("2", y=770)])
    assert "the season opens.\n\n1 See the chart" in document.markdown
    assert document.pages[1].blocks[0].text == "son opens."


@pytest.mark.parametrize(
    ("end", "start", "continues"),
    [
        (FULL, ["Easter holidays begin."], True),
        (FULL + ".", PROSE, False),
        ("season", PROSE, False),
        (FULL, section("Quays", "B", 14), False),
    ],
)
def test_only_an_unfinished_paragraph_goes_on(end, start, continues):
    assert any(block.continues for block in read([FULL, end], start).blocks) == continues


def test_a_formula_keeps_its_place_in_its_sentence():
    document = read([FULL, FULL, line("d = v t", size=14, indent=90), "where v is the speed."])
    assert document.markdown.index("d = v t") < document.markdown.index("where")


def table(rows, top):
    return [
        line(cell, indent=120 * column, y=top + 16 * number)
        for number, row in enumerate(rows)
        for column, cell in enumerate(row)
    ]


HEAD = ["Boat", "Length", "Crew"]
ROWS = [["Ann", "12", "3"], ["Bee", "14", "4"], ["Cod", "19", "6"]]
MORE = [["Dab", "21.5", "17"], ["Eel", "25.0", "8"], ["Fay", "28.5", "11"]]


@pytest.mark.parametrize(
    ("top", "overleaf", "shapes"),
    [
        (680, [HEAD, *MORE], [(True, 1)]),
        (680, MORE, [(True, 0)]),
        (680, [["Quay", "Depth", "Berths"], *MORE], [(False, 0)]),
        (300, MORE, [(False, 0)]),
    ],
)
def test_a_table_goes_on_overleaf_with_or_without_its_head(top, overleaf, shapes):
    document = read(table([HEAD, *ROWS], top), table(overleaf, 100))
    assert [(block.continues, block.repeated_rows) for block in document.pages[1].blocks] == shapes


def with_heads(heads, size=9, body=PROSE):
    return read(*([line(head, size=size, y=40), line(SPACE, y=100), *body] for head in heads))


@pytest.mark.parametrize(
    "heads",
    [
        ["Ann Ash", "Harbour dues", "Ann Ash", "Harbour dues"],
        ["47698 Notices", "Rules 47699", "47700 Proposals"],
        ["Boats 11", "Boats 12", "Quays 13", "Tides 14"],
    ],
)
def test_running_heads_may_alternate_and_change_with_the_chapter(heads):
    assert texts(with_heads(heads), "running-head") == heads


def test_what_only_looks_like_furniture_is_kept():
    assert not texts(with_heads(["Exercise 1", "Exercise 2", "Exercise 3"], size=16), *FURNITURE)
    assert not texts(with_heads(["2024"]), *FURNITURE)
    assert not texts(read(*[["Dear member,", *PROSE]] * 3), *FURNITURE)


def test_a_header_that_the_pdf_marks_needs_no_second_page():
    head = [b"/Artifact <</Type /Pagination>> BDC", line("Harbour dues", y=40), b"EMC"]
    assert texts(read([*head, line(SPACE, y=100), *PROSE]), "running-head") == ["Harbour dues"]


def test_only_a_few_pages_are_held_back():
    pages = (Page(number) for number in range(1, 100))
    assert next(with_roles(pages, ExtractorParams())).number == 1
    assert next(pages).number < 15


@pytest.mark.parametrize("seed", range(10))
def test_any_lines_keep_their_letters_and_cut_blocks_come_in_pairs(seed):
    choice = random.Random(seed).choice
    words = [
        *PROSE,
        FULL + " sea-",
        "• oak",
        "1. Ash",
        "2.1 Elm",
        "7",
        "(a)",
        "Table 1",
        SPACE,
        "-",
    ]
    pages = [
        [line(choice(words), choice("RRRBIM"), choice([7, 10, 10, 10, 11.5])) for _ in range(25)]
        for _ in range(3)
    ]
    document = read(*pages)
    drawn = "".join(item[0] for lines in pages for item in lines)
    assert sorted(filter(str.isalnum, document.text)) == sorted(filter(str.isalnum, drawn))
    is_open = False
    for block in document.blocks:
        if block.continues or block.is_continued:
            assert block.continues == is_open
            is_open = block.is_continued
    assert not is_open


def test_short_entries_of_like_length_stay_apart():
    entries = ["Oak for the keel 1200", "Ash for the oars 85", "Elm for the piles 128"]
    assert texts(read(entries), "paragraph") == entries


def test_double_spaced_lines_in_the_margins_stay_in_their_paragraph():
    lines = [line(FULL, y=y) for y in range(60, 760, 23)]
    assert len(read(lines).blocks) == 1


def test_a_sentence_is_whole_though_other_text_of_its_size_is_set_tighter():
    loose = [line(PROSE[0], y=300), line(PROSE[2], y=320)]
    assert texts(read([*PROSE, *PROSE, *loose]), "paragraph")[-1] == f"{PROSE[0]} {PROSE[2]}"


def test_small_capitals_have_the_size_of_their_initials():
    def small_capitals(word):
        operators = f"BT /R 10 Tf 60 {{y}} Td ({word[0]}) Tj /R 8 Tf ({word[1:]}) Tj ET"
        return [SPACE, operators.encode(), SPACE, *PROSE]

    document = read([*PROSE, *small_capitals("HARBOURS"), *small_capitals("SHIPYARDS")])
    assert texts(document, "heading") == ["HARBOURS", "SHIPYARDS"]


def test_a_scans_line_of_a_misjudged_size_stays_in_its_place():
    picture = b"q 600 0 0 800 0 0 cm BI /W 40 /H 40 /BPC 8 /CS /G ID " + b"x" * 1600 + b" EI Q 3 Tr"
    lines = [*PROSE[:2], line("Spring comes, and with it the visitors, who fill the", size=12.5)]
    document = read([picture, *lines, *PROSE[1:]])
    assert document.markdown.index("Spring") < document.markdown.index("season opens")
