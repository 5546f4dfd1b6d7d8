"""Content, order and structure are judged apart, from what Tesseract sees on a page."""

from dataclasses import replace

import pytest
from drawn import drawn, grid, text_at
from PIL import Image

from pdfgauge.check.checker import Checker, find_pdfs
from pdfgauge.check.content_evidence import content_loss
from pdfgauge.check.differences import order_disputes
from pdfgauge.check.formatting import as_text
from pdfgauge.check.ocr_reference import read_reference
from pdfgauge.check.order_evidence import order_evidence
from pdfgauge.check.verdicts import Candidate
from pdfgauge.external import raster

LEFT = [
    "The ferry leaves the north quay at seven,",
    "and calls at both islands before it turns",
    "for home with the post and empty churns.",
]
RIGHT = [
    "Tickets are sold on board by the purser,",
    "who takes cash or cards but cannot give",
    "change for large notes early in the day.",
]
ROWS = [
    ["Apples", "1250", "3174"],
    ["Plums", "8462", "5093"],
    ["Cherries", "7718", "2645"],
    ["Quinces", "9306", "4827"],
]
SENDER = ["Juniper Allotment Society", "Fourteen Weir Lane", "Eastwick Common"]
RECIPIENT = ["Harbour Master Office", "Northern Quay Buildings", "Saltmarsh Village"]


def column(x, lines):
    return "".join(text_at(x, 340 - 14 * number, line) for number, line in enumerate(lines))


def references_of(content):
    return [read_reference((drawn(content), 0, "en", ""))]


def joined(*parts):
    return "\n".join(line for part in parts for line in part)


@pytest.fixture(scope="module")
def columns():
    return references_of(column(40, LEFT) + column(320, RIGHT))


def test_content_is_judged_whatever_the_order(columns):
    right = joined(LEFT, RIGHT)
    least = content_loss(right, columns)
    assert least < 0.02
    assert content_loss(joined(*zip(RIGHT, LEFT, strict=True)), columns) == least
    assert content_loss(joined(LEFT), columns) == pytest.approx(0.5, abs=0.05)
    assert content_loss("", columns) == 1
    for damaged in (right.replace("e ", "e"), right[::-1], right * 2, right.replace("a", "o")):
        assert content_loss(damaged, columns) > least + 0.03


def test_sentences_that_run_on_must_stay_together(columns):
    assert order_evidence(joined(LEFT, RIGHT), columns).loss == 0
    assert order_evidence(joined(LEFT), columns).loss == 0
    backwards = [" ".join(reversed(line.split())) for line in LEFT + RIGHT]
    for wrong in (joined(*zip(LEFT, RIGHT, strict=True)), joined(RIGHT, LEFT), joined(backwards)):
        assert order_evidence(wrong, columns).loss > 0.3


def test_spaced_paragraphs_of_two_columns_that_are_level_for_a_while_are_no_table():
    places = ["harbour", "market", "island", "village", "meadow", "station", "chapel", "bridge"]
    entries = [
        [f"The road up to the {name} was closed for", f"a week by the {name} keeper."]
        for name in places
    ]
    left, right = entries[:4], entries[4:]
    tops = zip([40] * 4 + [320] * 4, [360, 310, 260, 210, 360, 310, 260, 175], strict=True)
    page = references_of(
        "".join(
            text_at(x, y - 14 * row, line)
            for (x, y), entry in zip(tops, entries, strict=True)
            for row, line in enumerate(entry)
        )
    )
    assert order_evidence(joined(*left, *right), page).loss == 0


