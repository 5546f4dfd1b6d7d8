"""The gate on a baseline of an earlier `core`, made by editing one of today's."""

import shlex
from pathlib import Path
from xml.etree import ElementTree

import pytest

import pdfgauge
from pdfgauge.compare.baseline import Baseline
from pdfgauge.compare.gate import judge
from pdfgauge.compare.policy import Policy
from pdfgauge.report.gate_text import as_markdown, for_terminal
from pdfgauge.report.junit import as_junit
from pdfgauge.report.regressions import Describer

ARABIC = {"script": "arabic", "producer": "chromium", "kind": "text"}
MESSAGE = (
    "The built-in corpus has changed: 30 documents removed, 1 document changed, 2 documents added."
)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return pdfgauge.run("core", "pdftotext", only=ARABIC, output=tmp_path_factory.mktemp("run"))


def earlier(run, prefix=""):
    """Return a baseline that has 30 more documents, lacks two and has another truth of one."""
    baseline = Baseline.of(run)
    documents = baseline.documents
    added, also_added, changed, *_ = (name for name in documents if name.startswith(prefix))
    documents |= {f"{prefix}retired/{number}": documents[added] for number in range(30)}
    documents[changed] = documents[changed].model_copy(update={"truth_sha256": "0"})
    del documents[added], documents[also_added]
    return baseline


def gated(run, baseline):
    outcome = judge(run, baseline, Policy.from_settings())
    describe = Describer(run, include_content=False, baseline=Path("/secret/old scores.json"))
    texts = (write(outcome, describe) for write in (for_terminal, as_markdown, as_junit))
    return outcome, *(" ".join(text.split()) for text in texts)


def test_one_message_has_the_one_command(run):
    outcome, *texts = gated(run, earlier(run))
    assert (outcome.exit_code, outcome.obstacles) == (3, [])
    assert sum(bool(verdict.before) for verdict in outcome.verdicts) == len(run.scores) - 3
    command = f"pdfgauge gate {run.folder.name} --baseline 'old scores.json' --accept"
    (error,) = ElementTree.fromstring(texts[2]).iter("error")
    for text in (*texts[:2], error.get("message")):
        assert text.count(MESSAGE) == text.count(command) == text.count("--accept") == 1
        assert not any(word in text for word in ("retired", "New", "secret"))


def test_a_regression_on_an_unchanged_document_still_fails(run):
    baseline = earlier(run)
    name = run.record.documents[-1].name
    baseline.documents[name].results["pdftotext"].metrics.update(cer_strict=-1.0, cer_unordered=0.0)
    outcome, text, *_ = gated(run, baseline)
    assert (outcome.exit_code, [verdict.document for verdict in outcome.regressions]) == (1, [name])
    assert MESSAGE in text
    assert "accepting would hide it" in text


def test_the_command_brings_the_baseline_up_to_date(pdfgauge_command, run, tmp_path):
    (tmp_path / "run").symlink_to(run.folder)
    earlier(run).write(tmp_path / "old scores.json")
    gate = ("gate", tmp_path / "run", "--baseline", "old scores.json")
    command = pdfgauge_command(*gate).out.splitlines()[-2]
    assert pdfgauge_command(*shlex.split(command)[1:]).returncode == 0
    done = pdfgauge_command(*gate)
    assert (done.returncode, "corpus" in done.out) == (0, False)


def test_documents_that_were_only_added_pass_with_the_message(run):
    baseline = Baseline.of(run)
    baseline.documents.popitem()
    outcome, text, *_ = gated(run, baseline)
    assert (outcome.exit_code, "1 document added" in text) == (0, True)


def test_a_narrower_run_is_no_change_of_the_corpus(run, tmp_path):
    first = run.record.documents[0].name
    narrow = pdfgauge.run("core", "pdftotext", documents=[first], output=tmp_path / "run")
    outcome, text, *_ = gated(narrow, Baseline.of(run))
    assert (outcome.exit_code, len(outcome.obstacles), "corpus" in text) == (3, 1, False)
    assert "--only or --document left out" in text


def test_a_users_own_documents_are_still_named(run, own_corpus, tmp_path):
    names = ["mine/kept", *(f"core/{entry.name}" for entry in run.record.documents)]
    corpora = ["core", own_corpus("kept")]
    both = pdfgauge.run(corpora, "pdftotext", documents=names, output=tmp_path / "run")
    baseline = earlier(both, "core/")
    baseline.documents["mine/lost"] = baseline.documents["mine/kept"]
    outcome, text, *_ = gated(both, baseline)
    assert (outcome.obstacles, MESSAGE in text) == (["the run lacks the document mine/lost"], True)
    # A baseline of another corpus is not an earlier `core`.
    assert "built-in" not in gated(run, baseline)[1]
