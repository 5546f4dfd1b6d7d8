"""Order, tables and headings beside a ranking, and ranking by another metric."""

import json
import re

import pytest
from rich.cells import cell_len

import pdfgauge
from pdfgauge.compare.ranker import Ranker
from pdfgauge.corpus.documents import BUILT_IN
from pdfgauge.report.site.builder import write_report
from pdfgauge.report.terminal import comparison

FIRST = "The harbour office opens at nine and closes when the last ferry has left."
SECOND = "Tickets are sold on the quay, and bicycles travel free in the winter months."
TABLE = "Route\tFare\nNorth pier\t4.50\nOld light\t6.20"
PIPES = "| Route | Fare |\n|---|---|\n| North pier | 4.50 |\n| Old light | 6.20 |"
WITH_TABLE, WITHOUT = [f"table{number}" for number in range(8)], ["prose0", "prose1"]
# Each backend's table, and the text before it.
OUTPUTS = {
    "plain": (TABLE.replace("\t", " "), f"{FIRST}\n{SECOND}"),
    "tabs": (TABLE, f"{SECOND}\n{FIRST}"),
    "pipes": (PIPES.replace("6.20", "8.70"), f"{FIRST}\n\n{SECOND}"),
    "blind": (TABLE.replace("\t", " "), f"{FIRST}\n\n{SECOND} More."),
}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("aspects")
    pdf = next((BUILT_IN / "core").glob("en-river-article/typst_*.pdf")).read_bytes()
    for label, (table, text) in {**OUTPUTS, "mine": (TABLE, f"{FIRST}\n{SECOND}")}.items():
        (folder / label).mkdir()
        for name in WITH_TABLE + WITHOUT:
            content = f"{text}\n\n{table}" if name in WITH_TABLE else text
            (folder / label / f"{name}.txt").write_text(content)
    for name in WITH_TABLE + WITHOUT:
        (folder / f"mine/{name}.pdf").write_bytes(pdf)
        tags = {"part": name.rstrip("01234567")}
        (folder / f"mine/{name}.truth.json").write_text(json.dumps({"format": 1, "tags": tags}))
    (folder / "pipes/table0.txt").unlink()
    backends = [f"{label}=dir:{folder / label}" for label in OUTPUTS]
    return pdfgauge.run(
        folder / "mine", backends, markdown=["pipes", "blind"], output=folder / "run", jobs=1
    )


def mean(run, backend, metric):
    return run.scores[run.scores.backend == backend][metric].mean()


def test_tables_are_ranked_on_the_documents_that_have_them(run):
    aspects = Ranker(run).aspects(run.record.documents)
    assert {name: ranking.documents for name, ranking in aspects.items()} == {
        "order": 10,
        "tables": 8,
    }
    tables = aspects["tables"]
    assert (tables.winner, tables.plain_text) == ("tabs", ["plain"])
    best, with_failure, blind = tables.standings
    assert (best.mean, best.wins, blind.backend, blind.mean) == (1, 8, "blind", 0)
    sound = run.scores.set_index(["backend", "document"]).teds["pipes", "table1"]
    assert with_failure.mean == pytest.approx(7 / 8 * sound)
    assert with_failure.interval[0] < with_failure.mean < with_failure.interval[1]


def test_the_terminal_shows_them_beside_cer_within_80_columns(run):
    _, ranking, aspects, *_ = comparison(run).split("\n\n")
    assert re.search(r"(?m)^1 +plain +0.000", ranking)
    assert re.search(r"(?m)^documents +10 +8$", aspects)
    cost = mean(run, "tabs", "cer") - mean(run, "tabs", "cer_unordered")
    assert cost > 0.5
    assert re.search(rf"(?m)^tabs +{cost:.3f} +\S+ +1.000 +1.000-1.000$", aspects)
    assert re.search(r"(?m)^plain +0.000 +\S+ +- +-$", aspects)
    assert aspects.endswith("\nOnly plain text, so no tables: plain.")
    assert max(map(cell_len, aspects.splitlines())) <= 80


def test_the_report_has_them_and_ranks_by_another_metric(run, tmp_path):
    write_report(run, tmp_path, rank_by="teds")
    whole, *groups = json.loads((tmp_path / "exports/summary.json").read_text())["groups"]
    assert (whole["metric"], whole["documents"], whole["winner"]) == ("teds", 8, "tabs")
    assert [standing["backend"] for standing in whole["standings"]] == ["tabs", "pipes", "blind"]
    assert whole["aspects"]["tables"]["standings"][1]["mean"] == pytest.approx(
        mean(run, "pipes", "teds")
    )
    prose = next(group for group in groups if group["value"] == "prose")
    assert (prose["metric"], list(prose["aspects"])) == ("cer", ["order"])
    for page in ("report.md", "index.html"):
        text = (tmp_path / page).read_text()
        assert "Order (part of CER, 10 documents)" in text
        assert "Tables (TEDS" not in text
        assert "Only plain text, so no tables: plain." in text
    assert "plain 0.000" in (tmp_path / "exports/badge.svg").read_text()


def test_rank_by_is_an_option_and_a_setting(run, pdfgauge_command, tmp_path):
    (tmp_path / "pyproject.toml").write_text('[tool.pdfgauge]\nrank_by = "TEDS"\n')
    table = pdfgauge_command("table", run.folder, "--by", "part").out
    assert re.findall(r"(?m)^\d +(\w+)", table)[:3] == ["tabs", "pipes", "blind"]
    assert "8 documents, 8 texts, ranked by TEDS" in table
    assert "nothing for TEDS to measure, so they are ranked by CER" in table
    refused = pdfgauge_command("table", run.folder, "--rank-by", "heading_f1")
    assert (refused.returncode, "no truth of these documents has headings" in refused.err) == (
        2,
        True,
    )


@pytest.mark.parametrize(
    ("metric", "message"),
    [
        ("f1", "choose from cer, "),
        ("lost_characters", "cannot take"),
        ("heading_f1", "no truth of these documents has headings"),
        ("token_ratio", "needs a run with --tokenizer"),
    ],
)
def test_a_metric_that_cannot_rank_is_refused_before_the_work(run, tmp_path, metric, message):
    with pytest.raises(pdfgauge.InputError, match=message):
        pdfgauge.run(run.folder.with_name("mine"), "pypdf", rank_by=metric, output=tmp_path / "run")
    assert not (tmp_path / "run/run.json").exists()


def test_ours_is_apart_on_built_in_tables(tmp_path):
    only = {"script": "latin", "kind": "text", "layout": "ruled-table"}
    run = pdfgauge.run(backends=["pdfgauge", "pypdf"], only=only, output=tmp_path / "run")
    tables = Ranker(run, "teds").main(run.record.documents)
    assert (tables.standings, tables.plain_text, tables.winner) == ([], ["pypdf"], None)
    assert [(ours.backend, ours.rank) for ours in tables.apart] == [("pdfgauge", None)]
    assert (
        "No ranked backend writes tables."
        in write_report(run, tmp_path / "site", rank_by="teds").read_text()
    )
