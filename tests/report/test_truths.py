"""Truths that are partial, come from tags, or are in doubt, in tables, reports and the gate."""

import json
import shutil
import subprocess
from dataclasses import replace

import pytest
from scans import fixture, printed

import pdfgauge
from pdfgauge.compare.baseline import Baseline
from pdfgauge.compare.gate import judge
from pdfgauge.compare.policy import Policy
from pdfgauge.compare.ranker import Ranker
from pdfgauge.report.site.builder import write_report
from pdfgauge.report.terminal import comparison

PDF = fixture("en-river-article/typst_*")
PROSE = "The harbour office opens at nine and closes when the last ferry has left."
TABLE = "Route\tFare\nNorth pier\t4.50\nOld light\t6.20"
CHECKS = 'present = ["last ferry"]\nabsent = ["draft"]\n'
WRAPPED = "The harbour office opens\nat nine and closes when\nthe last ferry has\nleft the quay.\n"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def run_on(folder, truths, outputs, **options):
    """Run stored outputs against truths, each beside a PDF of its name."""
    corpus = write(folder / "mine", truths)
    for name in truths:
        shutil.copyfile(PDF, corpus / f"{name.partition('.')[0]}.pdf")
    backends = [f"{label}=dir:{write(folder / label, files)}" for label, files in outputs.items()]
    return pdfgauge.run(corpus, backends, output=folder / "run", jobs=1, **options)


def table_of(run, *by):
    return " ".join(comparison(run, by).split())


def summary_of(site):
    return json.loads((site / "exports/summary.json").read_text())


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    truths = {"a.txt": PROSE, "b.tables.csv": TABLE.replace("\t", ","), "c.checks.toml": CHECKS}
    truths["a.truth.json"] = '{"format": 1, "tags": {"truth": "typed"}}'
    page = f"{PROSE}\n\n{TABLE}"
    outputs = {
        "tabs": {"a.txt": PROSE.replace("nine", "five"), "b.txt": page, "c.txt": page},
        "plain": {"a.txt": PROSE, "b.txt": page.replace("\t", " ")},
    }
    return run_on(tmp_path_factory.mktemp("mixed"), truths, outputs)


def test_each_ranking_is_over_the_documents_that_have_its_metric(mixed):
    ranker, documents = Ranker(mixed), mixed.record.documents
    main = ranker.main(documents)
    assert (main.metric.name, main.documents, main.lacking) == ("cer", 1, 2)
    assert (main.order, main.standings[0].mean) == (["plain", "tabs"], 0)
    aspects = ranker.aspects(documents)
    assert {name: ranking.documents for name, ranking in aspects.items()} == dict.fromkeys(
        ["order", "tables", "assertions", "rows"], 1
    )
    assert [standing.mean for standing in aspects["rows"].standings] == [1, 1]
    assert ranker.main(documents[1:]).metric.name == "teds"
    assert ranker.main(documents[2:]).metric.name == "pass_rate"


def test_a_failure_passes_no_assertion(mixed):
    results = mixed.scores.set_index(["document", "backend"])
    assert tuple(results.loc[("c", "plain"), ["status", "pass_rate"]]) == ("error", 0)


def test_the_table_counts_the_kinds_and_groups_by_them(mixed):
    table = table_of(mixed, "truth_kind")
    assert "Truths: 1 txt, 1 tables, 1 checks." in table
    assert "Not counted here: 2 documents with nothing for CER to measure." in table
    assert "truth_kind = tables: 1 document, 1 text, ranked by TEDS" in table
    assert "truth_kind = checks: 1 document, 1 text, ranked by pass rate" in table
    assert mixed.record.documents[0].tags["truth"] == "typed"


def test_the_site_shows_each_document_by_what_it_has(mixed, tmp_path):
    site = write_report(mixed, tmp_path / "site", include_content=True).parent
    front = (site / "report.md").read_text()
    assert "Truths: 1 txt, 1 tables, 1 checks." in front
    assert "without CER: by TEDS" in front
    pages = "".join(page.read_text() for page in site.glob("groups/*.html"))
    assert all(f"{title} of each document" in pages for title in ("CER", "TEDS", "Pass rate"))
    page = next(site.glob("documents/b-*.html")).read_text()
    assert "TEDS 1.000" in page
    assert "<ins>" not in page
    assert [
        group["metric"] for group in summary_of(site)["groups"] if group["value"] == "checks"
    ] == ["pass_rate"]


def test_tables_alone_are_reported_and_gated(tmp_path):
    truths = {"b.tables.csv": TABLE.replace("\t", ",")}
    good = run_on(tmp_path / "good", truths, {"x": {"b.txt": TABLE}}, truth="tables")
    bad = run_on(tmp_path / "bad", truths, {"x": {"b.txt": TABLE.replace("6.2", "9.2")}})
    baseline, policy = Baseline.of(good), Policy.from_settings()
    assert [judge(run, baseline, policy).exit_code for run in (good, bad)] == [0, 1]
    site = write_report(good, tmp_path / "site", earlier=bad).parent
    assert "pdfgauge TEDS" in (site / "exports/badge.svg").read_text()
    assert "--truth=tables" in next(site.glob("documents/*.html")).read_text()


