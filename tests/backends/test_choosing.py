"""Every way to name a backend."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from package_index import READER

import pdfgauge


@pytest.fixture
def private_cache(tmp_path, monkeypatch):
    """An empty cache for our environments. uv keeps its own, to spare the downloads."""
    uv_cache = subprocess.check_output([sys.executable, "-m", "uv", "cache", "dir"], text=True)
    monkeypatch.setenv("UV_CACHE_DIR", uv_cache.strip())
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache/pdfgauge/environments"


@pytest.fixture
def checkout(tmp_path):
    """A maintainer's clone of a library called pypdf, whose reader returns what `edit` sets."""
    folder = tmp_path / "my pypdf"
    folder.mkdir()
    (folder / "pyproject.toml").write_text('[project]\nname = "pypdf"\nversion = "9.0"')
    subprocess.run(["git", "init", "-q", "-b", "main"], cwd=folder, check=True)

    def edit(text):
        (folder / "pypdf.py").write_text(READER.format(text=text))
        git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
        subprocess.run([*git, "add", "pypdf.py", "pyproject.toml"], cwd=folder, check=True)
        subprocess.run([*git, "commit", "-qm", text], cwd=folder, check=True)
        return folder

    return edit


def test_versions_stand_side_by_side_and_are_installed_once(own_corpus, tmp_path, private_cache):
    folder, named = own_corpus("a"), ["pypdf", "pypdf==5.9.0", "pypdf-layout == 5.9.0"]
    run = pdfgauge.run(folder, named, output=tmp_path / "run")
    assert set(run.scores.backend) == {"pypdf", "pypdf==5.9.0", "pypdf-layout==5.9.0"}
    assert [backend.version == "5.9.0" for backend in run.record.backends] == [False, True, True]
    assert "cryptography" in run.record.backends[1].dependencies
    (environment,) = private_cache.iterdir()
    made = environment.stat().st_ino
    pdfgauge.run(folder, named, output=tmp_path / "run")
    assert [folder.stat().st_ino for folder in private_cache.iterdir()] == [made]


@pytest.mark.parametrize("as_url", [False, True])
def test_a_checkout_or_a_branch_is_never_stale(
    own_corpus, tmp_path, private_cache, checkout, as_url
):
    corpus = own_corpus("a")

    def output(folder):
        spec = f"pypdf@git+{folder.as_uri()}@main" if as_url else f"pypdf@{folder}"
        run = pdfgauge.run(corpus, spec, output=tmp_path / "run")
        assert str(tmp_path) not in (run.folder / "run.json").read_text()
        return run.output("a", run.scores.backend[0])

    assert output(checkout("yesterday")) == "yesterday"
    assert output(folder := checkout("today")) == output(folder) == "today"
    assert len(list(private_cache.iterdir())) == 2


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("pypdf==99.1", r"cannot install pypdf==99\.1: .*no version"),
        ("pypdf==new", "'new' is not a version"),
        ("pypdf=5.9.0", "write pypdf==5.9.0"),
        ("pypdf>=5", "unknown backend"),
        ("pdftotext==22", "system program"),
        ("pypdf@gone", "gone: no such folder"),
        ("pypdf@mine", "cannot install pypdf@mine"),
        ("cmd:no-such-tool {pdf}", "no-such-tool: no such program"),
        ("cmd:cat 'open", "cannot split"),
        ("py:no_such_module:read", "No module named 'no_such_module'"),
        ("py:json:no_such_function", "no_such_function"),
        ("py:json", "write py:MODULE:FUNCTION"),
        ("dir:gone", "gone: no such folder"),
        ("dir:.", "holds no output such as a.txt"),
    ],
)
def test_a_bad_backend_gets_one_line_and_leaves_nothing(
    pdfgauge_command, own_corpus, tmp_path, private_cache, spec, message
):
    done = pdfgauge_command("run", own_corpus("a"), "-b", spec, "-o", "run")
    assert done.returncode == 2
    (line,) = (text for text in done.err.splitlines() if not text.startswith("Installing"))
    assert re.search(message, line)
    assert not (tmp_path / "run").exists()
    assert not list(private_cache.glob("*"))


