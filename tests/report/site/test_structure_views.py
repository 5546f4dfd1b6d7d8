import json
import re
import shutil
from dataclasses import replace
from html import unescape
from itertools import combinations, pairwise

import lxml.html
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

import pdfgauge
from pdfgauge.corpus.assertions import Assertion
from pdfgauge.corpus.documents import BUILT_IN
from pdfgauge.corpus.olmocr_tests import OlmocrTest
from pdfgauge.corpus.truth import Truth, parse_truth
from pdfgauge.report.site.addresses import document_address, slug
from pdfgauge.report.site.assertion_view import assertion_view
from pdfgauge.report.site.builder import write_report
from pdfgauge.report.site.cell_marks import mark_missed, mark_pair
from pdfgauge.report.site.order_view import order_view
from pdfgauge.report.site.outline_view import outline_view
from pdfgauge.report.site.structure_view import structure_view
from pdfgauge.report.site.table_view import table_view
from pdfgauge.runs.store import load_run
from pdfgauge.scoring.comparison import Comparison
from pdfgauge.scoring.output import Output
from pdfgauge.scoring.settings import Settings


def pipes(*rows):
    lines = [f"|{row}|" for row in rows]
    return "\n".join([lines[0], "|-" * (rows[0].count("|") + 1) + "|", *lines[1:]])


