"""The frozen corpus is what its suite and its manifest say."""

import unicodedata
from collections import Counter

from samples import TEXT_BACKENDS, core

import pdfgauge
from pdfgauge.corpus.documents import BUILT_IN
from pdfgauge.corpus.manifest import generated_files
from pdfgauge_generators.direct.encodings import ENCODINGS
from pdfgauge_generators.finishing import LOCKS
from pdfgauge_generators.layouts import LAYOUTS
from pdfgauge_generators.planning import plan_suite
from pdfgauge_generators.producers.registry import PRODUCERS
from pdfgauge_generators.reading import built_in_texts
from pdfgauge_generators.scanning import SCANS

FILES = {path for path in (BUILT_IN / "core").rglob("*") if path.is_file()}


def test_every_file_has_its_hash():
    assert generated_files(BUILT_IN / "core") == FILES


def test_it_is_what_the_suite_and_the_texts_give_today():
    planned = {each.name: (each.page.truth(1).text, each.tags) for each in plan_suite("core")}
    assert {each.name: (each.truth.text, each.tags) for each in core()} == planned


def test_its_size():
    assert 100 <= len(core()) <= 150
    assert sum(path.stat().st_size for path in FILES) <= 8_000_000
    assert len(plan_suite("full")) >= 1000


def test_every_factor_has_a_fixture():
    for tag, values in {
        "text": built_in_texts(),
        "producer": PRODUCERS,
        "layout": LAYOUTS,
        "encoding": [*ENCODINGS, *LOCKS],
    }.items():
        assert set(values) <= {each.tags[tag] for each in core()}, tag
    assert set(SCANS) <= {each.tags["scan"] for each in (*core(), *plan_suite("scans"))}


def test_no_script_or_producer_decides_the_ranking():
    for tag in ("script", "producer"):
        assert max(Counter(each.tags[tag] for each in core()).values()) < len(core()) / 3
    texts = Counter(script for _, script in {(d.tags["text"], d.tags["script"]) for d in core()})
    assert min(texts["arabic"], texts["japanese"], texts["latin"]) >= 8
    assert texts.total() >= 40


def characters(text):
    return Counter("".join(unicodedata.normalize("NFKD", pdfgauge.clean(text)).split()))


def test_some_backend_finds_the_characters_of_every_truth(tmp_path):
    truths = {each.name: characters(each.truth.text) for each in core()}
    for number, (backends, only) in enumerate(
        [
            (TEXT_BACKENDS, {"kind": "text"}),
            (TEXT_BACKENDS, {"scan": "ocr-layer"}),
            (["tesseract"], {"kind": "unrecoverable"}),
        ]
    ):
        run = pdfgauge.run(backends=backends, only=only, output=tmp_path / str(number))
        for name in run.scores.document.unique():
            found = max((truths[name] & characters(run.output(name, b))).total() for b in backends)
            assert found >= 0.95 * truths[name].total(), name
