"""Curves, from small adapters whose errors and confidence are known."""

import json
from dataclasses import replace

import pytest

import pdfgauge
from pdfgauge.backends.backend import Backend, Recognized, UnsupportedError, UserTool
from pdfgauge.compare.curves import curves_of
from pdfgauge.report.site.builder import write_report


def read_letters(request):
    """Each document is its own reading, of two pages, after a % sign."""
    if request.language not in request.options["reads"]:
        raise UnsupportedError("not this language")
    text = request.pdf.decode().removeprefix("%")
    return [Recognized(text[:-1], 0.5), Recognized(text[-1:], 1)]


BOTH = Backend(
    "both", read_letters, UserTool(), "MIT", options={"reads": "ar en"}, languages=("en",)
)
ENGLISH = replace(BOTH, name="english", options={"reads": "en"})


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scans")
    readings = {
        ("a", "en", "one-column"): {"200dpi": "abcd e", "skew-3": "abcx e", "skew-12": "xxxx e"},
        ("b", "ar", "one-column"): {"200dpi": "abcd e", "skew-3": "abcd e", "skew-12": "abcd e"},
        ("c", "en", "one-column"): {"200dpi": "xxxx e", "skew-3": "xxxx e", "300dpi": "x"},
        ("c", "en", "two-columns"): {"skew-12": "xxxx e"},
    }
    for (text, language, layout), scans in readings.items():
        for scan, reading in scans.items():
            tags = {"text": text, "language": language, "layout": layout, "scan": scan}
            (folder / f"{text}{scan}.pdf").write_text(f"%{reading}")
            (folder / f"{text}{scan}.txt").write_text("abcd e")
            (folder / f"{text}{scan}.truth.json").write_text(json.dumps({"tags": tags}))
    return pdfgauge.run(folder, [BOTH, ENGLISH], output=tmp_path_factory.mktemp("run"))


def test_confidence_is_weighted_by_characters_and_stored(run):
    scores = run.scores.set_index(["document", "backend"]).confidence
    assert scores["a200dpi", "both"] == pytest.approx((4 * 0.5 + 1) / 5)
    assert scores.isna()["b200dpi", "english"]
    assert run.output("a200dpi", "both") == "abcd \fe"


def test_curves_on_one_chart_cover_the_same_whole_series(run):
    wide, narrow = curves_of(run)
    assert (wide.texts, list(wide.cer)) == (["a", "b"], ["both"])
    assert (narrow.texts, list(narrow.cer)) == (["a"], ["both", "english"])
    assert wide.cer["both"].to_dict() == pytest.approx({0: 0, 3: 1 / 12, 12: 4 / 12})
    assert narrow.cer["english"].to_dict() == pytest.approx({0: 0, 3: 1 / 6, 12: 4 / 6})
    assert list(narrow.confidence["english"]) == pytest.approx([0.6] * 3)


def test_only_a_run_with_a_series_has_the_section(run, site, tmp_path):
    write_report(run, tmp_path)
    for page in ("index.html", "report.md"):
        assert "charts/curves-skew-2.svg" in (tmp_path / page).read_text()
        assert "curves" not in (site[1] / page).read_text()
    assert "Confidence" in (tmp_path / "charts/curves-skew-2.svg").read_text()
