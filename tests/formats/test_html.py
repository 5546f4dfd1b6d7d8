import pytest

from pdfgauge.corpus.truth import OptionalPart, Truth
from pdfgauge.formats.html import parse_html
from pdfgauge.model.structure import MAX_GRID_PLACES


def texts(html):
    return [block.text for block in parse_html(html).blocks]


def cells(html):
    (table,) = [block for block in parse_html(html).blocks if block.role == "table"]
    return [(c.text, c.row, c.column, c.row_span, c.column_span) for c in table.cells]


def test_blocks_have_their_roles_levels_and_markers():
    html = """<!DOCTYPE html><html><head><title>Tab</title><style>p {}</style></head><body>
    <h3>Tides &amp; <i>winds</i></h3><!-- <p>no --><p title="a>b">High<br>low<script>1<2</script>
    <ol start=4><li>Moor<ul><li>gently</ul><li value=9>Wait</ol><pre>x  =  1</pre>
    <details><summary>More</summary><dl><dt>Ebb<dd>10<sup>-3</sup> H<sub>2</sub>O</dl></details>"""
    assert [(b.role, b.level, b.marker, b.text) for b in parse_html(html).blocks] == [
        ("heading", 3, "", "Tides & winds"),
        ("paragraph", 0, "", "High\nlow"),
        ("list-item", 0, "4.", "Moor"),
        ("list-item", 0, "•", "gently"),
        ("list-item", 0, "9.", "Wait"),
        ("paragraph", 0, "", "x = 1"),
        ("paragraph", 0, "", "More"),
        ("paragraph", 0, "", "Ebb"),
        ("paragraph", 0, "", "10⁻³ H₂O"),
    ]


def test_asides_and_captions_float_and_furniture_and_ruby_are_optional():
    truth = Truth.of(
        parse_html(
            "<header>Port</header><article><header><h1>Tides</h1></header></article>"
            "<aside><h2>Tip</h2><figure><figcaption>Go early</figure></aside><aside>Or late</aside>"
            "<figure><table><caption>Fees</caption><tr><td>a<td>1</table></figure>"
            "<p><ruby>船<rp>(<rt>ふね<rp>)</ruby>です<footer><p>7</footer>"
        )
    )
    assert truth.text == "Tides\nTip\nGo early\nOr late\nFees\na\t1\n船です\n"
    assert truth.floating == ("Tip\nGo early", "Or late", "Fees")
    assert set(truth.optional) == {
        OptionalPart("running-head", "Port"),
        OptionalPart("running-head", "7"),
        OptionalPart("ruby", "ふね"),
    }


def test_the_head_comes_first_and_the_foot_last():
    html = "<table><col><tfoot><tr><td>c<tbody><tr><td>b<thead><tr><th>a</table>"
    assert [cell[:2] for cell in cells(html)] == [("a", 0), ("b", 1), ("c", 2)]


@pytest.mark.parametrize(
    ("attribute", "spans"),
    [
        ("colspan=2", (1, 2)),
        ("colspan=' +2px'", (1, 2)),
        ("colspan=0", (1, 1)),
        ("colspan=-2", (1, 1)),
        ("colspan=two", (1, 1)),
        ("colspan", (1, 1)),
        ("colspan=²", (1, 1)),
        pytest.param(f"colspan={'9' * 5000}", (1, 1000), id="absurd"),
        ("ROWSPAN=2", (2, 1)),
        ("rowspan=0", (2, 1)),
        ("rowspan=99999999999", (3, 1)),
    ],
)
def test_spans_are_read_and_clamped_as_in_a_browser(attribute, spans):
    assert cells(f"<table><tr><td {attribute}>a<tr><td>b<tfoot><tr><td>c")[0][3:] == spans


def test_a_ragged_and_unclosed_table_keeps_its_cells_in_place():
    assert cells("<table><tr><td rowspan=2>a<td>b<td>c<tr><td>d<tr><td>") == [
        ("a", 0, 0, 2, 1),
        ("b", 0, 1, 1, 1),
        ("c", 0, 2, 1, 1),
        ("d", 1, 1, 1, 1),
        ("", 2, 0, 1, 1),
    ]


def test_a_nested_table_is_the_text_of_its_cell():
    html = "<table><tr><td>a<table><tr><td>b<td>c</table><td>d</table>"
    assert [cell[0] for cell in cells(html)] == ["a\nb\nc", "d"]


def test_stray_text_in_a_table_comes_before_it():
    assert texts("<table><tr><td>a</td></tr>stray</table>") == ["stray", "a\t"]


def test_a_grid_past_the_limit_loses_its_spans_and_then_its_columns():
    rows = "<tr><td>b" * (MAX_GRID_PLACES // 1000)
    assert cells(f"<table><tr><td colspan=1000>a<td>c{rows}")[1] == ("c", 0, 1, 1, 1)
    blocks = parse_html(f"<table><tr>{'<td>a' * 1000}{rows}").blocks
    assert {block.role for block in blocks} == {"paragraph"}
    assert len(blocks) == 1001


@pytest.mark.parametrize(
    "opening", ["<div>", "<table><tr><td>", "<sup>", "<ul><li>", "<p><b id=1>"]
)
def test_absurd_nesting_loses_no_text(opening):
    assert "".join(texts(f"{opening}x " * 3000)).count("x") == 3000


def test_characters_that_html_cannot_hold_still_count():
    assert texts("a\0b\ud800") == ["a\ufffdb\ufffd"]
