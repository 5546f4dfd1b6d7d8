import json
import os
import shutil
import signal
import subprocess
import sys
import time
from dataclasses import replace

import pikepdf
import pytest
from drawn import drawn, text_at
from selectolax.lexbor import LexborHTMLParser

from pdfgauge.check.checker import Checker, find_pdfs
from pdfgauge.corpus.documents import BUILT_IN
from pdfgauge.runs.checkpoint import cache_alone
from pdfgauge.runs.executors.local import LocalExecutor

PDF = next((BUILT_IN / "core").glob("en-river-article/typst_*.pdf"))
# A backend that logs its calls, and waits on a second document for as long as `hold` exists.
TOOL = """#!/bin/sh
echo call >> calls
while [ -e hold ] && [ "$(wc -l < calls)" -gt 1 ]; do sleep 0.05; done
pdftotext "$1" -
"""


def all_bytes(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def without_ocr(tmp_path):
    """An environment with an empty cache and no Tesseract, so that a check is quick."""
    (programs := tmp_path / "bin").mkdir()
    for name in ("pdftotext", "wc", "sleep"):
        (programs / name).symlink_to(shutil.which(name))
    return os.environ | {"PATH": str(programs), "PDFGAUGE_CACHE_DIR": str(tmp_path / "cache")}


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    """A folder with `mine`, its check in `check`, and the cache that this filled."""
    top = tmp_path_factory.mktemp("stored")
    for folder in ("mine", "theirs"):
        (top / folder).mkdir()
    shutil.copyfile(PDF, top / "mine/<b>river.pdf")
    (top / "mine/cut.pdf").write_bytes(PDF.read_bytes()[:300])
    text = (
        PDF.with_suffix(".txt").read_text().replace("46 hectares", "48&lt;script>\ud800 hectares")
    )
    (top / "theirs/<b>river.md").write_text(text, errors="surrogatepass")
    arguments = [top / "mine", "-b", "pypdfium2", "-b", f"dir:{top}/theirs", "-o", top / "check"]
    arguments += ["-b", "pdfgauge"]
    environment = os.environ | {"PDFGAUGE_CACHE_DIR": str(top / "cache")}
    command = [sys.executable, "-m", "pdfgauge", "check", *arguments]
    subprocess.run(command, env=environment, check=True, capture_output=True)
    return top


def test_one_more_backend_costs_only_what_is_new(stored, monkeypatch):

    def logged(method):
        def call(executor, first, *arguments):
            work.append(getattr(first, "label", None) or first.__name__)
            return method(executor, first, *arguments)

        return call

    work = []
    monkeypatch.setenv("PDFGAUGE_CACHE_DIR", str(stored / "cache"))
    for name in ("call", "extract"):
        monkeypatch.setattr(LocalExecutor, name, logged(getattr(LocalExecutor, name)))
    with cache_alone(use_cache=True) as checkpoint:
        checker = replace(Checker.ready(["pypdfium2", "pypdf"]), checkpoint=checkpoint)
        first, second = (checker.check(find_pdfs([stored / "mine/<b>river.pdf"])) for _ in "12")
    assert work == ["pypdf"]
    assert first == second
    assert first.files[0].backends[0].estimated_cer < 0.1


def test_the_site_is_private_by_default(stored, pdfgauge_command, tmp_path):
    assert pdfgauge_command("report", stored / "check", "-o", "site").returncode == 0
    files = all_bytes(tmp_path / "site")
    assert {path.suffix for path in files} == {".html", ".css", ".js", ".json"}
    pages = "".join(content.decode() for path, content in files.items() if path.suffix == ".html")
    for shown in ("Use pypdfium2", "Estimates, not measured", "disputed place", "not marked"):
        assert shown in pages
    for hidden in ("hectares", "Floodplain", ">46<", "<b>river", str(stored), "http"):
        assert hidden not in pages


def test_a_disputed_place_is_marked_on_its_page(stored, pdfgauge_command, tmp_path):
    pdfgauge_command("report", stored / "check", "-o", "site", "--include-content")
    (page,) = (path.read_text() for path in (tmp_path / "site/documents").glob("b-river*.html"))
    tree = LexborHTMLParser(page)
    (place,) = (place for place in tree.css(".place") if place.css_first("dt").text() == "46")
    assert [reading.text() for reading in place.css("dt")] == ["46", "48<script><U+D800>"]
    assert any("Floodplain" in heading.text() for heading in tree.css("th"))
    assert tree.css(f".page a[href='#{place.id}'] rect")
    assert (tmp_path / "site/documents" / tree.css_first("image").attributes["href"]).is_file()
    pdfgauge_command("report", stored / "check", "-o", "site")
    assert not list((tmp_path / "site").rglob("*.webp"))


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("gate check --baseline new.json --accept", "holds a check"),
        ("gate check --baseline new.json", "holds a check"),
        ("table check", "holds a check"),
        ("failures check", "holds a check"),
        ("run mine -b pypdf -o check", "holds a check"),
        ("report check -o site --against check", "holds a check"),
        ("report check -o check", "would be published"),
        ("report check -o mine", "would be published"),
        ("report check -o check/evidence/site", "own files"),
        ("check mine -b pypdf -o mine", "holds other files"),
    ],
)
def test_a_check_is_no_run_and_nothing_is_lost(
    command, message, stored, pdfgauge_command, tmp_path
):
    for name in ("check", "mine"):
        shutil.copytree(stored / name, tmp_path / name)
    before = all_bytes(tmp_path)
    done = pdfgauge_command(*command.split())
    assert (done.returncode, done.err.count("\n")) == (2, 1)
    assert message in done.err
    assert all_bytes(tmp_path) == before


