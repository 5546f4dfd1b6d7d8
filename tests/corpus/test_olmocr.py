"""olmOCR-bench. benchmarks/olmocr_agreement.py compares our verdicts with its package's."""

import json
import shutil

import pytest

from pdfgauge.compare.olmocr_figures import olmocr_figures
from pdfgauge.corpus.documents import BUILT_IN, load_corpus
from pdfgauge.corpus.olmocr_tests import OlmocrTest
from pdfgauge.report.terminal import comparison
from pdfgauge.runs.benchmark import run
from pdfgauge.scoring.olmocr.verdicts import failed_tests

FILES = {
    "text": [
        {"pdf": "text/a.pdf", "type": "present", "text": "**oak** - ash", "first_n": None},
        {"pdf": "text/a.pdf", "type": "order", "before": "ash", "after": "oak", "url": "x"},
        {"pdf": "text/a.pdf", "type": "absent", "text": "9", "last_n": 9},
        {"pdf": "text/b.pdf", "type": "present", "text": "ELM", "case_sensitive": False},
    ],
    "math": [{"pdf": "math/c.pdf", "type": "math", "math": "x^2"}],
}


@pytest.fixture
def benchmark(tmp_path):
    data = tmp_path / "download/bench_data"
    pdf = next((BUILT_IN / "core").glob("en-river-article/typst_*.pdf"))
    for group, tests in FILES.items():
        (data / "pdfs" / group).mkdir(parents=True)
        for test in tests:
            shutil.copyfile(pdf, data / "pdfs" / test["pdf"])
        lines = (test | {"page": 1, "id": f"{group}_{at}"} for at, test in enumerate(tests))
        (data / f"{group}.jsonl").write_text("\n\n".join(map(json.dumps, lines)))
    return data


def test_the_overall_figure_is_a_mean_over_files(benchmark, tmp_path):
    for name, text in {"text/a": "oak — ash 1900", "text/b": "elm", "math/c": "語"}.items():
        (tmp_path / "outputs" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / f"outputs/{name}.txt").write_text(text, "utf-8")
    stored = run(benchmark.parent, f"dir:{tmp_path}/outputs", output=tmp_path / "run")
    scores = stored.scores.set_index("document")
    assert scores.loc["text/a", "failed_assertions"] == "order 1, olmocr 2, olmocr 3"
    assert scores.loc["text/a", ["pass_rate", "olmocr_pass_rate"]].tolist() == [2 / 3, 2 / 4]
    assert scores["cer"].isna().all()

    (figures,) = olmocr_figures(stored).backends
    assert figures.shares == {"baseline": 2 / 3, "text": 2 / 4}
    assert (figures.overall, figures.at_least) == pytest.approx((7 / 12, 7 / 18))
    table = " ".join(comparison(stored).split())
    assert "58.3 38.9 66.7 50.0" in table
    assert "Left out: 1 test of formulas, and with them all of math." in table

    for document in load_corpus(benchmark).documents:
        assert stored.truth(document.name) == document.truth
        assert document.tags["category"] == document.name.partition("/")[0]


def test_each_fault_gets_one_line(benchmark, caplog):
    lines = [
        '{"pdf": "text/a.pdf", ',
        "oops",
        '{"pdf": "text/a.pdf", "page": 1, "id": "x", "type": "footnote"}',
        '{"pdf": "text/a.pdf", "page": 1, "id": "y", "type": "present"}',
        '{"pdf": "text/a.pdf", "page": "one", "id": "z", "type": "baseline"}',
        '{"pdf": "text/gone.pdf", "page": 1, "id": "w", "type": "baseline"}',
    ]
    (benchmark / "more.jsonl").write_text("\r\n".join(lines), "utf-8-sig")
    assert len(load_corpus(benchmark).documents) == 3
    causes = ["line 1, and 1 more", "'footnote'", "no `text`", "`page`", "text/gone.pdf"]
    assert all(cause in line for cause, line in zip(causes, caplog.messages, strict=True))


def test_a_users_own_folder_is_not_the_benchmark(own_corpus):
    folder = own_corpus("pdfs/a")
    (folder / "log.jsonl").write_text('{"pdf": "a.pdf", "id": 1}')
    assert [document.truth_kind for document in load_corpus(folder).documents] == ["txt"]


PIPES = "| Wood | Qty |\n|---|---|\n| oak | **7** |"
SPANS = (
    "<table><tr><th>Wood</th><th colspan=2>Stock</th><th>Tax</th></tr>"
    "<tr><th rowspan=2>oak</th><td>1</td><td>2</td><td>3</td></tr>"
    "<tr><td>4</td><td>5</td><td>6</td></tr></table>"
)


@pytest.mark.parametrize(
    ("fields", "passing", "failing"),
    [
        ({"type": "present", "text": "red boat"}, "a *red*\nboat", "a red bo-\nat"),
        ({"type": "present", "text": "the red boat"}, "e", ""),
        ({"type": "present", "text": "red boats", "max_diffs": 2}, "a rod boats", "a rid beets"),
        ({"type": "absent", "text": "900", "first_n": 6}, "Year: 1900", "1900 was"),
        ({"type": "order", "before": "oak", "after": "ash"}, "ash oak ash", "ash oak"),
        (
            {"type": "order", "before": "red boat", "after": "harbour", "max_diffs": 1},
            "red bot, harbor",
            "harbor, red bot",
        ),
        ({"type": "table", "cell": "7", "top_heading": "Qty"}, PIPES, "Wood\tQty\noak\t7"),
        ({"type": "table", "cell": "7", "left": "oak", "down": "x"}, PIPES, PIPES + "\n|a|b|"),
        ({"type": "table", "cell": "oak", "ignore_markdown_tables": True}, SPANS, PIPES),
        (
            {"type": "table", "cell": "5", "top_heading": "Stock", "left_heading": "oak"},
            SPANS,
            SPANS.replace("rowspan=2", "rowspan=x"),
        ),
        ({"type": "baseline"}, "a" + "no" * 30, "a" + "no" * 31),
        ({"type": "baseline"}, "Tokyo", "東京"),
        ({"type": "baseline"}, "1", "---"),
        ({"type": "baseline", "max_length": 2}, "", "abc"),
        ({"type": "present", "text": "two", "page": 2}, "one\ftwo", "two\fone"),
    ],
)
def test_its_own_rules_keep_their_flaws(fields, passing, failing):
    tests = [OlmocrTest(group="g", id="t", **fields)]
    assert (failed_tests(tests, passing), failed_tests(tests, failing)) == ([], ["olmocr 1"])
