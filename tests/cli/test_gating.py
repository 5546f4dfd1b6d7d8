"""`gate` and `bisect` as CI calls them."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
ARABIC = "ar-annual-report/libreoffice_one-column_amiri"
VERTICAL = "ja-ferry-essay/chromium_vertical_noto-serif-cjk-jp"
GATE = ("gate", "run", "--baseline", "baseline.json")


@pytest.mark.parametrize(
    ("name", "good", "bad", "document", "cause"),
    [
        ("pypdfium2", "5.12.1", "5.13.0", ARABIC, "reversed"),
        ("pypdf", "6.5.0", "6.6.0", VERTICAL, "KeyError"),
        ("pypdf", "6.16.1", "6.16.2", VERTICAL, "spacing (There is one character on each line)"),
        ("pypdf", "5.0.1", "5.1.0", ARABIC, "spacing (Neighbouring cells or numbers are glued"),
    ],
)
@pytest.mark.usefixtures("own_pins")
def test_real_regressions_are_caught_with_their_cause(
    pdfgauge_command, name, good, bad, document, cause
):
    pdfgauge_command("run", "-b", f"{name}=={good}", "--document", document, "-o", "run")
    assert pdfgauge_command(*GATE, "--accept").returncode == 0
    assert pdfgauge_command(*GATE).returncode == 0
    pdfgauge_command("run", "-b", f"{name}=={bad}", "--document", document, "-o", "run")
    done = pdfgauge_command(*GATE)
    assert done.returncode == 1
    assert f"Cause: {cause}" in done.out
    assert f"{name} {good} → {bad}" in done.out
    assert ("Example: " in done.out) == (cause != "KeyError")
    again = shlex.split(re.search("Reproduce: pdfgauge (.*)", done.out)[1])
    assert pdfgauge_command(*again, "-o", "run").returncode == 0
    assert pdfgauge_command(*GATE).out == done.out


def test_bisect_finds_the_release(pdfgauge_command):
    done = pdfgauge_command("bisect", "pypdf", "6.7.0", "7.0.0", "--document", VERTICAL)
    assert done.returncode == 0
    assert done.out.endswith("Last good release: pypdf 6.16.1\nFirst bad release: pypdf 6.16.2\n")
    sound = pdfgauge_command("bisect", "pypdf", "6.16.0", "6.16.1", "--document", VERTICAL)
    assert sound.returncode == 2
    assert "is not worse" in sound.err


NAME = "<img src=x> `a` [b](c) @team"


@pytest.fixture
def regressed(pdfgauge_command, own_corpus, tmp_path):
    """A user's own documents, of which one got worse and one makes their command fail."""
    own_corpus("crash", "*/*100dpi")
    folder = own_corpus(NAME)
    (script := tmp_path / "tool.sh").write_text('pdftotext "$2" -')
    command = ("run", folder, "-b", f"cmd:sh {script} --token=SECRET {{pdf}}", "-o", "run")
    pdfgauge_command(*command)
    pdfgauge_command(*GATE, "--accept")
    script.write_text('pdftotext "$2" - | grep River || { echo "Protokoll $0 $1" >&2; exit 9; }\n')
    pdfgauge_command(*command)


@pytest.mark.usefixtures("regressed")
def test_what_the_gate_writes_is_safe_to_share(pdfgauge_command, tmp_path):
    (step := tmp_path / "step.md").write_text("Earlier\n")
    before = (tmp_path / "baseline.json").read_bytes()
    files = ("--junit", "out/junit.xml", "--summary", "out/summary.md")
    done = pdfgauge_command(*GATE, *files, env=os.environ | {"GITHUB_STEP_SUMMARY": str(step)})
    assert done.returncode == 1
    assert (tmp_path / "baseline.json").read_bytes() == before
    summary, junit = ((tmp_path / "out" / name).read_text() for name in ("summary.md", "junit.xml"))
    assert step.read_text() == "Earlier\n" + summary
    for text in (done.out, summary, junit, before.decode()):
        assert not re.search(f"SECRET|Protokoll|Floodplain|hundred|{tmp_path}", text)
    assert "sh ended with status 9" in done.out
    assert not re.search("<img|<a ", MarkdownIt().render(summary))
    failures = ElementTree.fromstring(junit).findall(".//testcase[failure]")
    assert [case.get("name") for case in failures] == ["crash", NAME]
    shown = pdfgauge_command(*GATE, *files, "--include-content").out
    assert "For a hundred" in shown
    assert "SECRET" not in shown


@pytest.mark.usefixtures("regressed")
def test_the_step_summary_is_cut_to_its_limit(pdfgauge_command, tmp_path):
    (step := tmp_path / "step.md").write_text("." * (2**20 - 400))
    pdfgauge_command(*GATE, env=os.environ | {"GITHUB_STEP_SUMMARY": str(step)})
    assert step.stat().st_size <= 2**20
    assert re.search("(?s)gate: FAILED.*cut off", step.read_text())