def test_two_columns_whose_paragraphs_are_all_level_are_no_table():
    names = ["harbour", "market", "island", "village", "meadow", "station"]
    paragraphs = [
        [
            f"The road up to the {name} was closed",
            f"for a week, while the {name} keeper",
            f"mended the wall round the {name} yard.",
        ]
        for name in names
    ]
    page = references_of(
        "".join(
            text_at(40 + 280 * (place // 3), 360 - 70 * (place % 3) - 14 * row, line)
            for place, lines in enumerate(paragraphs)
            for row, line in enumerate(lines)
        )
    )
    assert order_evidence(joined(*paragraphs), page).loss == 0


def test_a_lead_in_order_stays_in_doubt_if_tesseract_reads_the_other_order(columns):
    texts = {"tesseracts": columns[0].text, "other": joined(RIGHT, LEFT)}

    def disputes(best, rival):
        ranked = [Candidate(best, "ok", 0, 0, False), Candidate(rival, "ok", 0.13, 0.13, False)]
        return list(order_disputes(ranked, texts, {1: columns[0]}))

    assert disputes("other", "tesseracts")
    assert not disputes("tesseracts", "other")


def test_values_must_stay_with_their_labels():
    table = references_of(grid(ROWS, width=150))
    assert order_evidence(joined(*ROWS), table).loss == 0
    assert order_evidence(joined(*zip(*ROWS, strict=True)), table).loss > 0.3


@pytest.mark.parametrize("turn", [90, 180, 270])
def test_a_turned_page_is_judged_as_its_reader_holds_it(tmp_path, turn):
    (page,) = raster.page_images(drawn(column(40, LEFT + RIGHT)), 200)
    page.rotate(turn, Image.Resampling.NEAREST, True).save(tmp_path / "a.pdf", resolution=200)
    turned = [read_reference(((tmp_path / "a.pdf").read_bytes(), 0, "en", ""))]
    assert order_evidence(joined(LEFT, RIGHT), turned).loss < 0.02
    assert order_evidence(joined(RIGHT, LEFT), turned).loss > 0.3


def test_a_page_with_no_words_gives_no_evidence_on_order(columns):
    assert order_evidence("some text", [replace(columns[0], words=())]).loss == 0


def checked(folder, content, outputs):
    (folder / "a.pdf").write_bytes(drawn(content))
    for name, text in outputs.items():
        (folder / name).parent.mkdir()
        (folder / name).write_text(text)
    backends = [f"{name.split('/')[0]}=dir:{(folder / name).parent}" for name in outputs]
    return Checker.ready(backends, jobs=1).check(find_pdfs([folder / "a.pdf"]))


def test_two_orders_that_the_page_allows_are_both_shown(tmp_path):
    outputs = {"one/a.txt": joined(SENDER, RECIPIENT), "two/a.txt": joined(RECIPIENT, SENDER)}
    verdict = checked(tmp_path, column(40, SENDER) + column(360, RECIPIENT), outputs)
    (file,) = verdict.files
    (dispute,) = file.disputed_orders
    assert (file.confidence, file.is_order_in_doubt, dispute.page) == ("low", True, 1)
    assert [reading.backends for reading in dispute.readings] == [["one"], ["two"]]
    assert [finding.kind for finding in file.findings] == ["order-differs"]
    printed = as_text(verdict, in_detail=True)
    assert "Eastwick Common Harbour Master" in printed
    assert "Saltmarsh Village Juniper" in printed


def test_tables_and_headings_are_compared(tmp_path):
    def table(rows):
        head, *body = (f"| {' | '.join(row)} |" for row in rows)
        return joined([head, "|---" * len(rows[0]) + "|"], body)

    merged = [[label, f"{first} {second}"] for label, first, second in ROWS]
    outputs = {
        "whole/a.md": f"# Harvest by weight\n\n{table(ROWS)}",
        "merged/a.md": f"Harvest by weight\n\n{table(merged)}",
        "plain/a.txt": joined(["Harvest by weight"], *ROWS, LEFT),
    }
    verdict = checked(tmp_path, grid([["Harvest by weight"], *ROWS], width=150), outputs)
    (file,) = verdict.files
    counts = {entry.backend: (entry.tables, entry.headings) for entry in file.backends}
    assert counts == {"whole": (1, 1), "merged": (1, 0), "plain": (None, None)}
    tables, headings = file.disputed_structure
    assert tables.found_by == {"whole": "4 × 3 cells", "merged": "4 × 2 cells"}
    assert (headings.text, headings.missed_by) == ("Harvest by weight", ["merged"])
    printed = as_text(verdict, in_detail=True)
    assert "text that the best output lacks" in printed
    assert "truth" not in printed


def test_a_lost_passage_is_named(tmp_path):
    outputs = {"whole/a.txt": joined(LEFT, RIGHT), "cut/a.txt": joined(LEFT, RIGHT[:2])}
    (file,) = checked(tmp_path, column(40, LEFT + RIGHT), outputs).files
    assert [(found.backend, found.kind) for found in file.findings] == [("cut", "passage-missing")]
