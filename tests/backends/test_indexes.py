"""Installing and bisecting releases from the user's own package index."""

import os

import pytest
from package_index import serving

GOOD, BAD = "The pool opens on Monday.", "Thepoolopens"
VERSIONS = ["1.0", "1.0.post1", "1.1", "1.2rc1", "1.2", "2.0"]


@pytest.fixture
def index():
    with serving(dict.fromkeys(VERSIONS, GOOD) | {"2.0": BAD}, yanked=["1.1"]) as server:
        yield server


@pytest.fixture
def command(pdfgauge_command, own_corpus, index, tmp_path):
    (own_corpus("a") / "a.txt").write_text(GOOD)
    variables = {k: v for k, v in os.environ.items() if not k.startswith(("PIP_", "UV_"))}
    variables |= {"XDG_CACHE_HOME": str(tmp_path / "cache"), "PIP_CONFIG_FILE": os.devnull}
    variables["PDFGAUGE_CACHE_DIR"] = str(tmp_path / "cache")

    def run(*arguments, **settings):
        settings = settings or {"UV_DEFAULT_INDEX": index.url}
        return pdfgauge_command(*arguments, env=variables | settings)

    return run


@pytest.mark.parametrize("culprit", ["1.0.post1", "1.1"])
def test_a_yanked_or_post_release_can_be_the_culprit(command, index, culprit):
    index.texts |= dict.fromkeys(VERSIONS[VERSIONS.index(culprit) :], BAD)
    done = command("bisect", "pypdf", "1.0", "2.0", "mine")
    assert done.out.endswith(f"First bad release: pypdf {culprit}\n"), done.err
    assert "Yanked, and tried like any other: 1.1" in done.err
    assert "Left out, as pre-releases: 1.2rc1" in done.err


def test_an_index_out_of_reach_names_no_culprit(command, index):
    command("run", "mine", "-b", "pypdf==1.0", "-b", "pypdf==2.0")
    index.refuses = lambda name: True
    refused = command("bisect", "pypdf", "1.0", "2.0", "mine")
    index.shutdown()
    index.server_close()
    for done in (refused, command("bisect", "pypdf", "1.0", "2.0", "mine")):
        assert (done.returncode, done.out) == (2, "")
        assert "cannot list the releases of pypdf" in done.err


def test_releases_that_a_constraint_bars_stay_suspects(command, tmp_path):
    (tmp_path / "pyproject.toml").write_text('[tool.uv]\nconstraint-dependencies = ["pypdf!=1.2"]')
    done = command("bisect", "pypdf", "1.0", "2.0", "mine")
    assert done.out.endswith("First bad release: pypdf 1.2 or 2.0\n"), done.err


def test_an_override_is_not_taken_for_the_release(command, tmp_path):
    project = tmp_path / "pyproject.toml"
    project.write_text('[tool.uv]\noverride-dependencies = ["pypdf==2.0"]')
    done = command("run", "mine", "-b", "pypdf==1.0", "-o", "run")
    assert (done.returncode, "uv gave 2.0 instead" in done.err) == (2, True)
    project.unlink()
    command("run", "mine", "-b", "pypdf==1.0", "-o", "run")
    assert (tmp_path / "run/outputs/pypdf==1.0/a.txt").read_text() == GOOD


@pytest.mark.parametrize("in_a_file", [False, True])
def test_the_settings_of_pip_are_used(command, index, tmp_path, in_a_file):
    (file := tmp_path / "pip.conf").write_text(
        f"[global]\nindex-url = {index.url}\nfind-links = gone"
    )
    settings = {"PIP_CONFIG_FILE": str(file)} if in_a_file else {"PIP_INDEX_URL": index.url}
    done = command("bisect", "pypdf", "1.1", "2.0", "mine", **settings)
    assert done.out.endswith("pypdf 1.2\nFirst bad release: pypdf 2.0\n"), done.err
