import json

import pytest
from PIL import Image

from pdfgauge.corpus.documents import load_corpus
from pdfgauge.corpus.truth import Truth
from pdfgauge.corpus.truth_files import read_truth, write_truth
from pdfgauge.errors import InputError
from pdfgauge.formats.transcriptions import is_transcription, parse_transcription
from pdfgauge.scoring.scorer import score


def alto(*pages, head="", version=4):
    layout = "".join(f"<Page>{page}</Page>" for page in pages)
    namespace = f"http://www.loc.gov/standards/alto/ns-v{version}#"
    return f'<alto xmlns="{namespace}">{head}<Layout>{layout}</Layout></alto>'


def block(name, text, attributes=""):
    strings = "".join(f'<String CONTENT="{word}"/>' for word in text.split())
    return f'<TextBlock ID="{name}" {attributes}><TextLine>{strings}</TextLine></TextBlock>'


def page(content, version="2019-07-15"):
    namespace = f"http://schema.primaresearch.org/PAGE/gts/pagecontent/{version}"
    return f'<PcGts xmlns="{namespace}"><Page>{content}</Page></PcGts>'


def reading(text, attributes=""):
    return f"<TextEquiv {attributes}><Unicode>{text}</Unicode></TextEquiv>"


def region(name, text, attributes=""):
    return f'<TextRegion id="{name}" {attributes}>{reading(text)}</TextRegion>'


def hocr(*pages, head="<title/>"):
    body = "".join(f"<div class='ocr_page'>{content}</div>" for content in pages)
    return f'<?xml version="1.0"?>\n<html><head>{head}</head><body>{body}</body></html>'


def line(text, name="ocr_line"):
    words = "".join(f"<span class='ocrx_word'>{word}</span>" for word in text.split())
    return f"<span class='{name}'>{words}</span>"


@pytest.fixture
def truth_of(tmp_path):
    """Read markup as a truth, and check that a run can store it."""

    def read(markup):
        truth = Truth.of(parse_transcription(markup.encode(), "a.xml").document)
        write_truth(tmp_path / "stored.txt", truth, {"a": "b"})
        assert read_truth(tmp_path / "stored.txt")[0].sha256() == truth.sha256()
        return truth

    return read


def optional(truth):
    return [(part.kind, part.text) for part in truth.optional]


def cells(truth):
    [table] = truth.structure.tables
    return [(cell.text, cell.row, cell.column, cell.column_span) for cell in table.cells]


@pytest.mark.parametrize("version", [2, 3, 4])
@pytest.mark.parametrize(
    ("strings", "text"),
    [
        ('<String CONTENT="red"/><String CONTENT="boat"/>', "red boat"),
        ('<String CONTENT="a"/><SP/><String CONTENT="b"/><String CONTENT=","/>', "a b,"),
        ('<String CONTENT="har" SUBS_TYPE="HypPart1" SUBS_CONTENT="harbour"/>', "har-"),
        ('<String CONTENT="har-"/><HYP CONTENT="¬"/>', "har-"),
        ('<String CONTENT="har⸗"/>', "har-"),
        (
            '<String CONTENT="駅前"/><SP/><String CONTENT="の"/><SP/><String CONTENT="店"/>',
            "駅前の店",
        ),
        ('<String CONTENT="한국"/><String CONTENT="사람"/>', "한국 사람"),
        ('<String CONTENT="שלום" HPOS="90"/><String CONTENT="עולם" HPOS="10"/>', "שלום עולם"),
        ('<String CONTENT="עולם" HPOS="10.5"/><String CONTENT="שלום" HPOS="90"/>', "שלום עולם"),
    ],
)
def test_the_strings_of_an_alto_line_are_joined(truth_of, strings, text, version):
    markup = alto(f"<TextBlock><TextLine>{strings}</TextLine></TextBlock>", version=version)
    assert truth_of(markup).text == text + "\n"


def test_alto_follows_idnext_even_in_a_circle_and_has_several_pages(truth_of):
    first = block("c", "three") + block("a", "one", 'IDNEXT="b"') + block("b", "two", 'IDNEXT="c"')
    circle = block("d", "four", 'IDNEXT="e"') + block("e", "five", 'IDNEXT="d"')
    assert truth_of(alto(first, circle)).text.split() == ["one", "two", "three", "four", "five"]


def test_alto_has_a_reading_order_margins_and_tags(truth_of):
    head = (
        '<Tags><OtherTag ID="h" LABEL="MainZone:Head"/><OtherTag ID="m" LABEL="MarginTextZone#2"/>'
        '</Tags><ReadingOrder><OrderedGroup><ElementRef REF="b"/><ElementRef REF="a"/>'
        '<ElementRef REF="c"/></OrderedGroup></ReadingOrder>'
    )
    body = (
        block("a", "Boats sail.")
        + block("b", "Fares", 'TAGREFS="h"')
        + block("c", "Aside", 'TAGREFS="m"')
    )
    truth = truth_of(alto(f"<TopMargin>{block('t', 'Port Guide')}</TopMargin>{body}", head=head))
    assert (truth.text, truth.floating) == ("Fares\nBoats sail.\nAside\n", ("Aside",))
    assert optional(truth) == [("running-head", "Port Guide")]
    assert [heading.text for heading in truth.structure.headings] == ["Fares"]