def test_ours_is_apart_against_truths_from_tags(own_corpus, tmp_path):
    run = pdfgauge.run(own_corpus("a"), ["pdfgauge", "pypdf"], output=tmp_path / "run")
    assert len(Ranker(run).main(run.record.documents).standings) == 2
    tagged = [entry.model_copy(update={"truth_kind": "tags"}) for entry in run.record.documents]
    run = replace(run, record=run.record.model_copy(update={"documents": tagged}))
    assert "they cannot judge encodings" in table_of(run)
    assert "Ours, not ranked, since our own code reads the truths from tags" in table_of(run)
    site = write_report(run, tmp_path / "site").parent
    assert summary_of(site)["groups"][0]["best"] == ["pypdf"]
    assert {path.suffix for path in (site / "documents").iterdir()} == {".html"}


def test_pdftotext_is_not_crowned_on_its_own_output(own_corpus, pdfgauge_command, tmp_path):
    folder = own_corpus("a")
    subprocess.run(["pdftotext", folder / "a.pdf"], check=True)
    done = pdfgauge_command("run", folder, "-b", "pdftotext", "-b", "pypdf", "-o", "run")
    assert "Warning: truths that are the output of pdftotext" in done.out
    assert "No winner: pdftotext leads on truths that match its own output." in done.out
    pdfgauge_command("report", "run", "-o", "site")
    (group, *_) = summary_of(tmp_path / "site")["groups"]
    assert group["doubts"] == [{"kind": "copy", "backends": ["pdftotext"], "documents": ["a"]}]
    assert (group["best"], group["best_permissive"]) == ([], None)
    assert "truths in doubt" in (tmp_path / "site/exports/badge.svg").read_text()

    without = pdfgauge.run(folder, ["pypdf"], output=tmp_path / "other")
    assert "marks of an extractor's output" in table_of(without)


@pytest.mark.parametrize(
    ("name", "truth", "first", "second", "doubt"),
    [
        ("a.txt", WRAPPED, WRAPPED, WRAPPED.replace("nine", "five"), "identical"),
        ("a.txt", WRAPPED, WRAPPED.replace("\n", " \r\n"), WRAPPED[9:], "identical"),
        ("a.md", f"# Hours \n\n{PROSE}", f"# Hours \n\n{PROSE}\n", PROSE, "copy"),
        # Another extractor is right too, so the page is easy.
        ("a.txt", WRAPPED, WRAPPED, WRAPPED.replace("\n", " "), None),
        ("a.txt", PROSE, PROSE, PROSE.replace("nine", "five"), None),
        (
            "a.txt",
            PROSE,
            "Quarterly revenue rose by a tenth in all of the regions.",
            "",
            "unrelated",
        ),
        ("a.txt", PROSE, "", "Page 1", None),
    ],
)
def test_doubts(tmp_path, name, truth, first, second, doubt):
    outputs = {"first": {name: first}, "second": {name: second}}
    run = run_on(tmp_path, {name: truth}, outputs, truth=name[2:])
    found = run.record.documents[0].doubt
    assert (found and found.kind) == doubt
    assert ("Warning: " in table_of(run)) == bool(doubt)
    assert "harbour" not in table_of(run)


@pytest.mark.parametrize("fixture", ["en-river-article/typst_*", "report-fr/libreoffice*"])
def test_ours_is_not_advised_on_its_own_output(fixture, own_corpus, tmp_path):
    folder = own_corpus("a", fixture)
    (folder / "a.txt").write_text(pdfgauge.extract(folder / "a.pdf").text)
    other = write(tmp_path / "other", {"a.txt": (folder / "a.txt").read_text()[500:]})
    run = pdfgauge.run(folder, ["pdfgauge", f"dir:{other}"], output=tmp_path / "run")
    assert "No winner: pdfgauge (ours) leads on truths that match its own" in table_of(run)


def test_a_lead_that_holds_without_the_copy_is_a_win(tmp_path):
    truths = {f"d{number}.txt": PROSE for number in range(8)} | {"copy.txt": f"{PROSE}\n\f"}
    outputs = {"good": truths, "poor": dict.fromkeys(truths, PROSE[9:])}
    table = table_of(run_on(tmp_path, truths, outputs))
    assert "Winner: good, ahead of every other in a paired test at 95%. But 1 truth may" in table


def test_tesseracts_own_hocr_is_a_copy(tmp_path):
    printed([PROSE[:40], PROSE[40:]]).save(image := tmp_path / "a.png")
    subprocess.run(["tesseract", image, tmp_path / "a", "hocr"], check=True, capture_output=True)
    run = pdfgauge.run(tmp_path, ["tesseract"], output=tmp_path / ".run")
    assert "truths that are the output of tesseract" in table_of(run)


