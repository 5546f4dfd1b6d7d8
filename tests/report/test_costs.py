import json
import shutil
from dataclasses import replace

import pytest
from chat_server import chat_server, completion

import pdfgauge
from pdfgauge.compare.ranker import Ranker
from pdfgauge.compare.ranking import costs_of_1000_pages
from pdfgauge.compare.trade_offs import COST, TIME, unbeaten
from pdfgauge.corpus.documents import BUILT_IN
from pdfgauge.report.terminal import comparison
from pdfgauge.report.wording import dollars

PRICES = {"exact": 0.01, "dearer": 0.02, "failing": 0.001, "uncounted": "in:1,out:2"}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    top = tmp_path_factory.mktemp("costs")
    pdfs = [min((BUILT_IN / "core").glob("ar-*/chromium*arabic.pdf"))] * 2
    for folder in ("mine", "half"):
        (top / folder).mkdir()
    for name, pdf in zip("ab", pdfs, strict=True):
        shutil.copyfile(pdf, top / f"mine/{name}.pdf")
        shutil.copyfile(pdf.with_suffix(".txt"), top / f"mine/{name}.txt")
    shutil.copyfile(top / "mine/a.txt", top / "half/a.txt")
    labels = "exact", "dearer", "uncounted", "unpriced"
    backends = [f"{label}=dir:{top}/mine" for label in labels]
    backends += [f"failing=dir:{top}/half", "pypdf"]
    return pdfgauge.run(top / "mine", backends, output=top / "run", prices=PRICES)


def test_failures_are_paid_for_and_only_built_in_extractors_are_free(run):
    costs = costs_of_1000_pages(run.scores, run.record.documents)
    assert costs == {"exact": 10, "dearer": 20, "failing": 1, "pypdf": 0}
    text = " ".join(comparison(run).split())
    assert "USD/1k" in text
    assert "USD/1,000 pages" in text
    assert "No fee: pypdf." in text
    assert "the cost is unknown: unpriced." in text
    assert "leaves out 2 documents with no count of tokens" in text


def test_the_report_charts_and_exports_the_costs(run, pdfgauge_command, tmp_path):
    assert pdfgauge_command("report", run.folder, "-o", "site").returncode == 0
    group = json.loads((tmp_path / "site/exports/summary.json").read_text())["groups"][0]
    costs = {row["backend"]: row["usd_per_1000_pages"] for row in group["standings"]}
    assert (costs["exact"], costs["unpriced"]) == (10, None)
    assert {"exact", "pypdf"} <= set(group["unbeaten"]["cost"]) <= {"exact", "pypdf", "failing"}
    chart = (tmp_path / "site/charts/cost.svg").read_text()
    assert "dearer" in chart
    assert "Unbeaten" in chart
    assert "unpriced" not in chart
    for page in ("index.html", "report.md"):
        assert "USD 0.01 a page" in (tmp_path / "site" / page).read_text()


def test_a_leader_that_wrote_the_truths_leaves_nobody_marked(run):
    ranking = Ranker(run).usual(run.record.documents)
    assert unbeaten(ranking, COST)
    assert not unbeaten(replace(ranking, is_circular=True), COST)


def test_ours_is_not_marked_and_beats_nobody_on_built_in_documents(tmp_path):
    only = {"script": "arabic", "producer": "typst"}
    backends = ["pdfgauge", "pypdf", "pypdfium2"]
    run = pdfgauge.run("core", backends, only=only, output=tmp_path / "run", prices={"pypdf": 1})
    ranking = Ranker(run).usual(run.record.documents)
    assert ranking.apart[0].mean < ranking.standings[0].mean
    assert "pypdfium2" in unbeaten(ranking, COST)
    assert "pdfgauge" not in unbeaten(ranking, COST) + unbeaten(ranking, TIME)


def test_a_small_cost_does_not_look_free():
    amounts = [None, 0, 0.00042, 1.5, 1234]
    assert list(map(dollars, amounts)) == ["-", "0", "0.00042", "1.50", "1234.00"]


def test_a_cut_off_answer_costs_its_tokens_and_an_unpriced_model_is_not_free(
    own_corpus, tmp_path, monkeypatch
):
    monkeypatch.setenv("OPENAI_API_KEY", "key-of-the-test")
    with chat_server() as server:
        server.reply = lambda _: completion(finish_reason="length")
        backends = [server.spec, f"other={server.spec}"]
        prices = {server.spec: "in:0.15,out:0.60"}
        run = pdfgauge.run(own_corpus("a"), backends, output=tmp_path / "run", prices=prices)
    assert "ok" not in set(run.scores["status"])
    assert costs_of_1000_pages(run.scores, run.record.documents) == {"openai:reader": 0.21}