@pytest.mark.parametrize("version", ["2010-03-19", "2013-07-15", "2019-07-15"])
@pytest.mark.parametrize(
    "content",
    [
        reading("red boat"),
        "<TextEquiv><PlainText>red boat</PlainText></TextEquiv>",
        f"<TextLine/>{reading('red boat')}",
        f"<TextLine>{reading('red boat')}</TextLine>{reading('stale')}",
        "<TextLine>"
        + reading("bad", 'index="10"')
        + reading("red boat", 'index="2"')
        + "</TextLine>",
        f"<TextLine><Word>{reading('red')}</Word><Word>{reading('boat')}</Word></TextLine>",
        region("inner", "red boat") + reading("red boat"),
    ],
)
def test_page_text_is_read_once_from_any_level(truth_of, content, version):
    assert truth_of(page(f"<TextRegion>{content}</TextRegion>", version)).text == "red boat\n"


def test_page_groups_give_the_order_and_the_rest_floats(truth_of):
    order = """<ReadingOrder><OrderedGroup>
      <UnorderedGroupIndexed index="10"><RegionRef regionRef="c"/><OrderedGroup>
        <RegionRefIndexed index="1" regionRef="d"/><RegionRefIndexed index="0" regionRef="e"/>
      </OrderedGroup></UnorderedGroupIndexed>
      <RegionRefIndexed index="2" regionRef="a"/><RegionRefIndexed index="1" regionRef="b"/>
      <RegionRefIndexed index="3" regionRef="absent"/></OrderedGroup></ReadingOrder>"""
    truth = truth_of(page(order + "".join(region(name, name.upper()) for name in "axbcde")))
    assert (truth.text.split(), truth.floating) == (list("BACEDX"), ("C", "E\nD", "X"))


def test_page_types_give_the_roles(truth_of):
    types = {
        "header": "Port Guide",
        "page-number": "12",
        "drop-capital": "B",
        "paragraph": "oats sail.",
        "marginalia": "Aside",
        "footnote": "A note.",
        "signature-mark": "A2",
        "catch-word": "Next",
    }
    regions = "".join(region(name, text, f'type="{name}"') for name, text in types.items())
    truth = truth_of(page(regions + region("h", "Fares", 'custom="structure {type:heading;}"')))
    assert truth.text == "Boats sail.\nAside\nA note.\nFares\n"
    assert truth.floating == ("Aside", "A note.")
    assert [text for _, text in optional(truth)] == ["Port Guide", "12", "A2", "Next"]
    assert [(head.level, head.text) for head in truth.structure.headings] == [(0, "Fares")]


@pytest.mark.parametrize(
    "cell",
    [
        '<TableCell row="{}" col="{}" colSpan="{}"><TextLine>{}</TextLine></TableCell>',
        '<TextRegion><Roles><TableCellRole rowIndex="{}" columnIndex="{}" colSpan="{}"/></Roles>{}'
        "</TextRegion>",
    ],
)
def test_page_tables_have_cells_unless_they_overlap(truth_of, cell):
    def table(*places):
        content = "".join(cell.format(*place, reading(text)) for text, *place in places)
        return truth_of(page(f"<TableRegion>{content}</TableRegion>"))

    truth = table(("oak", 2, 1, 1), ("Wood", 1, 1, 2), ("7", 2, 2, 1))
    assert cells(truth) == [("Wood", 0, 0, 2), ("oak", 1, 0, 1), ("7", 1, 1, 1)]
    assert table(("a", 0, 0, 2), ("b", 0, 1, 1)).text == "a\nb\n"
    assert table(("a", 0, 0, 1), ("b", 9**9, 9**9, 1)).text == "a\nb\n"


def test_hocr_has_roles_tables_and_pages(truth_of):
    first = (
        f"<div class='ocr_header'>{line('Port Guide')}</div><h2>{line('Fares')}</h2>"
        f"<p class='ocr_par'>{line('Across columns', 'ocr_header')}{line('R&amp;D&nbsp;boats')}</p>"
        f"<p class='ocr_par'>{line('A boat', 'ocr_caption')}</p><span class='ocr_pageno'>7</span>"
    )
    second = f"<table><tr><td colspan=2>{line('Wood')}</td></tr><tr><td>oak</td><td>7</td></table>"
    truth = truth_of(hocr(first, second))
    assert truth.text == "Fares\nAcross columns\nR&D boats\nA boat\nWood\noak\t7\n"
    assert optional(truth) == [("running-head", "Port Guide"), ("page-number", "7")]
    assert truth.floating == ("A boat",)
    assert [(head.level, head.text) for head in truth.structure.headings] == [(2, "Fares")]
    assert cells(truth) == [("Wood", 0, 0, 2), ("oak", 1, 0, 1), ("7", 1, 1, 1)]