def test_a_command_gets_one_harmless_argument_and_its_own_are_not_stored(own_corpus, tmp_path):
    name = '-rf "a b" \'; touch hacked $(x)'
    show = f"{sys.executable} -c 'import sys; print(sys.argv[1:])' --key=SECRET {{pdf}}"
    named = [f"cmd:{show}", "cmd:pdftotext {pdf} -", "piped=cmd:pdftotext - -", "cmd:pdftotext -v"]
    run = pdfgauge.run(own_corpus(name), named, output=tmp_path / "run")
    labels = [backend.label for backend in run.record.backends]
    assert labels[1:] == ["cmd:pdftotext", "piped", "cmd:pdftotext#2"]
    given = re.fullmatch(
        r"\['--key=SECRET', '(/.*/document\.pdf)'\]\n", run.output(name, labels[0])
    )
    assert not Path(given[1]).parent.parent.exists()
    assert list(run.scores.set_index("backend").cer[labels[1:]]) == [0, 0, 1]
    assert "SECRET" not in (run.folder / "run.json").read_text()


def test_a_function_in_the_current_folder(pdfgauge_command, own_corpus, tmp_path):
    (tmp_path / "pipeline.py").write_text(
        "import pypdf\ndef read(path):\n"
        "    return ['# ' + page.extract_text() for page in pypdf.PdfReader(path).pages]"
    )
    named = ["-b", "py:pipeline:read", "-b", "pypdf", "--markdown", "py:pipeline:read"]
    done = pdfgauge_command("run", own_corpus("a"), *named)
    assert re.search(r"^1 +py:pipeline:read .*\n1 +pypdf ", done.out, re.MULTILINE), done.err


def test_outputs_made_elsewhere(own_corpus, tmp_path):
    own_corpus("lost")
    folder = own_corpus("sub/a")
    (tmp_path / "cloud/sub").mkdir(parents=True)
    text = "# " + (folder / "sub/a.txt").read_text()
    (tmp_path / "cloud/sub/a.MD").write_text(text, encoding="utf-16", newline="\r\n")
    scores = pdfgauge.run(folder, f"dir:{tmp_path / 'cloud'}", output=tmp_path / "run").scores
    assert list(zip(scores.backend, scores.status, scores.cer, strict=True)) == [
        ("dir:cloud", "error", 1),
        ("dir:cloud", "ok", 0),
    ]
    assert scores.seconds.isna().all()


def test_the_plug_in_of_the_manual(pdfgauge_command, own_corpus, tmp_path):
    manual = (Path(__file__).parents[2] / "docs/backends.md").read_text()
    manual = manual.partition("## Adding one")[2]
    (code,), (project,) = (
        re.findall(f"```{kind}\n(.*?)```", manual, re.S) for kind in ("python", "toml")
    )
    assert len(code.splitlines()) <= 22
    (package := tmp_path / "package").mkdir()
    (package / "miner_columns.py").write_text(code)
    (package / "pyproject.toml").write_text(project)
    install = [sys.executable, "-m", "uv", "pip", "install", "-q", "--no-deps", "--target", "site"]
    subprocess.run([*install, "--python", sys.executable, package], cwd=tmp_path, check=True)
    shutil.rmtree(package)
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    assert "miner-columns" in pdfgauge_command("backends", env=environment).out
    done = pdfgauge_command(
        "run", own_corpus("a"), "-b", "miner-columns", "-o", "run", env=environment
    )
    assert re.search(r"^1 +miner-columns +0\.00", done.out, re.MULTILINE), done.err
    (record,) = json.loads((tmp_path / "run/run.json").read_text())["backends"]
    assert record["options"] == {"boxes_flow": -0.5}
