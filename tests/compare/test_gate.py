"""The gate, on runs whose outputs the tests choose through a `dir:` backend."""

import json
import sys

import pytest

import pdfgauge
from pdfgauge.compare.baseline import Baseline
from pdfgauge.compare.gate import judge
from pdfgauge.compare.policy import Policy

PROSE = "the fine ship left port " * 50
TRUTH = f"{PROSE}\noak\t730\nash\tbeam\n"


@pytest.fixture
def bench(own_corpus, tmp_path):
    for name in ("a", "b"):
        (own_corpus(name) / f"{name}.txt").write_text(TRUTH)
    (outputs := tmp_path / "outputs").mkdir()
    (outputs / "b.txt").write_text(TRUTH)

    def run(a=TRUTH, backends=(f"dir:{outputs}",), **options):
        (outputs / "a.txt").unlink(missing_ok=True)
        if a is not None:
            (outputs / "a.txt").write_text(a)
        return pdfgauge.run(tmp_path / "mine", backends, output=tmp_path / "run", **options)

    return run


def gate(run, baseline, **settings):
    return judge(run, baseline, Policy.from_settings(**settings))


@pytest.mark.parametrize(
    ("output", "metrics", "cause"),
    [
        (TRUTH.replace("ship", "shop", 3), ["cer", "cer_strict"], "misread"),
        (TRUTH.replace("fi", "ﬁ", 2), ["cer_strict"], "forms"),
        (TRUTH.replace("730", "780"), ["value_recall", "row_recall", "teds"], "misread"),
        (TRUTH.replace("ash\t", "ash"), ["row_recall", "teds", "cell_recall"], "spacing"),
    ],
    ids=["letters", "ligatures", "digit", "cells"],
)
def test_one_worse_document_fails(bench, output, metrics, cause):
    baseline = Baseline.of(bench())
    outcome = gate(bench(output), baseline)
    (verdict,) = outcome.regressions
    assert (outcome.exit_code, verdict.document, verdict.state) == (1, "a", "worse")
    assert ([change.metric for change in verdict.changes], verdict.cause) == (metrics, cause)


def test_a_new_failure_fails_and_its_repair_is_listed(bench):
    working, failing = Baseline.of(bench("")), Baseline.of(failed := bench(None))
    assert [verdict.state for verdict in gate(failed, working).regressions] == ["newly failing"]
    assert gate(failed, failing).exit_code == 0
    outcome = gate(bench(), failing)
    assert (outcome.exit_code, outcome.verdicts[0].state) == (0, "fixed")


def test_tolerances_other_metrics_and_limits_are_settings(bench):
    baseline, run = Baseline.of(bench()), bench(TRUTH.replace("ship", "shop", 2))
    assert gate(run, baseline).exit_code == 0
    assert gate(run, baseline, tolerance={"cer": 0.001}).exit_code == 1
    assert gate(run, baseline, tolerance={"cer": 0.001}, ignore=["cer"]).exit_code == 0
    assert gate(run, baseline, tolerance={"wer": 0}).exit_code == 1
    assert (
        gate(run, Baseline.of(run), ceiling={"cer": 0.001}).regressions[0].state == "past a limit"
    )
    assert gate(run := bench(PROSE), Baseline.of(run), floor={"value_recall": 0.9}).exit_code == 1
    with pytest.raises(pdfgauge.InputError, match="ceiling: cannot take 'row_recall'"):
        Policy.from_settings(ceiling={"row_recall": 1})


def test_improvements_and_new_documents_pass_and_are_listed(bench):
    baseline = Baseline.of(bench(PROSE, documents=["a"]))
    outcome = gate(bench(), baseline)
    assert outcome.exit_code == 0
    assert [(verdict.document, verdict.state) for verdict in outcome.verdicts] == [
        ("a", "better"),
        ("b", "new"),
    ]


@pytest.mark.parametrize(
    ("options", "obstacle"),
    [
        ({"documents": ["a"]}, "the run lacks the document b"),
        ({"backends": ["pypdf"]}, "the run lacks the backend dir:outputs"),
        ({"profile": "simple"}, "the scoring signature is"),
        ({"backends": ["pypdf", "pypdf==5.9.0"]}, "holds 2 versions of pypdf"),
    ],
)
def test_a_different_run_cannot_pass(bench, options, obstacle):
    baseline = Baseline.of(bench())
    outcome = gate(bench(**options), baseline)
    assert outcome.exit_code == 3
    assert obstacle in outcome.obstacles[0]


@pytest.mark.parametrize(("file", "obstacle"), [("a.pdf", "PDF"), ("a.txt", "truth")])
def test_a_changed_document_cannot_pass(bench, tmp_path, file, obstacle):
    baseline = Baseline.of(bench())
    with (tmp_path / "mine" / file).open("ab") as changed:
        changed.write(b"% more")
    outcome = gate(bench(), baseline)
    assert (outcome.exit_code, outcome.obstacles) == (3, [f"the {obstacle} of a has changed"])


@pytest.mark.parametrize(
    "options", [{"backends": "tesseract", "lang": "am"}, {"backends": "cmd:false"}]
)
def test_comparing_nothing_cannot_pass(bench, options):
    outcome = gate(run := bench(**options), Baseline.of(run))
    assert outcome.exit_code == 3
    assert outcome.obstacles[0].startswith("nothing was compared")


def test_a_lost_language_cannot_pass(bench):
    baseline = Baseline.of(bench(backends="tesseract", documents=["a"]))
    outcome = gate(bench(backends="tesseract", documents=["a"], lang="am"), baseline)
    assert (outcome.exit_code, outcome.obstacles[0]) == (3, "tesseract no longer supports a")


def test_the_baseline_keeps_the_range_of_an_unstable_result(bench, tmp_path):
    turns = tmp_path / "turns"
    script = f"import pathlib; p = pathlib.Path('{turns}'); t = p.read_text().split('|'); "
    script += "p.write_text('|'.join(t[1:])); print(t[0])"

    def run(*outputs):
        turns.write_text("|".join(outputs))
        command = f'cmd:{sys.executable} -c "{script}"'
        return bench(backends=command, documents=["a"], repeat=len(outputs))

    worse = TRUTH.replace("ship", "shop")
    Baseline.of(unstable := run(worse, TRUTH, TRUTH)).write(tmp_path / "baseline.json")
    assert (len(unstable.record.unstable), unstable.scores.cer[0]) == (1, 0)
    baseline = Baseline.read(tmp_path / "baseline.json")
    assert gate(run(worse), baseline).exit_code == gate(run(TRUTH), baseline).exit_code == 0
    assert gate(run(worse.replace("port", "part")), baseline).exit_code == 1


def test_a_baseline_is_sorted_and_the_same_each_time(bench, tmp_path):
    Baseline.of(bench()).write(path := tmp_path / "baseline.json")
    first = path.read_text()
    Baseline.of(bench()).write(path)
    assert path.read_text() == first
    assert json.dumps(json.loads(first)) == json.dumps(json.loads(first), sort_keys=True)
    assert first.count('"dir:outputs": {"') == 2


def test_a_metric_may_be_absent_from_a_whole_baseline_but_not_from_one_result(bench):
    baseline = Baseline.of(run := bench())
    first, second = (document.results["dir:outputs"] for document in baseline.documents.values())
    del first.metrics["row_recall"]
    assert gate(run, baseline).exit_code == 3
    del second.metrics["row_recall"]
    outcome = gate(run, baseline)
    assert (outcome.exit_code, outcome.unmeasured) == (0, ["row_recall, in the baseline"])