@pytest.mark.parametrize(
    "content",
    [
        "red\n  boat",
        "<span class=ocrx_word>red</span> boat",
        "red <span class=alternatives><ins>boat</ins><del>boot</del></span>",
        "<span class=ocrx_word>red</span>"
        "<span class=ocrx_word>\n <span class=ocrx_cinfo>bo</span>\n"
        "<span class=ocrx_cinfo id=lstm_choices_1>x</span> <span class=ocrx_cinfo>at</span></span>",
    ],
)
def test_an_hocr_line_is_read_with_or_without_words(truth_of, content):
    assert truth_of(hocr(f"<span class=ocr_line>{content}</span>")).text == "red boat\n"


@pytest.mark.parametrize(
    "markup",
    [
        hocr("<div>" * 300 + line("lost")),
        hocr(line("cut"))[:-20],
        "<html>" + line("cut off")[:-16],
        '<!DOCTYPE html [<!ENTITY e "x">]>' + line("&e;"),
    ],
)
def test_hocr_that_cannot_be_read_whole_is_refused(markup):
    with pytest.raises(InputError, match=r"^a\.hocr: cannot be read as hOCR"):
        parse_transcription(markup.encode(), "a.hocr")


@pytest.mark.parametrize("text", ["Use <alto> or <span class='ocr_line'>", "<p>alto</p>", ""])
def test_text_about_the_formats_is_not_one_of_them(text):
    assert not is_transcription(text.encode())


@pytest.mark.parametrize("hyphen", "-¬⸗")
def test_an_output_may_keep_the_transcriptions_hyphen(truth_of, hyphen):
    truth = truth_of(page(region("a", "har¬\nbour")))
    assert score(truth, f"har{hyphen}\nbour").cer == score(truth, "harbour").cer == 0


def test_a_run_takes_each_name_and_leaves_out_other_xml(tmp_path, caplog):
    engine = "<meta name='ocr-system' content='tesseract 5.3.0'/>"
    files = {
        "a.gt.xml": alto(block("a", "boat")),
        "a.xml": alto(block("a", "boot")),
        "b.page.xml": page(region("a", "boat")),
        "c.truth.hocr": hocr(line("boat")),
        "d.hocr": hocr(line("boat"), head=engine),
        "e.xml": "<invoice>boat</invoice>",
        "f.alto.xml": alto(""),
    }
    for name, markup in files.items():
        (tmp_path / name).write_text(markup)
        Image.new("L", (9, 9)).save(tmp_path / f"{name[0]}.png")
    documents = load_corpus(tmp_path).documents
    assert [document.truth_kind for document in documents] == ["xml", "xml", "hocr", "hocr"]
    assert {document.truth.text for document in documents} == {"boat\n"}
    assert "engine tesseract wrote it" in caplog.text
    assert "e.xml: is not ALTO, PAGE XML or hOCR" in caplog.text
    assert "f.alto.xml: has no text" in caplog.text


def test_score_reads_both_files(tmp_path, pdfgauge_command):
    (tmp_path / "truth.html").write_text(hocr(f"<h1>{line('Fares')}</h1>{line('red boat')}"))
    output = page(region("h", "Fares", 'type="heading"') + region("a", "red boot"))
    (tmp_path / "output").write_text(output, "utf-16")
    scores = json.loads(pdfgauge_command("score", "truth.html", "output", "--json").out)
    assert (scores["cer"], scores["heading_f1"]) == (pytest.approx(1 / 14), 1)


def test_other_html_is_refused_as_such():
    with pytest.raises(InputError, match="but HTML with no ocr_page"):
        parse_transcription(b"<html><body>Tides<br></body></html>", "a.hocr")


def test_hocr_follows_the_property_order(truth_of):
    areas = (
        f"<div class='ocr_carea' title='bbox 0 0 9 9; order {order}'>{line(text)}</div>"
        for order, text in ((10, "last"), (2, "second"))
    )
    assert truth_of(hocr(line("first") + "".join(areas))).text == "first\nsecond\nlast\n"


def test_altos_reading_order_may_name_lines(truth_of):
    lines = (f'<TextLine ID="{word}"><String CONTENT="{word}"/></TextLine>' for word in "ba")
    order = '<ReadingOrder><OrderedGroup><ElementRef REF="a b"/></OrderedGroup></ReadingOrder>'
    assert truth_of(alto(f"<TextBlock>{''.join(lines)}</TextBlock>", head=order)).text == "a\nb\n"
