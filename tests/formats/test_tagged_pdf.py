import random

import pikepdf
import pytest
from bidi import get_display
from pikepdf import Dictionary, Name
from tagged import ADVANCE, UNMAPPED, TaggedPdf

import pdfgauge
from pdfgauge.corpus.documents import BUILT_IN
from pdfgauge.corpus.truth import Truth
from pdfgauge.corpus.truth_files import read_truth, write_truth
from pdfgauge.errors import InputError
from pdfgauge.formats.tagged_pdf.objects import UnusableTagsError
from pdfgauge.formats.tagged_pdf.reader import parse_tagged_pdf
from pdfgauge.scoring.scorer import score

SENTENCE = "The ferry leaves the harbour at nine and comes back at dusk."


@pytest.fixture
def pdf():
    return TaggedPdf(pages=2)


def truth_of(pdf, *children):
    return Truth.of(parse_tagged_pdf(pdf.save(*children)))


def optional(truth):
    return {part.text for part in truth.optional}


def cells(table):
    return [(c.text, c.row, c.column, c.row_span, c.column_span) for c in table.cells]


def test_the_tree_gives_the_order_and_the_roles(pdf):
    pdf.root.RoleMap = Dictionary(Chapter=Name.Top, Top=Name.H1, Loop=Name.Loop)
    second, first = pdf.text("Second.", 300, 700), pdf.text("First.", 50, 700)
    section = pdf.tag("Sect", pdf.tag("Sect", pdf.tag("H", pdf.text("Inner", 50, 600))))
    title = pdf.tag("Chapter", pdf.text("Fares", 50, 750))
    truth = truth_of(
        pdf, title, pdf.tag("P", first), pdf.tag("P", second), section, pdf.tag("Loop")
    )
    assert truth.text == "Fares\nFirst.\nSecond.\nInner\n"
    assert [(h.level, h.text) for h in truth.structure.headings] == [(1, "Fares"), (2, "Inner")]


def test_gaps_and_line_ends_are_spaces_but_touching_pieces_are_one_word(pdf):
    pieces = [pdf.text("har", 50, 700), pdf.tag("Link", pdf.text("bour", 65, 700))]
    pieces += [pdf.text("of", 88, 700), pdf.text("of", 88.3, 700), pdf.text("\ufb01ne boats")]
    assert truth_of(pdf, pdf.tag("P", *pieces)).text == "harbour of fine boats\n"


@pytest.mark.parametrize("name", [Name.Helvetica, Name.Unknown])
@pytest.mark.parametrize("rotation", [0, 90])
def test_a_simple_font_without_widths_is_read_on_any_page(pdf, name, rotation):
    pdf.pages[0].Rotate = rotation
    font = Dictionary(Subtype=Name.Type1, BaseFont=name, Encoding=Name.WinAnsiEncoding)
    pdf.resources.Font.S = font
    drawn = r"BT /S 10 Tf 12 TL 50 700 Td [(Co) 20 (ffee) -300 (at the)] TJ (caf\351) ' ET"
    assert truth_of(pdf, pdf.tag("P", pdf.mark(drawn))).text == "Coffee at the café\n"


def test_letter_spacing_is_not_a_space(pdf):
    heading = pdf.mark(pdf.show("HARBOUR DUES", state="2.5 Tc"))
    assert truth_of(pdf, pdf.tag("P", heading)).text == "HARBOUR DUES\n"


@pytest.mark.parametrize("hyphen", ["text", "artifact", "actual text"])
def test_either_reading_of_a_hyphen_at_the_end_of_a_line_is_right(pdf, hyphen):
    parts = [pdf.text("the har", 50, 700)]
    drawn = pdf.show("-", 50 + 7 * ADVANCE, 700)
    if hyphen == "artifact":
        pdf.draw(f"/Artifact BMC {drawn} EMC ")
    else:
        soft = f"/Span <</ActualText <feff00ad>>> BDC {drawn} EMC"
        parts.append(pdf.mark(drawn if hyphen == "text" else soft))
    truth = truth_of(pdf, pdf.tag("P", *parts, "bour"))
    assert truth.text == "the har-\nbour\n"


def test_a_hyphen_in_a_cell_has_both_readings_too(pdf):
    broken = pdf.tag("TD", pdf.text("tim-", 50, 686), "ber")
    row = pdf.tag("TR", broken, pdf.tag("TD", pdf.text("7", 150, 686)))
    truth = truth_of(pdf, pdf.tag("Table", pdf.row(700, "Goods", "Tons"), row))
    for word in ("timber", "tim-ber"):
        metrics = score(truth, f"Goods\tTons\n{word}\t7").metrics
        assert (metrics["cer"], metrics["cell_recall"], metrics["teds"]) == (0, 1, 1)


