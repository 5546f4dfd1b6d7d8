"""The frozen corpus is what its suite and its manifest say."""

import unicodedata
from collections import Counter

from samples import TEXT_BACKENDS, core

import pdfgauge
from pdfgauge.corpus.documents import BUILT_IN
from pdfgauge.corpus.manifest import generated_files
from pdfgauge_generators.direct.encodings import ENCODINGS
from pdfgauge_generators.layouts import LAYOUTS
from pdfgauge_generators.planning import plan_suite
from pdfgauge_generators.postprocessing import LOCKS
from pdfgauge_generators.producers.registry import PRODUCERS
from pdfgauge_generators.scans import SCANS
from pdfgauge_generators.source_reader import built_in_texts

FILES = {path for path in (BUILT_IN / "core").rglob("*") if path.is_file()}


def test_every_file_has_its_hash():
    assert generated_files(BUILT_IN / "core") == FILES


def test_it_is_what_the_suite_and_the_texts_give_today():
    def facts(truth):
        return truth.text, truth.floating, truth.structure

    planned = {
        fixture.name: (facts(fixture.document.truth(1)), fixture.tags)
        for fixture in plan_suite("core")
    }
    assert {entry.name: (facts(entry.truth), entry.tags) for entry in core()} == planned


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
        assert set(values) <= {document.tags[tag] for document in core()}, tag
    assert set(SCANS) <= {fixture.tags["scan"] for fixture in (*core(), *plan_suite("scans"))}


def test_no_script_or_producer_decides_the_ranking():
    for tag in ("script", "producer"):
        assert max(Counter(document.tags[tag] for document in core()).values()) < len(core()) / 3
    scripts = {document.tags["text"]: document.tags["script"] for document in core()}
    texts = Counter(scripts.values())
    assert min(texts["arabic"], texts["japanese"], texts["latin"]) >= 8
    assert texts.total() >= 40


def characters(text):
    return Counter("".join(unicodedata.normalize("NFKD", pdfgauge.clean(text)).split()))


def test_some_backend_finds_the_characters_of_every_truth(tmp_path):
    truths = {document.name: characters(document.truth.text) for document in core()}
    for number, (backends, only) in enumerate(
        [
            (TEXT_BACKENDS, {"kind": "text"}),
            (TEXT_BACKENDS, {"scan": "ocr-layer"}),
            (["tesseract"], {"kind": "unrecoverable"}),
        ]
    ):
        run = pdfgauge.run(backends=backends, only=only, output=tmp_path / str(number))
        for name in run.scores.document.unique():
            found = max(
                (truths[name] & characters(run.output(name, backend))).total()
                for backend in backends
            )
            assert found >= 0.95 * truths[name].total(), name
