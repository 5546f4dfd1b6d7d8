"""`check` favours neither our extractor nor the faults of its own reference."""

import json
import os

import pytest
from drawn import drawn, text_at
from samples import OTHERS
from scans import fixture

import pdfgauge

DUTIES = [
    (
        "The club shall sweep the jetty and oil|the winch at the end of each month.",
        "The harbour may send a cleaner if the|work has not been done in good time.",
    ),
    (
        "The club shall lock the boat shed when|the last member has gone home.",
        "The harbour may charge for any call to|its night porter after ten o'clock.",
    ),
    (
        "The club shall report a loose mooring on|the day on which it is first seen.",
        "The harbour must have it made fast|before the next spring tide comes in.",
    ),
    (
        "The club shall keep its trailers off the|slipway during the working week.",
        "The harbour may tow away whatever is|left there for more than an hour.",
    ),
]


def verdict_on(pdfgauge_command, *arguments):
    done = pdfgauge_command("check", *arguments, "--json")
    (verdict,) = json.loads(done.out)["files"]
    return verdict


# Tesseract reads across the narrow gutter, and down the columns of the wide one.
@pytest.mark.parametrize("width", [192, 260])
def test_a_table_of_prose_is_not_judged_by_our_own_order(pdfgauge_command, tmp_path, width):
    content = "".join(
        text_at(40 + width * column, 380 - 44 * row - 14 * number, line)
        for row, cells in enumerate(DUTIES)
        for column, cell in enumerate(cells)
        for number, line in enumerate(cell.split("|"))
    )
    (tmp_path / "a.pdf").write_bytes(drawn(content))
    verdict = verdict_on(pdfgauge_command, "a.pdf")
    rows = " ".join(cell.replace("|", " ") for cells in DUTIES for cell in cells)
    (tmp_path / "a.txt").write_text(rows)
    scores = pdfgauge.run(tmp_path, [*OTHERS, "pdfgauge"], output=tmp_path / "run").scores
    right = set(scores.backend[scores.cer < 0.01])
    assert verdict["best"] in right - {"pdfgauge"}
    blamed = {finding["backend"] for finding in verdict["findings"]}
    assert "pdfplumber" in blamed
    assert not blamed & right


def test_ours_wins_no_tie_and_is_not_the_usual_advice_for_a_scan(pdfgauge_command):
    river = fixture("en-river-article/typst*")
    assert verdict_on(pdfgauge_command, river, "-b", "pdfgauge", "-b", "pypdf")["best"] == "pypdf"
    assert verdict_on(pdfgauge_command, fixture("de-protokoll/*100dpi"))["best"] == "tesseract"


@pytest.mark.parametrize("pages", [1, 3])
def test_a_backend_that_loses_the_values_of_a_form_is_not_picked(pdfgauge_command, tmp_path, pages):
    labels = ["Name of the applicant:", "Street and town:", "Kind of permit that is wanted:"]
    values = ["Juniper Allotment Society", "14 Weir Lane, Eastwick", "Bonfire on the common"]
    content = "".join(text_at(40, 380 - 30 * row, label) for row, label in enumerate(labels))
    fields = [(200, 380 - 30 * row, value) for row, value in enumerate(values)]
    (tmp_path / "a.pdf").write_bytes(drawn(content, fields, pages=pages))
    verdict = verdict_on(pdfgauge_command, "a.pdf", "--pages=1", *(f"-b{name}" for name in OTHERS))
    estimates = {entry["backend"]: entry["estimated_cer"] for entry in verdict["backends"]}
    assert estimates["pdftotext-layout"] < 0.05 < estimates["pypdfium2"]


def test_markdown_gets_the_same_estimate_from_a_command_as_from_a_folder(
    pdfgauge_command, own_corpus, tmp_path
):
    words = (own_corpus("a") / "a.txt").read_text().split()
    (tmp_path / "out").mkdir()
    (tmp_path / "out/a.md").write_text(" ".join(f"**{word}**" for word in words))
    backends = ["-b", "dir:out", "-b", "cmd:cat out/a.md", "--markdown", "cmd:cat"]
    first, second = verdict_on(pdfgauge_command, "mine", *backends)["backends"]
    assert first["estimated_cer"] == second["estimated_cer"] < 0.02


def test_a_failure_of_tesseract_is_named(pdfgauge_command, own_corpus, tmp_path):
    (own_corpus("a", "de-protokoll/*100dpi") / "a.txt").unlink()
    (tmp_path / "eng.traineddata").write_text("not a model")
    variables = os.environ | {"TESSDATA_PREFIX": str(tmp_path)}
    for command in ("check", "draft"):
        printed = pdfgauge_command(command, "mine", "-b", "pypdf", env=variables).out
        assert "Tesseract failed on it" in printed
        assert "high" not in printed
