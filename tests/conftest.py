import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

from pdfgauge.corpus.documents import BUILT_IN

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _no_step_summary():
    """On GitHub, the gates that tests fail on purpose would write into the job's summary."""
    os.environ.pop("GITHUB_STEP_SUMMARY", None)


@pytest.fixture(scope="session", autouse=True)
def _not_the_users_cache(tmp_path_factory):
    os.environ["PDFGAUGE_CACHE_DIR"] = str(tmp_path_factory.mktemp("cache"))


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