def test_actual_text_replaces_glyphs_and_alt_is_never_text(pdf):
    euro = pdf.mark(f"/Span <</ActualText (EUR)>> BDC {pdf.show('E', 50, 700)} EMC")
    word = pdf.tag("Span", pdf.text("Zuk-", 60, 700), "ker", ActualText="Zucker")
    comma = pdf.text(", bitte", 65, 686)
    picture = pdf.tag("Figure", pdf.mark("0 0 9 9 re f"), Alt="A boat")
    cut_out = pdf.tag("P", 7, ActualText="From a page that is gone")
    truth = truth_of(pdf, pdf.tag("P", euro, word, comma), picture, cut_out)
    assert truth.text == "EUR Zucker, bitte\n"


def test_labels_artifacts_and_ruby_are_optional(pdf):
    pdf.artifact("Harbour Report", 50, 780)
    pdf.artifact("12", 500, 780)
    labelled = pdf.tag("LI", pdf.tag("Lbl", "1."), pdf.tag("LBody", "Oak"))
    unlabelled = pdf.tag("LI", pdf.tag("LBody", "b) Ash"))
    term = pdf.tag("LI", pdf.tag("Lbl", "Berth"), pdf.tag("LBody", "A place"))
    ruby = pdf.tag("Ruby", pdf.tag("RB", "港"), pdf.tag("RT", "みなと"))
    truth = truth_of(pdf, pdf.tag("L", labelled, unlabelled, term), pdf.tag("P", ruby))
    assert truth.text == "Oak\nAsh\nBerth A place\n港\n"
    assert optional(truth) == {"Harbour Report", "12", "1.", "b)", "みなと"}


@pytest.mark.parametrize("role", ["Note", "FENote", "Aside", "Caption", "Figure", "Textbox"])
def test_a_floating_block_does_not_split_its_paragraph(pdf, role):
    pdf.root.RoleMap = Dictionary(Textbox=Name.Sect)
    start, end = pdf.text("The ferry leaves"), pdf.text("at nine.")
    box = pdf.tag(role, pdf.tag("P", pdf.text("Dogs go free.", 50, 100)))
    truth = truth_of(pdf, pdf.tag("P", start, box, end))
    assert truth.text == "The ferry leaves at nine.\nDogs go free.\n"
    assert truth.floating == ("Dogs go free.",)


def test_the_notes_in_one_frame_float_apart(pdf):
    body = pdf.tag("P", "The ferry leaves at nine.")
    notes = pdf.tag("Aside", pdf.tag("Note", "Not in May."), pdf.tag("Note", "Dogs go free."))
    assert truth_of(pdf, body, notes).floating == ("Not in May.", "Dogs go free.")


def test_a_block_that_is_tagged_a_page_early_floats(pdf):
    early = pdf.tag("P", pdf.text("Late.", page=1))
    truth = truth_of(pdf, pdf.tag("P", "One."), early, pdf.tag("P", "Two."), pdf.tag("P", "Three."))
    assert truth.floating == ("Late.",)


def test_marked_content_in_forms_is_told_from_that_of_the_page(pdf):
    on_page = pdf.text("Page.")
    form = pdf.form(f"/P <</MCID 1>> BDC {pdf.show('Form.')} EMC")
    whole = pdf.form(pdf.show("Whole."))
    references = [
        Dictionary(Type=Name.MCR, Stm=form, MCID=1),
        Dictionary(Type=Name.OBJR, Obj=whole),
    ]
    paragraphs = [pdf.tag("P", child) for child in (on_page, *references, on_page)]
    assert truth_of(pdf, *paragraphs).text == "Page.\nForm.\nWhole.\n"


def test_text_off_the_page_and_field_values_are_optional(pdf):
    field = pdf.pdf.make_indirect(Dictionary(Subtype=Name.Widget, V="Ada"))
    pdf.pages[0].Annots, pdf.pdf.Root.AcroForm = [field], Dictionary(Fields=[field])
    truth = truth_of(pdf, pdf.tag("P", "Name:", pdf.text("slug", 700, 700)))
    assert (truth.text, optional(truth)) == ("Name:\n", {"Ada", "slug"})


def test_a_layer_that_is_switched_off_is_optional(pdf):
    layer = pdf.pdf.make_indirect(Dictionary(Type=Name.OCG, Name="Draft"))
    pdf.pdf.Root.OCProperties = Dictionary(OCGs=[layer], D=Dictionary(OFF=[layer]))
    pdf.resources.Properties = Dictionary(Layer=layer)
    hidden = pdf.mark(f"/OC /Layer BDC {pdf.show('Draft')} EMC")
    truth = truth_of(pdf, pdf.tag("P", hidden, "Final"))
    assert (truth.text, optional(truth)) == ("Final\n", {"Draft"})


