"""Characters and styles, from PDFs whose fonts each test makes itself."""

import random
from io import BytesIO

import pikepdf
import pytest
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.fontBuilder import FontBuilder
from fontTools.ttLib.tables._g_l_y_f import Glyph
from pikepdf import Dictionary, Name
from playa.fontmetrics import FONT_METRICS

import pdfgauge
from pdfgauge.extractor.page_content import Style
from pdfgauge.extractor.sources.cmaps import EmbeddedCMap
from pdfgauge.extractor.sources.font_programs import FontProgram
from pdfgauge.extractor.sources.font_styles import font_style


def text_in(make_font, shown):
    """Return the text of a page that shows one string, given in hex."""
    with pikepdf.new() as pdf:
        page = pdf.add_blank_page()
        page.Resources = Dictionary(Font=Dictionary(F=pdf.make_indirect(make_font(pdf))))
        page.Contents = pdf.make_stream(f"BT /F 10 Tf 50 500 Td <{shown}> Tj ET".encode())
        pdf.save(file := BytesIO())
    return pdfgauge.extract(file.getvalue(), ocr="never").text.strip()


def simple(name="Serif", subtype="Type1", names=None, to_unicode=None):
    def make(pdf):
        font = Dictionary(Type=Name.Font, Subtype=Name(f"/{subtype}"), BaseFont=Name(f"/{name}"))
        if names:
            font.Encoding = Dictionary(Differences=pikepdf.Object.parse(f"[{names}]".encode()))
        if to_unicode:
            font.ToUnicode = pdf.make_stream(f"beginbfchar {to_unicode} endbfchar".encode())
        return font

    return make


def composite(mapped=None, program=None, widths=None, encoding=None):
    def make(pdf):
        descendant = Dictionary(Subtype=Name.CIDFontType2, BaseFont=Name.Sans, DW=500)
        pairs = (widths or {}).items()
        descendant.W = [
            entry
            for cid, width in pairs
            for entry in (cid, pdf.make_indirect(pikepdf.Array([width])))
        ]
        if program:
            descendant.FontDescriptor = Dictionary(FontFile2=pdf.make_stream(program))
        font = Dictionary(Type=Name.Font, Subtype=Name.Type0, DescendantFonts=[descendant])
        font.Encoding = pdf.make_stream(encoding) if encoding else Name("/Identity-H")
        if mapped:
            entries = "".join(
                f"<{code:04x}> <{text.encode('utf-16-be').hex()}>\n"
                for code, text in mapped.items()
            )
            font.ToUnicode = pdf.make_stream(f"beginbfchar\n{entries}endbfchar".encode())
        return font

    return make


def program_of(names, characters, features="", *, keeps_names=False):
    """Return a TrueType font whose glyphs, from 1 on, have these names."""
    order = [".notdef", *names.split()]
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(order)
    builder.setupCharacterMap({ord(text): name for text, name in characters.items()})
    builder.setupGlyf({name: Glyph() for name in order})
    builder.setupHorizontalMetrics(dict.fromkeys(order, (500, 0)))
    builder.setupHorizontalHeader()
    builder.setupPost(keepGlyphNames=keeps_names)
    addOpenTypeFeaturesFromString(builder.font, features)
    builder.save(file := BytesIO())
    return file.getvalue()


def codes(*numbers):
    return "".join(f"{number:04x}" for number in numbers)


ARABIC = program_of(
    "beh lam alef beh.i beh.f lam.i lam.m alef.f lamalef",
    {"ب": "beh", "ل": "lam", "ا": "alef"},
    """
    feature init { sub beh by beh.i; sub lam by lam.i; } init;
    feature medi { lookup M useExtension { sub lam by lam.m; } M; } medi;
    feature fina { sub beh by beh.f; sub alef by alef.f; } fina;
    feature rlig { sub lam.m alef.f by lamalef; } rlig;
    """,
)


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        ("beginbfrange <01> <03> <00FE> endbfrange", ["þ", "ÿ", "Ā"]),
        ("beginbfrange <01> <02> <FFFF> <03> <03> <0041> endbfrange", ["\uffff", "\0", "A"]),
        ("beginbfrange<0001><0003>[<0041><0066 0069>]endbfrange", ["A", "fi", None]),
        ("beginbfchar <01> <41> % <02> <42>\n<03> <D83DDE00> endbfchar", ["A", None, "😀"]),
        ("beginbfrange <00> <FFFFFFFF> <0040> <02> <02> <0078> endbfrange", ["A", "x", "C"]),
        ("beginbfchar <01> <0041> <02> <00", ["A", None, None]),
    ],
)
def test_a_faulty_entry_of_a_map_costs_only_itself(entries, expected):
    cmap = EmbeddedCMap(entries.encode())
    assert [cmap.text(code) for code in (1, 2, 3)] == expected