def test_a_later_format_is_named(stored, pdfgauge_command, tmp_path):
    record = shutil.copytree(stored / "check", tmp_path / "check") / "check.json"
    record.write_text(json.dumps(json.loads(record.read_text()) | {"format": 2}))
    assert "not in a format that" in pdfgauge_command("report", "check", "-o", "site").err


def test_a_stopped_check_goes_on(own_corpus, without_ocr, pdfgauge_command, tmp_path):
    for name in "ab":
        own_corpus(name)
    (tmp_path / "tool").write_text(TOOL)
    (tmp_path / "tool").chmod(0o755)
    (hold := tmp_path / "hold").touch()
    (calls := tmp_path / "calls").touch()
    arguments = ["check", ".", "-b", f"cmd:{tmp_path}/tool {{pdf}}", "-o", "check", "--jobs", "1"]
    command = [sys.executable, "-m", "pdfgauge", *arguments]
    with subprocess.Popen(command, cwd=tmp_path, env=without_ocr) as process:
        while process.poll() is None and len(calls.read_text().split()) < 2:
            time.sleep(0.05)
        process.send_signal(signal.SIGKILL)
    hold.unlink()
    assert "not a finished check" in pdfgauge_command("report", "check", "-o", "site").err
    assert "an unfinished check" in pdfgauge_command("run", "mine", "-o", "check").err

    assert "Going on with the unfinished check" in pdfgauge_command(*arguments, env=without_ocr).err
    assert len(calls.read_text().split()) == 3
    # It replaces itself, and its copies of pages are no documents.
    assert "== 2 files" in pdfgauge_command(*arguments, env=without_ocr).out


def test_nothing_of_a_locked_file_is_cached(without_ocr, pdfgauge_command, tmp_path):
    def cached():
        return pdfgauge_command("cache", env=without_ocr).out

    with pikepdf.open(PDF) as pdf:
        pdf.save(tmp_path / "locked.pdf", encryption=pikepdf.Encryption(user="sesame", owner="x"))
    empty = cached()
    arguments = "check", "-b", "pypdfium2", "--password", "sesame"
    done = pdfgauge_command(*arguments, "locked.pdf", "-o", "check", env=without_ocr)
    assert "Use pypdfium2" in done.out
    pdfgauge_command(*arguments, PDF, "--no-cache", env=without_ocr)
    assert cached() == empty
    for content in all_bytes(tmp_path / "check").values():
        assert b"sesame" not in content
        assert b"%PDF" not in content
    pdfgauge_command(*arguments, PDF, env=without_ocr)
    assert cached() != empty


def test_a_large_folder_is_sampled_and_its_faults_are_named(
    own_corpus, without_ocr, pdfgauge_command
):
    for number in range(110):
        folder = own_corpus(f"{number // 10}/{number}", "ko-export-report/pikepdf*")
    for number in range(30):
        (folder / f"cut{number}.pdf").write_bytes(b"%PDF-1.7")
    arguments = "check", "mine", "-b", "pypdfium2", "--jobs", 1
    printed = pdfgauge_command(*arguments, "-o", "check", env=without_ocr).out
    assert "Read 60 of 140 files" in printed
    assert "Could not be read: 30" in printed
    assert printed.count("It cannot be opened") == 30
    assert len({line.split("/")[1] for line in printed.splitlines() if ": use " in line}) > 8
    assert pdfgauge_command("report", "check", "-o", "site").returncode == 0
    done = pdfgauge_command(*arguments, "--read-all", "--json", env=without_ocr)
    assert json.loads(done.out)["compared"] == 110


def test_two_orders_are_quoted_only_with_content(pdfgauge_command, tmp_path):
    sender = ["Juniper Allotment Society", "Fourteen Weir Lane", "Eastwick Common"]
    recipient = ["Harbour Master Office", "Northern Quay Buildings", "Saltmarsh Village"]
    content = "".join(
        text_at(x, 340 - 14 * row, line)
        for x, lines in ((40, sender), (360, recipient))
        for row, line in enumerate(lines)
    )
    (tmp_path / "a.pdf").write_bytes(drawn(content))
    for name, lines in {"one": sender + recipient, "two": recipient + sender}.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "a.txt").write_text("\n".join(lines))
    pdfgauge_command("check", "a.pdf", "-b", "dir:one", "-b", "dir:two", "-o", "check")

    def page(*options):
        pdfgauge_command("report", "check", "-o", "site", *options)
        (path,) = (tmp_path / "site/documents").glob("*.html")
        return LexborHTMLParser(path.read_text())

    private = page()
    assert [title.text() for title in private.css(".orders h4")] == ["dir:one", "dir:two"]
    assert "Harbour" not in private.html
    first, second = (reading.text() for reading in page("--include-content").css(".orders .text"))
    assert "Eastwick Common Harbour Master" in first
    assert "Saltmarsh Village Juniper" in second
