"""The extractors that run in Java or Node, whose process stays alive between documents."""

import os
import signal
from io import BytesIO
from pathlib import Path

import psutil
import pypdf
import pytest
from scans import fixture

import pdfgauge
from pdfgauge.backends.fingerprints import Fingerprinter
from pdfgauge.backends.npm_packages import modules_folder
from pdfgauge.backends.registry import known_backends
from pdfgauge.backends.specs import choose, resolve
from pdfgauge.workers.limits import Limits

IN_A_RUNTIME = ["pdfbox", "opendataloader", "pdfjs"]
PDF = fixture("en-river-article/typst*").read_bytes()
LIMITS = Limits(60)


def runtime_of(worker):
    (found,) = psutil.Process(worker._process.pid).children()[0].children()
    return found


def keeps_blank_pages(worker):
    writer = pypdf.PdfWriter()
    writer.add_blank_page(595, 842)
    writer.add_page(pypdf.PdfReader(BytesIO(PDF)).pages[0])
    writer.add_blank_page(595, 842)
    writer.write(saved := BytesIO())
    pages = worker.extract(saved.getvalue(), None, LIMITS).text.split("\f")
    return [bool(page.strip()) for page in pages] == [False, True, False]


def test_xberg_keeps_blank_pages():
    with resolve("xberg").worker() as worker:
        assert keeps_blank_pages(worker)


@pytest.mark.parametrize("name", IN_A_RUNTIME)
def test_one_process_reads_all_documents_and_its_cost_counts(name):
    with resolve(name).worker() as worker:
        first = worker.extract(PDF, None, LIMITS)
        process = runtime_of(worker)
        damaged = worker.extract(b"not a PDF", None, LIMITS)
        assert (damaged.status, damaged.text) == ("error", "")
        assert "Exception" in damaged.message
        assert keeps_blank_pages(worker)

        cpu_before, size = sum(process.cpu_times()[:2]), process.memory_info().rss
        later = [worker.extract(PDF, None, LIMITS) for _ in range(10)]
        cpu_seconds = sum(process.cpu_times()[:2]) - cpu_before
        assert runtime_of(worker) == process
    assert {(result.text, result.start_up_seconds) for result in later} == {(first.text, None)}
    assert sum(result.cpu_seconds for result in later) > cpu_seconds / 2
    assert later[-1].peak_mb > 0.9 * size / 1e6
    assert not process.is_running()


@pytest.mark.parametrize("name", ["pdfbox", "pdfjs"])
def test_after_a_hang_or_a_crash_nothing_is_left_and_the_next_document_is_read(name):
    with resolve(name).worker() as worker:
        text = worker.extract(PDF, None, LIMITS).text
        (hung := runtime_of(worker)).send_signal(signal.SIGSTOP)
        folder = Path(hung.cwd())
        assert worker.extract(PDF, None, Limits(0.3)).status == "timeout"
        assert not hung.is_running()
        assert not folder.exists()
        assert worker.extract(PDF, None, LIMITS).text == text
        runtime_of(worker).kill()
        again = worker.extract(PDF, None, LIMITS)
    assert again.text == text != ""
    assert again.start_up_seconds


@pytest.mark.parametrize(
    ("spec", "packages"),
    [
        ("pdfbox", "default-jre-headless default-jdk-headless"),
        ("opendataloader", "default-jre-headless default-jdk-headless"),
        ("opendataloader==2.5.24", "default-jre-headless default-jdk-headless"),
        ("pdfjs", "nodejs npm"),
    ],
)
def test_a_missing_runtime_is_named_with_its_packages(spec, packages, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(pdfgauge.InputError, match=f"^not installed: .* {packages}$"):
        resolve(spec)


def test_all_leaves_out_those_that_lack_their_runtime(monkeypatch):
    few = {name: known_backends()[name] for name in [*IN_A_RUNTIME, "pypdf"]}
    monkeypatch.setattr("pdfgauge.backends.specs.known_backends", lambda: few)
    monkeypatch.setenv("PATH", "")
    chosen, note = choose(["all"])
    assert [resolved.label for resolved in chosen] == ["pypdf"]
    assert "not installed: pdfbox, opendataloader, pdfjs." in note


def test_the_fingerprint_follows_the_files_of_the_package():
    before = Fingerprinter().fingerprint(resolved := resolve("pdfjs"))
    os.utime(modules_folder("pdfjs-dist") / "pdfjs-dist/legacy/build/pdf.worker.mjs")
    assert before.is_exact
    assert Fingerprinter().fingerprint(resolved).digest != before.digest


def test_without_a_pin_the_release_of_pdfjs_is_one_that_runs_on_this_node(monkeypatch):
    monkeypatch.delenv("PDFGAUGE_PDFJS_DIST_VERSION")
    with resolve("pdfjs").worker() as worker:
        assert worker.start().status == "ok"