def test_spans_come_from_attributes_and_classes_and_survive_storage(pdf, tmp_path):
    pdf.root.ClassMap = Dictionary(Tall=Dictionary(O=Name.Table, RowSpan=2))
    wide = {"A": [Dictionary(O=Name.Table, ColSpan=2), 0]}
    foot = pdf.tag("TFoot", pdf.row(660, ("Sum", wide), None, "9"))
    body = [pdf.row(700, ("Oak", {"C": Name.Tall}), "a", "4"), pdf.row(680, None, "b", "5")]
    table = pdf.tag("Table", pdf.tag("Caption", "Stock"), foot, pdf.tag("TBody", *body))
    truth = truth_of(pdf, table)
    assert truth.text == "Oak\ta\t4\nb\t5\nSum\t9\nStock\n"
    assert {("Oak", 0, 0, 2, 1), ("b", 1, 1, 1, 1), ("Sum", 2, 0, 1, 2)} < set(
        cells(truth.structure.tables[0])
    )
    write_truth(tmp_path / "a.txt", truth, {})
    assert read_truth(tmp_path / "a.txt")[0] == truth


def test_a_short_row_takes_its_columns_from_the_page(pdf):
    rows = [pdf.row(700, "Wood", "Kind", "Tons"), pdf.row(680, "Sum", None, "9")]
    [table] = truth_of(pdf, pdf.tag("Table", *rows)).structure.tables
    assert cells(table)[3:] == [("Sum", 1, 0, 1, 2), ("9", 1, 2, 1, 1)]


@pytest.mark.parametrize("is_split", [False, True])
def test_a_table_over_two_pages_is_one_table_with_one_head(pdf, is_split):
    first = [pdf.row(100, "Wood", "Tons"), pdf.row(80, "Oak", "7")]
    rest = [pdf.row(700, "Wood", "Tons", page=1), pdf.row(680, "Ash", "4", page=1)]
    parts = [first, rest] if is_split else [first + rest]
    truth = truth_of(pdf, *(pdf.tag("Table", *rows) for rows in parts))
    assert truth.text == "Wood\tTons\nOak\t7\nAsh\t4\n"
    assert len(truth.structure.tables) == 1


def test_a_table_of_one_row_is_layout(pdf):
    truth = truth_of(pdf, pdf.tag("Table", pdf.row(700, "Left.", "Right.")))
    assert (truth.text, truth.structure.tables) == ("Left.\nRight.\n", ())


@pytest.mark.parametrize(
    "text",
    [
        "המחיר עלה ב-12.5% בשנת 2024, לפי הדוח.",
        "התוכנה Open Office 4 (גרסה חדשה) מותקנת.",
        "ارتفعت النسبة إلى 45% في 2024-03-15 (تقريبا).",
        "يعمل الخادم بنظام Linux (x86) منذ ٢٠١٩ في المدينة.",
        "The sign says שלום לכם at the gate.",
    ],
)
@pytest.mark.parametrize("is_by_shape", [False, True])
def test_right_to_left_text_is_in_logical_order(pdf, text, is_by_shape):
    shown = get_display(text)
    if is_by_shape and "x86" not in text:
        shown = shown.translate(str.maketrans("()", ")("))
    assert truth_of(pdf, pdf.tag("P", shown)).text == text + "\n"


def test_upright_glyphs_in_a_column_are_one_line(pdf):
    glyphs = [pdf.show(glyph, 500, 700 - 10 * place) for place, glyph in enumerate("港の朝市")]
    assert truth_of(pdf, pdf.tag("P", pdf.mark("".join(glyphs)))).text == "港の朝市\n"


def test_a_rare_unmapped_glyph_is_not_in_the_truth(pdf):
    paragraphs = [pdf.tag("P", SENTENCE) for _ in range(6)]
    assert truth_of(pdf, *paragraphs, pdf.tag("P", f"Fin{UNMAPPED}")).text.endswith("\nFin\n")


def _untagged(pdf):
    pdf.draw(pdf.show(SENTENCE))
    return [pdf.tag("P", "Fares")]


def _untagged_numbers(pdf):
    pdf.draw("".join(pdf.show(str(number)) for number in range(1000, 1010)))
    return [pdf.tag("P", SENTENCE)]


def _artifacts(pdf):
    for word in ("Oak", "Ash", "Elm", "Fir", "Yew"):
        pdf.artifact(f"{word}: {SENTENCE}")
    return [pdf.tag("P", "Fares")]


