"""The frozen corpus is what its suite and its manifest say."""

import unicodedata
from collections import Counter

import pytest
from pikepdf import Pdf
from samples import TEXT_BACKENDS, core, prose_fixtures

import pdfgauge
from pdfgauge.corpus.documents import BUILT_IN
from pdfgauge.corpus.manifest import generated_files
from pdfgauge_generators.direct.encodings import ENCODINGS
from pdfgauge_generators.genres.hazards import HAZARDS
from pdfgauge_generators.genres.templates import built_in_genres
from pdfgauge_generators.layouts import LAYOUTS
from pdfgauge_generators.planning import plan_suite
from pdfgauge_generators.postprocessing import LOCKS
from pdfgauge_generators.producers.registry import PRODUCERS
from pdfgauge_generators.reprints import REPRINTS
from pdfgauge_generators.scans import SCANS
from pdfgauge_generators.source_reader import built_in_texts
from pdfgauge_generators.suite import TAGGED, UNTAGGED

FILES = {path for path in (BUILT_IN / "core").rglob("*") if path.is_file()}
QUICKEST_FIRST = list(dict.fromkeys(["pdftotext", "pypdfium2", "pymupdf", *TEXT_BACKENDS]))


def test_every_file_has_its_hash():
    assert generated_files(BUILT_IN / "core") == FILES


def test_it_is_what_the_suite_and_the_texts_give_today():
    def facts(truth):
        return truth.text, truth.floating, truth.structure, truth.optional

    planned = {fixture.name: fixture for fixture in plan_suite("core")}
    assert {entry.name for entry in core()} == planned.keys()
    for entry in core():
        fixture = planned[entry.name]
        with Pdf.open(entry.path) as pdf:
            truth = fixture.document.truth(len(pdf.pages))
        assert (facts(entry.truth), entry.tags) == (facts(truth), fixture.tags), entry.name


def test_its_size():
    assert 180 <= len(core()) <= 220
    assert sum(path.stat().st_size for path in FILES) <= 12_000_000
    assert len(plan_suite("full")) >= 1000


def test_every_factor_has_a_fixture():
    for tag, values in {
        "text": [*built_in_texts(), *built_in_genres()],
        "producer": PRODUCERS,
        "layout": LAYOUTS,
        "encoding": [*ENCODINGS, *LOCKS],
        "hazard": HAZARDS,
        "reprint": REPRINTS,
        "tagging": [TAGGED, UNTAGGED],
    }.items():
        assert set(values) <= {document.tags.get(tag) for document in core()}, tag
    assert set(SCANS) <= {fixture.tags["scan"] for fixture in (*core(), *plan_suite("scans"))}


def test_no_script_or_producer_decides_the_ranking():
    # Every hazard is on an English letter from Chromium, so the genres are less even.
    for documents, most in ((prose_fixtures(), 1 / 3), (core(), 0.45)):
        for tag in ("script", "producer"):
            counts = Counter(document.tags[tag] for document in documents)
            assert max(counts.values()) < most * len(documents), counts
    scripts = {document.tags["text"]: document.tags["script"] for document in core()}
    texts = Counter(scripts.values())
    assert min(texts["arabic"], texts["japanese"], texts["latin"]) >= 8
    assert texts.total() >= 40


def characters(text):
    return Counter("".join(unicodedata.normalize("NFKD", pdfgauge.clean(text)).split()))


@pytest.mark.parametrize(
    ("tag", "value", "backends"),
    [
        ("kind", "text", QUICKEST_FIRST),
        ("scan", "ocr-layer", QUICKEST_FIRST),
        ("kind", "unrecoverable", ["tesseract"]),
    ],
)
def test_some_backend_finds_the_characters_of_every_truth(tag, value, backends, tmp_path):
    unread = {
        entry.name: characters(entry.truth.text) for entry in core() if entry.tags[tag] == value
    }
    assert unread
    for backend in backends:
        run = pdfgauge.run(backends=backend, documents=list(unread), output=tmp_path / backend)
        unread = {
            name: truth
            for name, truth in unread.items()
            if (truth & characters(run.output(name, backend))).total() < 0.95 * truth.total()
        }
        if not unread:
            break
    assert list(unread) == []