def test_a_wrong_truth_without_cer_is_pointed_out_among_others(tmp_path):
    truths = {"a.txt": PROSE, "b.tables.csv": "Region,Revenue\nNorth America,1200\nSouth Asia,3400"}
    table = table_of(run_on(tmp_path, truths, {"x": {"a.txt": PROSE, "b.txt": PROSE}}))
    assert "no backend can read these (1 of 2): b." in table


def test_an_empty_truth_is_pointed_out_and_a_wrong_one_only_once(tmp_path):
    truths = {"a.gt.md": "", "b.txt": "Quarterly revenue rose by a tenth in all of the regions."}
    table = table_of(run_on(tmp_path, truths, {"x": {"a.txt": PROSE, "b.txt": PROSE * 4}}))
    assert "so it may be incomplete: a." in table
    assert "(1 of 2): b." in table


def test_the_second_table_does_not_repeat_the_ranking(mixed):
    _, _, aspects, *_ = comparison(mixed, rank_by="pass_rate").split("\n\n")
    assert aspects.splitlines()[0].split() == ["backend", "order", "tables", "rows"]


def test_the_legend_explains_only_what_the_run_has(tmp_path):
    table = table_of(run_on(tmp_path, {"c.checks.toml": CHECKS}, {"x": {"c.txt": PROSE}}))
    assert "assertions that hold" in table
    assert "strict" not in table


def as_ours(run, label):
    backends = [
        backend.model_copy(update={"is_ours": backend.label == label})
        for backend in run.record.backends
    ]
    return replace(run, record=run.record.model_copy(update={"backends": backends}))


def test_ours_is_not_advised_for_want_of_a_rival(mixed, tmp_path):
    def advice(run, folder):
        groups = summary_of(write_report(run, tmp_path / folder).parent)["groups"]
        return next(group["best"] for group in groups if group["value"] == "tables")

    assert (advice(mixed, "theirs"), advice(as_ours(mixed, "tabs"), "ours")) == (["tabs"], [])
    assert "only ours writes tables here" in (tmp_path / "ours/report.md").read_text()
    ranking = comparison(mixed, rank_by="teds").split("\n\n")[1]
    assert "W/T/L" not in ranking
    assert "To compare tables, add backends that write Markdown" in ranking


def test_ours_comes_last_in_a_tie(tmp_path):
    outputs = {label: {"c.txt": PROSE} for label in ("first", "second")}
    run = as_ours(run_on(tmp_path, {"c.checks.toml": CHECKS}, outputs), "first")
    standings = Ranker(run).main(run.record.documents).standings
    assert [(row.backend, row.rank) for row in standings] == [("second", 1), ("first", 1)]


def test_images_that_no_backend_takes_get_no_empty_tables(tmp_path):
    printed([PROSE[:40]]).save(write(tmp_path / "mine", {"a.txt": PROSE}) / "a.png")
    run = pdfgauge.run(tmp_path / "mine", ["pdftotext", "pypdf"], output=tmp_path / "run")
    assert "pdftotext, pypdf: unsupported on a: it takes no images" in table_of(run)
    assert "`pdfgauge backends` says which take images" in table_of(run)
    assert "CER by" not in table_of(run) + write_report(run, tmp_path / "site").read_text()


def test_score_lists_only_the_metrics_of_a_partial_truth(pdfgauge_command, tmp_path):
    write(tmp_path, {"a.checks.toml": CHECKS, "a.txt": PROSE})
    partial = pdfgauge_command("score", "a.checks.toml", "a.txt").out
    assert partial.split("\n\n")[0].split() == ["pass_rate", "1.0000"]
    assert "olmocr" not in pdfgauge_command("score", "a.txt", "a.txt").out


def test_a_partial_truth_does_not_prevent_a_draft(own_corpus, pdfgauge_command):
    folder = write(own_corpus("a"), {"a.checks.toml": CHECKS})
    (folder / "a.txt").unlink()
    pdfgauge_command("draft", folder, "-b", "pdftotext")
    assert (folder / "a.txt.draft").read_text().strip()


def test_a_table_that_is_read_down_its_columns_is_not_unrelated(tmp_path):
    rows = [[str(1000 + 37 * row + 2111 * column) for column in range(3)] for row in range(6)]
    truths = {"b.tables.csv": "\n".join(map(",".join, rows))}
    columns = "\n".join(cell for column in zip(*rows, strict=True) for cell in column)
    assert not run_on(tmp_path, truths, {"x": {"b.txt": columns}}).record.documents[0].doubt


def test_a_truth_of_tables_alone_says_nothing_against_headings(own_corpus, tmp_path):
    (own_corpus("a") / "a.txt").unlink()
    (tmp_path / "mine/a.tables.csv").write_text("tree,height\noak,20\n")
    (outputs := tmp_path / "out").mkdir()
    (outputs / "a.md").write_text("# Trees\n\n|tree|height|\n|-|-|\n|oak|20|\n")
    scores = pdfgauge.run(tmp_path / "mine", f"dir:{outputs}", output=tmp_path / "run").scores
    assert (scores["teds"].item(), scores["findings"].item()) == (1, "")
