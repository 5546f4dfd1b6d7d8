import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from platformdirs import user_cache_path

from pdfgauge.corpus.documents import BUILT_IN
from pdfgauge.files import sha256_of

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

# The last release of pdfjs-dist for Debian 12's Node 18.
PDFJS_VERSION = "4.8.69"


@pytest.fixture(scope="session", autouse=True)
def _no_step_summary():
    """On GitHub, the gates that tests fail on purpose would write into the job's summary."""
    os.environ.pop("GITHUB_STEP_SUMMARY", None)


@pytest.fixture(scope="session", autouse=True)
def _not_the_users_cache(tmp_path_factory):
    os.environ["PDFGAUGE_CACHE_DIR"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session", autouse=True)
def _pinned_peers():
    """A peer's new release must not turn the tests red, so tests install the pinned ones."""
    pins = Path(__file__).parents[1] / "requirements-peers.txt"
    uv_cache = subprocess.check_output([sys.executable, "-m", "uv", "cache", "dir"], text=True)
    # The user's own environments may hold other releases.
    cache = user_cache_path("pdfgauge-tests") / sha256_of(pins)[:12]
    os.environ.update(
        UV_CONSTRAINT=str(pins), UV_CACHE_DIR=uv_cache.strip(), XDG_CACHE_HOME=str(cache)
    )
    os.environ["PDFGAUGE_PDFJS_DIST_VERSION"] = PDFJS_VERSION


@pytest.fixture
def own_pins(monkeypatch):
    """For a test that names every version itself."""
    monkeypatch.delenv("UV_CONSTRAINT")


@pytest.fixture
def pdfgauge_command(tmp_path):
    """Run the real command in an empty folder."""

    def run(*arguments, stdin=b"", env=None):
        done = subprocess.run(
            [sys.executable, "-m", "pdfgauge", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            cwd=tmp_path,
            env=env,
        )
        done.out, done.err = done.stdout.decode(errors="replace"), done.stderr.decode()
        return done

    return run


@pytest.fixture
def own_corpus(tmp_path):
    """A user's folder, with no tags: `add` puts a copy of a fixture and its truth into it."""
    folder = tmp_path / "mine"
    folder.mkdir()

    def add(name, fixture="en-river-article/typst_*"):
        source = next((BUILT_IN / "core").glob(f"{fixture}.pdf"))
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / f"{name}.pdf")
        shutil.copyfile(source.with_suffix(".txt"), folder / f"{name}.txt")
        return folder

    return add
