import os
import shutil
import subprocess
import sys
import time
from dataclasses import replace
from importlib import metadata
from pathlib import Path

import pandas as pd
import pikepdf
import pytest

import pdfgauge
from pdfgauge.backends.backend import Program
from pdfgauge.backends.environments import Environment
from pdfgauge.backends.fingerprints import Fingerprinter
from pdfgauge.backends.specs import choose
from pdfgauge.runs.cache import Cache


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PDFGAUGE_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache/cached-outputs"


@pytest.fixture
def run(own_corpus, tmp_path):
    folder = own_corpus("a")
    return lambda backends="pypdf", **options: pdfgauge.run(
        folder, backends, output=tmp_path / "run", **options
    )


def fingerprint_of(chosen):
    return Fingerprinter().fingerprint(chosen)


def test_a_second_run_extracts_nothing_and_gives_the_same(run, cache):
    first, second = (run(["pypdf", "pdftotext", "pdfgauge"]) for _ in range(2))
    assert (first.record.cached, second.record.cached) == (0, 3)
    pd.testing.assert_frame_equal(first.scores, second.scores)
    assert [path.stat().st_mode & 0o077 for path in (cache, *cache.iterdir())] == [0, 0]


def test_a_new_truth_or_rule_is_scored_without_extracting(run, tmp_path):
    before = run().scores.cer[0]
    assert (other := run(profile="simple", unit="grapheme")).record.cached == 1
    assert "simple" in other.record.signature
    (tmp_path / "mine/a.txt").write_text("Another text altogether")
    assert ((after := run()).record.cached, after.scores.cer[0] > 1 > before) == (1, True)


def test_what_goes_past_the_cache(run, own_corpus):
    run(no_cache=True)
    assert [run().record.cached, run(timeout=500).record.cached] == [0, 1]
    assert [run(no_cache=True).record.cached, run(repeat=2).record.cached] == [0, 0]
    assert list(run(timeout=1e-4).scores.status) == ["timeout"]
    assert list(run().scores.status) == ["ok"]
    own_corpus("a", "en-office-report/typst*")
    assert run().record.cached == 0


def test_a_command_is_always_run_again(run, tmp_path):
    for text in ("first", "second"):
        (tmp_path / "answer").write_text(text)
        assert run(f"cmd:cat {tmp_path / 'answer'}").output("a", "cmd:cat") == text


def test_text_that_needed_a_password_is_not_kept(run, tmp_path):
    with pikepdf.open(tmp_path / "mine/a.pdf", allow_overwriting_input=True) as pdf:
        pdf.save(encryption=pikepdf.Encryption(user="sesame"))
    assert list(run(passwords=["sesame"]).scores.status) == ["ok"]
    assert Cache().count() == 0


def test_a_library_that_is_edited_or_is_a_checkout_has_another_fingerprint(tmp_path):
    (chosen,), _ = choose(["pypdf"])
    site = Path(str(metadata.distribution("pypdf").locate_file("")))
    copy = tmp_path / site.relative_to(sys.prefix)
    for path in site.glob("pypdf[-]*"), [site / "pypdf"]:
        for package in path:
            shutil.copytree(package, copy / package.name)
    chosen = replace(chosen, environment=Environment(tmp_path), dependencies={"pypdf": "any"})
    before = fingerprint_of(chosen)
    assert (before.is_exact, fingerprint_of(chosen)) == (True, before)
    (copy / "pypdf/_page.py").write_text("")
    os.utime(copy / "pypdf/_page.py", (time.time() + 5,) * 2)
    assert fingerprint_of(chosen).digest != before.digest
    (next(copy.glob("*-info")) / "direct_url.json").write_text(
        '{"url": "file:///x", "dir_info": {}}'
    )
    assert not fingerprint_of(chosen).is_exact


def test_a_checkout_on_pythonpath_is_not_taken_for_the_release(tmp_path, monkeypatch):
    (tmp_path / "pypdf").mkdir()
    (tmp_path / "pypdf/__init__.py").touch()
    (chosen,), _ = choose(["pypdf"])
    release = fingerprint_of(chosen)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert not fingerprint_of(chosen).is_exact
    assert fingerprint_of(chosen).versions != release.versions


def test_options_and_data_files_are_in_the_fingerprint(tmp_path):
    (plain, layout), _ = choose(["pdftotext", "pdftotext-layout"])
    assert fingerprint_of(plain).digest != fingerprint_of(layout).digest
    source = Program("pdftotext", "-v", data=lambda: [tmp_path])
    with_data = replace(plain, backend=replace(plain.backend, source=source))
    before = fingerprint_of(with_data)
    (tmp_path / "Adobe-Japan1").touch()
    assert fingerprint_of(with_data).digest != before.digest


def test_an_edit_to_our_extractor_is_seen(own_corpus, tmp_path):
    shutil.copytree(Path(pdfgauge.__file__).parent, tmp_path / "copy/pdfgauge")
    command = [sys.executable, "-m", "pdfgauge", "run", own_corpus("a"), "-o", tmp_path / "run"]

    def messages():
        named = [*command, "-b", "pdfgauge", "-b", "pypdf"]
        return subprocess.run(named, cwd=tmp_path / "copy", capture_output=True, text=True).stderr

    assert "cache" not in messages()
    with (tmp_path / "copy/pdfgauge/extractor/layout/bidi.py").open("a") as file:
        file.write("\n")
    assert "1 of 2 outputs came from the cache" in messages()


def test_a_backend_that_changes_during_a_run_stops_it(own_corpus, tmp_path):
    shutil.copytree(Path(pdfgauge.__file__).parent, tmp_path / "copy/pdfgauge")
    editor = "cmd:sh -c 'echo >> pdfgauge/extractor/layout/bidi.py'"
    command = [sys.executable, "-m", "pdfgauge", "run", own_corpus("a"), "--jobs=1", "-b", editor]
    done = subprocess.run([*command, "-b", "pdfgauge"], cwd=tmp_path / "copy", capture_output=True)
    assert (done.returncode, b"pdfgauge was changed during the run" in done.stderr) == (2, True)


def test_it_is_bounded_and_the_oldest_go_first(cache, monkeypatch):
    monkeypatch.setenv("PDFGAUGE_CACHE_MB", "1")
    bounded = Cache()
    for number in range(3000):
        bounded.put(str(number), os.urandom(500).hex())
    assert (bounded.get("0"), len(bounded.get("2999"))) == (None, 1000)
    bounded.close()
    assert sum(path.stat().st_size for path in cache.iterdir()) <= 1_000_000


def test_the_command_shows_and_clears_it_even_when_it_is_damaged(run, cache, pdfgauge_command):
    run()
    assert "3 entries" in pdfgauge_command("cache").out
    assert "0 entries" in pdfgauge_command("cache", "--clear").out
    next(cache.iterdir()).write_bytes(b"rubbish" * 1000)
    assert list(run().scores.status) == ["ok"]
    pdfgauge_command("cache", "--clear")
    assert [run().record.cached for _ in range(2)] == [0, 1]
