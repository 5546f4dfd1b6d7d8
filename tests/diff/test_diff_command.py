"""`diff` as a user or CI calls it."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pikepdf
import pytest
import yaml
from drawn import drawn, text_at
from markdown_it import MarkdownIt
from scans import fixture

LINES = ["The river board met on Monday evening", "It counted 1250 flooded fields in Ashby"]
TEXT = "\n".join(LINES)
NAME = "<img src=x> `a` @team"
READER = """
import pathlib, pypdf

def whole(path):
    return "\\n".join(page.extract_text() for page in pypdf.PdfReader(path).pages)

def glued(path):
    return whole(path).replace("board met on", "boardmeton")

def failing(path):
    raise KeyError("Monday at /home/me/secret")

def unstable(path):
    is_first = not pathlib.Path("seen").exists()
    pathlib.Path("seen").touch()
    return "" if is_first else whole(path)
"""


@pytest.fixture
def pdfs(tmp_path):
    (folder := tmp_path / "pdfs").mkdir()
    content = "".join(text_at(40, 300 - 16 * row, line) for row, line in enumerate(LINES))
    (folder / "a.pdf").write_bytes(drawn(content, pages=2))
    (tmp_path / "reader.py").write_text(READER)
    return folder


@pytest.fixture
def diff(pdfgauge_command):
    def run(old, new, *more, path="pdfs"):
        done = pdfgauge_command("diff", path, "-b", old, "-b", new, "--json", *more)
        assert done.out, done.err
        files = json.loads(done.out)["files"]
        return done.returncode, {file["file"]: file for file in files}

    return run


def stored(folder, outputs, suffix="txt"):
    folder.mkdir()
    for name, text in outputs.items():
        (folder / f"{name}.{suffix}").write_text(text)
    return f"dir:{folder}"


@pytest.mark.parametrize(
    ("old", "new", "pdf", "kind"),
    [
        ("5.0.1", "5.1.0", "ar-annual-report/libreoffice_one-column_amiri", "cells-glued"),
        ("6.16.1", "6.16.2", "ja-ferry*/chromium_vertical_*jp", "one-character-a-line"),
    ],
)
@pytest.mark.usefixtures("own_pins")
def test_real_regressions_are_worse_with_no_truth(diff, tmp_path, old, new, pdf, kind):
    shutil.copyfile(fixture(pdf), tmp_path / "a.pdf")
    code, files = diff(f"pypdf=={old}", f"pypdf=={new}", "--attempts", "1", path="a.pdf")
    assert (code, files["a"]["state"]) == (1, "worse")
    assert kind in [found["kind"] for found in files["a"]["differences"]]


def test_columns_that_come_to_be_interleaved_are_worse(diff, tmp_path):
    shutil.copyfile(fixture("en-*/*two-columns*"), tmp_path / "a.pdf")
    code, files = diff("pdftotext", "cmd:pdftotext -layout {pdf} -", "--attempts=1", path="a.pdf")
    assert (code, files["a"]["cause"]) == (1, "order")


def test_locked_and_damaged_files_and_outputs_without_pages(diff, pdfs):
    with pikepdf.open(pdfs / "a.pdf") as pdf:
        pdf.save(pdfs / "locked.pdf", encryption=pikepdf.Encryption(user="open", owner="sesame"))
    (pdfs / "a.pdf").write_bytes(b"%PDF-1.7 and no more")
    code, files = diff("py:reader:whole", "py:reader:glued")
    assert (code, {file["state"] for file in files.values()}) == (3, {"not compared"})
    assert "--password" in files["locked"]["basis"]
    code, files = diff("py:reader:whole", "py:reader:glued", "--password=open", "--attempts=1")
    assert (code, files["locked"]["state"], files["locked"]["cause"]) == (1, "worse", "spacing")


@pytest.mark.usefixtures("pdfs")
def test_an_unstable_backend_is_not_worse_than_itself(diff, tmp_path):
    code, files = diff("py:reader:whole", "py:reader:unstable", "--strict")
    assert (code, files["a"]["state"]) == (0, "same")
    random = "cmd:sh -c 'od -An -N64 /dev/urandom'"
    assert diff(random, f"again={random}", "--strict")[0] == 0


@pytest.mark.usefixtures("pdfs")
def test_a_new_failure_fails_without_its_message(diff):
    code, files = diff("pypdf", "py:reader:failing", "--attempts=1")
    assert (code, files["a"]["state"]) == (1, "newly failing")
    assert files["a"]["basis"] == "the new fails (KeyError)"
    code, files = diff("py:reader:failing", "pypdf")
    assert (code, files["a"]["state"]) == (0, "fixed")


def test_what_diff_writes_is_safe_to_share(pdfgauge_command, pdfs, tmp_path):
    shutil.copyfile(pdfs / "a.pdf", pdfs / f"{NAME}.pdf")
    old = stored(tmp_path / "old", dict.fromkeys(["a", NAME], f"{TEXT}\f{TEXT}"))
    outputs = {"a": f"# {TEXT}\f{TEXT}", NAME: f"{TEXT}\f{TEXT.replace('1250', '1230')}"}
    command = ("diff", pdfs, "-b", old, "-b", stored(tmp_path / "new", outputs, "md"))
    step = tmp_path / "step.md"
    files = ("--junit", "junit.xml", "--summary", "summary.md")
    done = pdfgauge_command(*command, *files, env=os.environ | {"GITHUB_STEP_SUMMARY": str(step)})
    assert done.returncode == 1
    assert "Changed: page 2 of 2; OCR read page 2" in done.out
    assert done.out.endswith("FAILED: 1 worse, 1 same\n")
    summary, junit = ((tmp_path / name).read_text() for name in ("summary.md", "junit.xml"))
    assert step.read_text() == summary
    for text in (done.out, summary, junit, pdfgauge_command(*command, "--json").out):
        assert not re.search(f"1230|1250|counted|flooded|{tmp_path}", text)
    assert "<img" not in MarkdownIt().render(summary)
    failures = ElementTree.fromstring(junit).findall(".//testcase[failure]")
    assert [case.get("name") for case in failures] == [NAME]
    again = shlex.split(re.search("Reproduce: pdfgauge (.*)", done.out)[1])
    assert "1230" in pdfgauge_command(*again).out


def test_the_action_diffs_with_the_projects_settings(pdfs, tmp_path):
    action = yaml.safe_load((Path(__file__).parents[2] / "action.yml").read_text())
    step = action["runs"]["steps"][-1]
    old = stored(tmp_path / "the old", {"a": f"{TEXT}\f{TEXT}"})
    new = stored(tmp_path / "the new", {"a": f"{TEXT}\f{TEXT} unseen words"})
    settings = '[tool.pdfgauge]\ncorpora = "pdfs"\nmarkdown = ["other"]\nstrict = true\n'
    (tmp_path / "pyproject.toml").write_text(settings)

    def exit_code(**inputs):
        variables = os.environ | dict.fromkeys(step["env"], "") | inputs
        variables["PATH"] = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
        return subprocess.run(["bash", "-ec", step["run"]], cwd=tmp_path, env=variables).returncode

    assert exit_code(OLD=old, NEW=new, JUNIT="junit.xml") == 1
    assert 'failure type="unsure"' in (tmp_path / "junit.xml").read_text()
    assert exit_code(OLD=old, NEW=new, PDFS=f"{pdfs}/a.pdf\n", STRICT="false") == 0
    assert exit_code(OLD=old) == exit_code(OLD=old, NEW=new, BASELINE="baseline.json") == 2


@pytest.mark.usefixtures("pdfs")
def test_mistakes_get_one_message(pdfgauge_command):
    both = ("-b", "pypdf", "-b", "pdfminer")
    for arguments, message in [
        (("-b", "pypdf"), "-b OLD -b NEW"),
        ((*both, "--junit", "reader.py"), "not overwritten"),
        ((*both, "--markdown", "other"), "choose from pypdf, pdfminer"),
    ]:
        done = pdfgauge_command("diff", "pdfs", *arguments)
        assert (done.returncode, message in done.err) == (2, True), done.err


def test_markdown_that_loses_all_its_headings_is_worse(pdfs, diff, tmp_path):
    page = "# {}\n\n# {}\n".format(*LINES)
    old = stored(tmp_path / "old", {"a": f"{page}\f{page}"}, "md")
    new = stored(tmp_path / "new", {"a": f"{page}\f{page}".replace("# ", "")}, "md")
    code, files = diff(old, new)
    assert (code, files["a"]["basis"]) == (1, "the new has lost all headings")
    code, files = diff(new, old)
    assert (code, files["a"]["state"]) == (0, "unsure")