FIRST = "Zephyrine moored the ketch below the lighthouse before the evening squall came in."
SECOND = "Quillfeather counted the barrels twice, and wrote both totals in the harbour ledger."
THIRD = "Nobody on the quay remembered a colder spring, or a longer wait for the herring boats."
COSTS = ["Outlay|Debitum|Creditum", "Moorage|90417.25|", "Refunded||12093.75", "Tarring|55821.50|"]
CREW = pipes("Oarsman|Watchword", "Bartholomew|starboard", "Isambard|larboard")
TRUTH = ["# Harbourmastery", FIRST, "## Expenditures", pipes(*COSTS), SECOND]
TRUTH += ["## Crewlists", CREW, THIRD, "## Forecastings"]
DAMAGED = ["# Harbourmastery", THIRD, FIRST, "## Expenditures"]
DAMAGED += [pipes(COSTS[0], "Moorage||90417.25", *COSTS[2:]), SECOND, "Crewlists"]
DAMAGED += ["Oarsman Watchword Bartholomew starboard Isambard larboard", "## Xylographer"]
DAMAGED += ["# Forecastings", pipes("Phantasm|Mirage", "Wraith|Spectre")]
CHECKS = """
present = ["Zephyrine", {text = "Quillfeather counted the barrows", name = "Nicknamed"}]
absent = ["Xylographer", "Unmentionable"]
order = [["Zephyrine", "herring boats"]]
cell = [{text = "90417.25", under = "Debitum", beside = "Moorage"}]
"""
ARABIC = ["الصنف|الكمية|السعر", "زعفران|71234|81234", "قرنفل|91234|61234"]
SPANNED = (
    '<table><tr><td rowspan="2">Vessel</td><td colspan="2">Tonnage</td></tr>'
    "<tr><td>Laden</td><td>Unladen</td></tr>"
    "<tr><td>Albatross</td><td>48151</td><td>&lt;img src=x&gt;</td></tr></table>"
)
TRUTHS = {
    "a.gt.md": "\n\n".join(TRUTH),
    "a.checks.toml": CHECKS,
    "b.tables.csv": "\n".join(ARABIC).replace("|", ","),
    "c.tables.html": SPANNED,
    "d.checks.toml": 'present = ["Solitary"]',
}
RIGHT = {"a": "\n\n".join(TRUTH), "b": pipes(*ARABIC), "c": SPANNED, "d": "Solitary"}
WRONG = {
    "a": "\n\n".join(DAMAGED),
    "b": pipes(*ARABIC).replace("81234", "43218"),
    "c": pipes("Vessel|Tonnage|", "|Laden|Unladen", "Albatross|48157|&lt;img src=x&gt;"),
    "d": "Solitaire",
}
PRIVATE = [
    *("Zephyrine", "Quillfeather", "herring", "Harbourmastery", "Expenditures", "Crewlists"),
    *("Forecastings", "Xylographer", "Debitum", "90417.25", "Bartholomew", "Phantasm", "barrows"),
    *("Nicknamed", "زعفران", "الكمية", "Tonnage", "Albatross", "Solitary", "Solitaire"),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A user's corpus, two runs on it, and the later run's report with its content."""
    folder = tmp_path_factory.mktemp("structure")
    pdf = next((BUILT_IN / "core").glob("en-river-article/typst_*.pdf"))
    plain = {name: re.sub(r"<.*?>|[-#|]", " ", text) for name, text in RIGHT.items()}
    files = {f"corpus/{name}": text for name, text in TRUTHS.items()}
    for outputs, suffix, label in (
        (RIGHT, "md", "right"),
        (WRONG, "md", "wrong"),
        (plain, "txt", "plain"),
    ):
        files |= {f"{label}/{name}.{suffix}": text for name, text in outputs.items()}
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    for name in RIGHT:
        (folder / f"corpus/{name}.pdf").write_bytes(pdf.read_bytes() + f"%{name}".encode())
    for name, mine, other in ("old", "right", "wrong"), ("new", "wrong", "right"):
        outputs = {"mine": mine, "other": other, "plain": "plain"}
        backends = [f"{label}=dir:{folder / path}" for label, path in outputs.items()]
        run = pdfgauge.run(folder / "corpus", backends, jobs=1, output=folder / name)
    earlier = load_run(folder / "old")
    write_report(run, folder / "site", earlier=earlier, include_content=True, jobs=1)
    return folder


def opened(tab, folder, document, width, backend="mine"):
    tab.set_viewport_size({"width": width, "height": 800})
    tab.goto(f"{(folder / 'site' / document_address(document)).as_uri()}#{slug(backend)}")
    assert tab.evaluate("document.documentElement.scrollWidth") <= width
    return tab.locator(f'[id="{slug(backend)}"]')


def compared(truth, output):
    truth = parse_truth(truth, "markdown") if isinstance(truth, str) else truth
    return Comparison(truth, Output.read(output, truth, markdown=True), Settings())


def test_a_wrong_cell_is_marked_in_both_grids(folder, tab, width):
    tables = opened(tab, folder, "a", width).locator(".table-grids")
    expect(tables).to_contain_text("1 with errors, 1 missed, 1 invented.")
    damaged, missed, invented = tables.locator(".compared-table").all()
    expect(damaged).to_contain_text("1 of 6 data cells is wrong")
    expect(damaged.locator(".truth-side .lost")).to_have_text(["90417.25"])
    expect(damaged.locator(".output-side .wrong")).to_have_text(["", "90417.25"])
    expect(damaged.locator(".truth-side td")).to_have_text("|".join(COSTS).split("|"))
    expect(missed.locator(".lost")).to_have_count(4)
    expect(missed.locator(".output-side")).to_have_count(0)
    expect(invented.locator(".wrong")).to_have_text(["Phantasm", "Mirage", "Wraith", "Spectre"])
    truth, output = (grid.bounding_box() for grid in damaged.locator("table").all())
    assert truth["y"] == output["y"] if width > 375 else truth["y"] < output["y"]
    colour = "cell => getComputedStyle(cell).backgroundColor"
    cells = [damaged.locator(kind).first for kind in ("td", ".lost", ".wrong")]
    assert len({cell.evaluate(colour) for cell in cells}) == 3


def test_tables_alone_keep_their_direction_and_their_spans(folder, tab, width):
    tables = opened(tab, folder, "b", width).locator(".table-grids")
    expect(tables.locator("td.wrong")).to_have_text(["43218"])
    for grid in tables.locator("table").all():
        first, _, last = (cell.bounding_box() for cell in grid.locator("tr:first-child td").all())
        assert first["x"] > last["x"]

    tables = opened(tab, folder, "c", width).locator(".table-grids")
    expect(tables.locator("[rowspan='2'], [colspan='2']")).to_have_text(["Vessel", "Tonnage"])
    expect(tables.locator(".output-side .differs")).to_have_text(["Vessel", "Tonnage"])
    expect(tables.locator("td.lost")).to_have_text(["48151"])
    expect(tables.locator("td").last).to_have_text("<img src=x>")


def test_the_outline_gives_each_heading_its_verdict(folder, tab, width):
    rows = opened(tab, folder, "a", width).locator(".heading-outline tbody tr")
    assert [row.locator("td").all_inner_texts() for row in rows.all()] == [
        ["Harbourmastery", "Harbourmastery", "found"],
        ["Expenditures", "Expenditures", "found"],
        ["", "Xylographer", "invented"],
        ["Crewlists", "", "missed"],
        ["Forecastings", "Forecastings", "wrong depth"],
    ]
    upper, lower = (rows.nth(row).locator("bdi").first.bounding_box() for row in (0, 1))
    assert upper["x"] < lower["x"]


def test_failed_assertions_say_what_the_output_has_instead(folder, tab, width):
    assertions = opened(tab, folder, "a", width).locator(".assertions")
    expect(assertions).to_contain_text("4 of 6 assertions failed.")
    sentences = [
        r"present 2 Nicknamed: .* should have “Quillfeather counted the barrows”.* the barrels",
        r"absent 1 .* should not have “Xylographer”.* larboard Xylographer Forecastings",
        r"order 1 .* It has “herring boats”, but not after “Zephyrine”",
        r"cell 1 .* under “Debitum” beside “Moorage”\. That place has no text\. .* “Creditum”",
    ]
    expect(assertions.locator("li")).to_have_text(list(map(re.compile, sentences)))


def test_order_is_shown_apart_from_content(folder, tab, width):
    order = opened(tab, folder, "a", width).locator(".reading-order")
    score = load_run(folder / "new").rescore("a", "mine")
    whole, content, moved = map(float, re.findall(r"\d\.\d{3}", order.inner_text())[:3])
    assert (whole, content) == (round(score.cer, 3), round(score.cer_unordered, 3))
    assert moved == pytest.approx(whole - content)
    assert moved > content
    expect(order.locator("li")).to_have_text([re.compile("“Nobody on .* too early, .*mastery”")])
    band, diagram = (
        order.locator(part).first.bounding_box() for part in ("path:not(.kept)", "svg")
    )
    assert diagram["width"] / 2 < band["width"] < diagram["width"] < width


def test_what_is_right_or_plain_text_gets_sentences_and_no_drawing(folder, tab):
    for backend, words in ("other", "All are right."), ("plain", "plain text with no table"):
        result = opened(tab, folder, "a", 1280, backend)
        expect(result.locator(".table-grids")).to_contain_text(words)
        expect(result.locator(".aspect :is(table, svg)")).to_have_count(0)


def held_by(site):
    """Return the private words that any file of a site holds, however it escapes them."""
    files = [path for path in site.rglob("*") if path.is_file()]
    text = unescape("".join(f"{path.name} {path.read_text(errors='ignore')}" for path in files))
    words = [*PRIVATE, "Unmentionable", "%PDF"]
    return {word for word in words if word in text or json.dumps(word)[1:-1] in text}


@pytest.mark.parametrize("against", [[], ["--against", "old"]])
def test_a_users_content_is_in_no_file_unless_it_is_asked_for(
    folder, tmp_path, pdfgauge_command, against
):
    for name in ("old", "new"):
        shutil.copytree(folder / name, tmp_path / name)
    done = pdfgauge_command("report", "new", "-o", "site", *against)
    assert done.returncode == 0, done.err
    assert held_by(tmp_path / "site") == set()
    page = lxml.html.parse(tmp_path / "site" / document_address("a")).getroot().text_content()
    assert re.search(r"(?s)4 of 6 assertions failed.*present 2.* is order", page)
    assert held_by(folder / "site") >= {*PRIVATE, "%PDF"}


def test_nothing_is_drawn_that_would_contradict_a_stored_score(folder):
    run = load_run(folder / "new")
    row = run.scores.query("document == 'a' and backend == 'mine'").iloc[0].to_dict()
    drifted = structure_view(run, row | {"teds": 0.9, "heading_f1": 0.9}, run.truth("a"))
    assert "not drawn" in drifted.tables
    assert "not drawn" in drifted.outline

    record = run.record.model_copy(update={"signature": "rules:1|profile:default|unit:codepoint"})
    earlier = structure_view(replace(run, record=record), row, run.truth("a"))
    assert (earlier.tables, earlier.outline, earlier.order) == ("", "", None)
    assert [failure.outcome for failure in earlier.assertions.failures] == [""] * 4


CELLS = st.tuples(
    st.sampled_from(["", "", "oak", "ash", "elm", "fir", "12", "35", "7.5"]),
    st.sampled_from(["", "", "", "", ' colspan="2"', ' rowspan="2"']),
)
ROWS = st.lists(st.lists(CELLS, min_size=1, max_size=4), min_size=1, max_size=5)


def html_table(rows):
    cells = ("".join(f"<td{span}>{text}</td>" for text, span in row) for row in rows)
    return f"<table><tr>{'</tr><tr>'.join(cells)}</tr></table>\n\n"


@settings(max_examples=100, deadline=None)
@given(ROWS, ROWS, st.integers(0, 5), st.booleans(), st.booleans())
def test_the_marks_give_the_cell_recall(rows, others, cut, is_mirrored, is_merged):
    written = [row[::-1] if is_mirrored else row for row in rows + others]
    pieces = [written] if is_merged else [written[:cut], written[cut:]]
    tables = compared(
        html_table(rows) + html_table(others), "".join(map(html_table, pieces))
    ).tables
    sides = [mark_pair(pair)[0] for pair in tables.pairs] + list(map(mark_missed, tables.missed))
    lost = sum(mark == "lost" for side in sides for mark in side.marks.values())
    total = sum(
        cell.row >= grid.head_depth
        for grid in (side.grid.compact() for side in sides)
        for cell in grid.filled
    )
    assert tables.cell_recall == ((total - lost) / total if total else None)
    for table in table_view(tables).tables:
        for drawing in filter(None, [table.truth, *table.parts]):
            cells = lxml.html.fromstring(f"<table>{drawing.rows}</table>").iter("td")
            areas = (int(cell.get("rowspan", 1)) * int(cell.get("colspan", 1)) for cell in cells)
            assert sum(areas) >= drawing.drawn_height * drawing.width


@pytest.mark.parametrize(
    ("output", "words", "wrong"),
    [
        (pipes(*("|".join(row.split("|")[::-1]) for row in COSTS)), "in reverse order", []),
        (f"{pipes(*COSTS[:2])}\n\nand\n\n{pipes(*COSTS[2:])}", "splits it into 2", []),
        (pipes(*COSTS[:2], "||", *COSTS[2:]), "No data cell is wrong", []),
        (pipes(*COSTS[:3]), "wrong, in a row that was not found", []),
        (pipes("Outlay|Debitum|", *COSTS[1:]), "wrong, in a column whose head", ["12093.75"]),
        (pipes(*COSTS[:3], "|55821.50|"), "wrong, in a row that lost its label", ["", "55821.50"]),
    ],
)
def test_a_table_says_what_became_of_it(output, words, wrong):
    (table,) = table_view(compared(pipes(*COSTS), output).tables).tables
    assert words in table.verdict
    drawn = lxml.html.fromstring(f"<table>{''.join(part.rows for part in table.parts)}</table>")
    assert [cell.text_content() for cell in drawn.find_class("wrong")] == wrong
    assert len(drawn) == output.count("\n|") + 1 - len(table.parts)


def test_of_a_long_table_and_a_long_outline_only_the_errors_are_drawn():
    rows = [f"item {number}|{number}.25|{number}.75" for number in range(400)]
    truth = pipes("Name|Low|High", *rows) + "".join(f"\n\n# Part {n}" for n in range(100))
    comparison = compared(truth, truth.replace("|300.25", "|").replace("# Part 70\n", "\n"))
    (table,) = table_view(comparison.tables).tables
    for drawing in table.truth, *table.parts:
        assert (drawing.height, drawing.drawn_height) == (401, 5)
        assert re.search("298 rows left out.*item 300.*98 rows left out", drawing.rows)
    before, _, missed, _, after = outline_view(comparison.outline).rows
    assert (before, missed.verdict, after) == (69, "missed", 28)

    many = "\n\nand\n\n".join(pipes("Name|Low|High", row) for row in rows[:50])
    view = table_view(compared(many, "Nothing").tables)
    assert (view.summary, len(view.tables), view.left_out) == ("50 missed.", 8, 42)


@settings(max_examples=30, deadline=None)
@given(st.permutations(range(5)))
def test_the_fewest_letters_are_said_to_have_moved(order):
    lines = [FIRST[:30], SECOND, THIRD[:60], FIRST[30:], THIRD[60:]]
    view = order_view(compared(Truth("\n".join(lines)), "\n\n".join(lines[i] for i in order)), 0)
    sizes = [len("".join(line.split())) for line in lines]
    most_kept = max(
        sum(sizes[index] for index in kept)
        for number in range(1, 6)
        for kept in combinations(order, number)
        if all(first < second for first, second in pairwise(kept))
    )
    widths = [int(re.search(r"h(\d+)", band)[1]) for band in view.moved_bands] if view else []
    assert sum(widths) == pytest.approx(1000 * (1 - most_kept / sum(sizes)), abs=3)


@pytest.mark.parametrize(
    ("assertion", "output", "words"),
    [
        (Assertion("present", ("ketch",), last=9), FIRST, "last 9 characters.*only elsewhere"),
        (Assertion("present", ("submarine",)), FIRST, "nothing like that"),
        (Assertion("absent", ("ketch",)), " ", "blank"),
        (Assertion("order", ("ketch", "squalid")), FIRST, "It lacks “squalid”.*evening squall"),
        (Assertion("cell", ("7",), under=("Debitum",)), FIRST, "It has no table"),
        (
            Assertion("cell", ("7",), under=("Debitum",), beside=("Tarring",)),
            pipes(*COSTS),
            "That place has “55821.50”. No cell has",
        ),
        (
            Assertion("cell", ("Isambard",), right="<b>"),
            CREW,
            "with “<b>” to its right.* with “larboard” to its right",
        ),
    ],
)
def test_each_way_to_fail_an_assertion_is_put_in_words(assertion, output, words):
    truth = Truth("", is_whole=False, assertions=(assertion,))
    row = {"failed_assertions": f"{assertion.kind} 1", "pass_rate": 0, "olmocr_pass_rate": 1}
    (failure,) = assertion_view(row, truth, compared(truth, output)).failures
    assert re.search(words, f"{failure.expected.striptags()} {failure.outcome.striptags()}")


def test_a_failed_test_of_olmocr_bench_is_put_in_words():
    test = OlmocrTest(group="g", id="t1", type="order", before="oak", after="ash", page=0)
    row = {"failed_assertions": "olmocr 1", "pass_rate": float("nan"), "olmocr_pass_rate": 0.75}
    view = assertion_view(row, Truth("", olmocr_tests=(test,)), None)
    assert view.summary == "1 of 4 olmOCR-bench tests failed."
    assert view.failures[0].expected.striptags() == "The output should have “oak”, then “ash”."