@pytest.mark.parametrize(
    ("font", "shown", "expected"),
    [
        (simple("Symbol"), "61b3e2", "α≥®"),
        (simple("SymbolMT", "TrueType", to_unicode="<01> <F062>"), "01", "β"),
        (simple("Wingdings-Regular", "TrueType"), "fcfe", "✓☑"),
        (simple("Wingdings", "TrueType", to_unicode="<01> <00FC>"), "01", "✓"),
        (simple("ZapfDingbats"), "34ac", "✔①"),
        (simple(names="1 /Asmall /oneoldstyle /summationdisplay /H9262"), "01020304", "a1∑μ"),
        (simple(names="1 /uniZZZZ /u1234G 65 /a65"), "410102", "A��"),
        (simple(names="1 /f_f_i", to_unicode="<01> <0066>"), "6f016365", "office"),
        (simple(subtype="Type3", names="12 /a12 110 /a110 101 /x65"), "0c6e65", "fine"),
    ],
)
def test_the_characters_of_a_simple_font(font, shown, expected):
    assert text_in(font, shown) == expected


def test_an_embedded_encoding_may_mix_the_lengths_of_codes():
    encoding = b"""begincodespacerange <00> <7F> <8000> <FFFF> endcodespacerange
    begincidrange <41> <42> 1 <8001> <8001> 3 endcidrange"""
    font = composite(
        program=program_of("A B sun", {"A": "A", "B": "B", "日": "sun"}), encoding=encoding
    )
    assert text_in(font, "41800142") == "A日B"


def test_glyph_names_stand_in_for_a_missing_map():
    program = program_of("eacute t_t uni0416", {}, keeps_names=True)
    assert text_in(composite(program=program), codes(1, 2, 3)) == "éttЖ"


def test_the_usual_order_of_glyphs_is_assumed_only_if_the_widths_show_it():
    text = "Waltz, bad nymph, for quick jigs vex"
    widths = {ord(letter) - 29: FONT_METRICS["Times-Roman"][1][letter] for letter in text}
    shown = codes(*(ord(letter) - 29 for letter in text))
    assert text_in(composite(widths=widths), shown) == text
    shuffled = dict(zip(widths, reversed(widths.values()), strict=True))
    assert set(text_in(composite(widths=shuffled), shown)) == {"�"}


@pytest.mark.parametrize(("width", "expected"), [(600, "ufi"), (620, "uü")])
def test_a_truncated_ligature_is_known_by_its_width(width, expected):
    font = composite({1: "u", 2: "ü", 3: "f", 4: "i"}, widths={1: 620, 2: width, 3: 340, 4: 260})
    assert text_in(font, codes(1, 2)) == expected


def test_the_font_program_corrects_the_map_of_shaped_glyphs():
    assert text_in(composite({4: "ل", 9: "ال"}, ARABIC), codes(9, 4)) == "بلا"


def test_a_final_form_inside_a_word_shows_a_non_joiner():
    font = composite({3: "ا", 4: "ب", 5: "ب", 6: "ل"}, ARABIC)
    assert text_in(font, codes(5, 4, 5, 6)) == "لب\u200cبب"


def test_a_glyph_that_is_part_of_a_letter_keeps_its_map():
    features = "feature ccmp { sub beh by bare dot; } ccmp;"
    program = program_of("beh bare dot", {"ب": "beh", "ٮ": "bare"}, features)
    assert text_in(composite({2: "ب"}, program), codes(2)) == "ب"


def test_indic_syllables_come_in_the_order_of_typing():
    program = program_of(
        "ka ra sa tha virama i reph sa.half",
        {"क": "ka", "र": "ra", "स": "sa", "थ": "tha", "्": "virama", "ि": "i"},
        """feature rphf { sub ra virama by reph; } rphf;
        feature half { sub sa virama by sa.half; } half;""",
    )
    font = composite({6: "स", 4: "ि", 7: "क"}, program, widths={7: 0})
    assert text_in(font, codes(6, 8, 4, 6, 1, 7, 2)) == "स्थिर्किर"


def test_a_damaged_font_program_raises_nothing():
    generator = random.Random(19)
    found = 0
    for _ in range(300):
        data = bytearray(
            ARABIC[: generator.choice([len(ARABIC), generator.randrange(len(ARABIC))])]
        )
        for _ in range(min(4, len(data))):
            data[generator.randrange(len(data))] = generator.randrange(256)
        program = FontProgram(bytes(data))
        found += program.readings(9) == ["لا"] and program.ends_joining(5)
    assert 0 < found < 300


@pytest.mark.parametrize(
    ("name", "flags", "weight", "widths", "expected"),
    [
        ("NimbusRomNo9L-MediItal", 0, 0, [], Style.BOLD | Style.ITALIC),
        ("AdvOT863180fb.B", 0, 0, [], Style.BOLD),
        ("HiraKakuPro-W6", 0, 0, [], Style.BOLD),
        ("Roboto-Medium", 0, 500, [], Style.PLAIN),
        ("MonotypeCorsiva", 0, 0, [556] * 10, Style.PLAIN),
        ("F1", 64, 700, [], Style.BOLD | Style.ITALIC),
        ("F2", 0, 0, [600] * 40 + [0], Style.MONOSPACED),
    ],
)
def test_styles(name, flags, weight, widths, expected):
    assert font_style(name, flags, weight, 0, widths) == expected