@pytest.mark.usefixtures("regressed")
def test_the_gate_overwrites_only_its_own_files(pdfgauge_command, tmp_path):
    (tmp_path / "notes.json").write_text("{}")
    for arguments, message in [
        (("gate", "run", "--baseline", "notes.json", "--accept"), "is not a baseline"),
        (("gate", "run", "--baseline", "notes.json"), "not in a format"),
        (("gate", "run", "--baseline", "gone.json"), "--accept writes one"),
        ((*GATE, "--junit", "notes.json"), "not overwritten"),
        ((*GATE, "--summary", "baseline.json"), "not overwritten"),
        ((*GATE, "--tolerance", "cer=much"), "METRIC=NUMBER"),
    ]:
        done = pdfgauge_command(*arguments)
        assert (done.returncode, message in done.err) == (2, True), done.err
    assert (tmp_path / "notes.json").read_text() == "{}"


def test_settings_come_from_pyproject_and_options_win(pdfgauge_command, own_corpus, tmp_path):
    own_corpus("a", "*/*100dpi")
    settings = '[tool.pdfgauge]\ncorpora = "mine"\nbackends = ["pypdf"]\nbaseline = "b.json"\n'
    project = tmp_path / "pyproject.toml"
    project.write_text(settings + "ceiling = { cer = 0.5 }", encoding="utf-8-sig", newline="\r\n")
    assert "Backends: pypdf " in pdfgauge_command("run", "-o", "run").out
    assert pdfgauge_command("gate", "run", "--accept").returncode == 0
    assert pdfgauge_command("gate", "run").returncode == 1
    assert pdfgauge_command("gate", "run", "--ceiling", "cer=1").returncode == 0
    for mistake, message in [("jobs = 'two'", "jobs: must be a whole"), ("job = 2", "unknown key")]:
        project.write_text(settings + mistake)
        assert re.search(f"pyproject.toml: .*{message}", pdfgauge_command("run").err)


def test_the_action_passes_actionlint_and_its_script_gates(pdfgauge_command, own_corpus, tmp_path):
    programs = Path(sys.executable).parent
    subprocess.run(
        [programs / "actionlint", *ROOT.glob(".github/workflows/*")], cwd=ROOT, check=True
    )
    own_corpus("a").rename(tmp_path / "my corpus")
    pdfgauge_command("run", "my corpus", "-b", "pypdf", "-b", "x=cmd:pdftotext - -", "-o", "run")
    pdfgauge_command(*GATE, "--accept")
    script = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"][-1]["run"]

    def exit_code(backends):
        variables = {"BASELINE": "baseline.json", "CORPORA": "my corpus", "JUNIT": ""}
        variables |= {"BACKENDS": backends, "RUNNER_TEMP": str(tmp_path)}
        variables |= {"PATH": f"{programs}:{os.environ['PATH']}"}
        return subprocess.run(["bash", "-ec", script], cwd=tmp_path, env=variables).returncode

    assert exit_code("pypdf\nx=cmd:pdftotext - -\n") == 0
    assert exit_code("pypdf\nx=cmd:echo") == 1
    assert exit_code("pypdf") == 3


@pytest.mark.usefixtures("regressed")
@pytest.mark.parametrize(
    ("pattern", "edit", "code", "message"),
    [
        (r'"cer": [\d.]+', '"cer": NaN', 2, "finite number"),
        (r'"cer": [\d.]+', '"cer": [0, Infinity]', 2, "baseline.json: "),
        (r'"cer": [\d.]+, ', "", 3, "is missing from the run or the baseline"),
    ],
)
def test_no_metric_of_a_baseline_is_switched_off_unseen(
    pdfgauge_command, tmp_path, pattern, edit, code, message
):
    pdfgauge_command(*GATE, "--accept")
    baseline = tmp_path / "baseline.json"
    baseline.write_text(re.sub(pattern, edit, baseline.read_text()))
    done = pdfgauge_command(*GATE)
    assert (done.returncode, message in done.out + done.err) == (code, True)


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_closed_pipe_is_not_taken_for_a_regression(
    pdfgauge_command, own_corpus, tmp_path, unbuffered
):
    pdfgauge_command("run", own_corpus("a"), "-b", "pypdfium2", "-o", "run")
    pdfgauge_command(*GATE, "--accept")
    reader, writer = os.pipe()
    os.close(reader)
    for command in ([*GATE, "--junit", "junit.xml"], ["extract", "mine/a.pdf"], ["--help"]):
        done = subprocess.run(
            [sys.executable, "-m", "pdfgauge", *command],
            stdout=writer,
            stderr=subprocess.PIPE,
            cwd=tmp_path,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
        )
        assert (done.returncode, done.stderr) == (141, b"")
    os.close(writer)
    assert (tmp_path / "junit.xml").exists()