def _shuffled(pdf):
    paragraphs = [pdf.tag("P", SENTENCE) for _ in range(20)]
    random.Random(1).shuffle(paragraphs)
    return paragraphs


def _one_paragraph(pdf):
    lines = [pdf.text(SENTENCE, 50, 700 - 14 * line - 20 * (line // 3)) for line in range(9)]
    return [pdf.tag("P", *lines)]


def _words(pdf):
    return [pdf.tag("P", pdf.text("word", 50 + 25 * place, 700)) for place in range(9)]


def _cyclic(pdf):
    section = pdf.tag("Sect", SENTENCE)
    section.K.append(section)
    return [section]


def _deep(pdf):
    element = pdf.tag("P", SENTENCE)
    for _ in range(200):
        element = pdf.tag("Div", element)
    return [element]


def _recursive_form(pdf):
    pdf.form("/X0 Do")
    return [pdf.tag("P", SENTENCE)]


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda pdf: [pdf.tag("P"), pdf.tag("P")], "hold no text"),
        (_untagged, "miss 91% of its text"),
        (_untagged_numbers, "miss 45% of its text"),
        (_artifacts, "marked as artifacts"),
        (lambda pdf: [pdf.tag("Figure", *[SENTENCE] * 6)], "in figures"),
        (lambda pdf: [pdf.tag("H1", SENTENCE) for _ in range(6)], "in headings"),
        (_one_paragraph, "each hold several"),
        (lambda pdf: [pdf.tag("P", SENTENCE[4:-6]) for _ in range(6)], "each line or word"),
        (_words, "each line or word"),
        (_shuffled, "jumps about"),
        (_cyclic, "contains itself"),
        (_deep, "nested over"),
        (_recursive_form, "draws itself"),
        (lambda pdf: [pdf.tag("P", SENTENCE + UNMAPPED * 3)], "no character"),
        (lambda pdf: [pdf.tag("P", pdf.mark(pdf.show(SENTENCE, state="3 Tr")))], "invisible"),
        (lambda pdf: [pdf.tag("P", "ذهب الولد إلى المدرسة في الصباح")], "logical order"),
    ],
)
def test_unfit_tags_are_refused_with_the_cause(pdf, build, cause):
    with pytest.raises(UnusableTagsError, match=cause):
        truth_of(pdf, *build(pdf))


def test_a_damaged_file_is_read_or_refused(pdf):
    table = pdf.tag("Table", pdf.row(600, "Wood", "Tons"), pdf.row(580, "Oak", "7"))
    whole = pdf.save(pdf.tag("P", SENTENCE), table, compress_streams=False)
    generator, refused = random.Random(0), 0
    for _ in range(100):
        damaged = bytearray(whole)
        for _ in range(5):
            damaged[generator.randrange(len(whole))] = generator.choice(b"0 9/[]<>x")
        try:
            assert parse_tagged_pdf(bytes(damaged)).blocks
        except UnusableTagsError:
            refused += 1
    assert 0 < refused < 100


@pytest.mark.parametrize("text", ["ar-invoice", "he-garden-story", "ja-battery-article"])
def test_the_tags_of_a_fixture_give_its_exact_truth(text):
    [path] = (BUILT_IN / "core" / text).glob("typst*.pdf")
    exact = read_truth(path.with_suffix(".txt"))[0]
    truth = Truth.of(parse_tagged_pdf(path.read_bytes()))
    assert score(exact, truth.text).metrics["cer"] == 0
    assert truth.structure.tables == exact.structure.tables


def test_a_run_takes_tags_only_when_asked_and_names_what_it_leaves_out(tmp_path, caplog):
    folder = tmp_path / "documents"
    folder.mkdir()
    for name, password in [("open", ""), ("locked", "sesame"), ("shut", "other")]:
        pdf = TaggedPdf()
        lock = pikepdf.Encryption(user=password, owner="owner")
        (folder / f"{name}.pdf").write_bytes(pdf.save(pdf.tag("P", SENTENCE), encryption=lock))
    with pytest.raises(InputError, match="no PDF has a truth"):
        pdfgauge.run(folder, "pypdf", output=tmp_path / "none")
    with pikepdf.new() as plain:
        plain.add_blank_page()
        plain.save(folder / "plain.pdf")
    (folder / "plain.txt").write_text("No fallback")
    options = {"truth": "tags", "passwords": ["sesame"], "jobs": 1, "no_cache": True}
    run = pdfgauge.run(folder, "pypdf", output=tmp_path / "run", **options)
    assert dict(zip(run.scores["document"], run.scores["cer"], strict=True)) == {
        "locked": 0,
        "open": 0,
    }
    assert "plain.pdf: it has no tags" in caplog.text
    assert "shut.pdf: it needs a password" in caplog.text
