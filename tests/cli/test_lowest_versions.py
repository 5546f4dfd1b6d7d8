"""The main commands, with the oldest libraries that pyproject.toml allows."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from package_index import serving
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version
from scans import printed, saved

ROOT = Path(__file__).parents[2]
PINS = ROOT / "requirements-lowest.txt"
COMMANDS = """
--help
backends
run mine -o run --repeat 2
table run --by script
failures run
report run -o site --include-content
gate run --baseline baseline.json --accept
gate run --baseline baseline.json --junit junit.xml
check mine -b pypdf
score mine/a.txt mine/a.txt --markdown
clean mine/a.txt
extract mine/a.pdf -J a.json
extract scan.png --engine rapidocr
extract page.html --render
generate text.md -o rendered
bisect pypdf 1.0 2.0 mine
cache
"""
ON_A_CLUSTER = """
import distributed, pdfgauge
options = {"protocol": "tcp", "host": "127.0.0.1", "dashboard_address": None}
with distributed.LocalCluster(n_workers=1, processes=False, **options) as cluster:
    run = pdfgauge.run("mine", "pypdf", no_cache=True, scheduler=cluster.scheduler_address)
assert list(run.scores.status) == ["ok"]
"""


def test_the_pins_are_the_lower_bounds():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    del project["optional-dependencies"]["dev"]
    pins = dict(line.split("==") for line in PINS.read_text().split())
    for group in (project["dependencies"], *project["optional-dependencies"].values()):
        for wanted in map(Requirement, group):
            (bound,) = (clause.version for clause in wanted.specifier if clause.operator == ">=")
            assert Version(pins[canonicalize_name(wanted.name)]) == Version(bound), wanted


@pytest.mark.usefixtures("own_pins")
def test_the_main_commands_run(own_corpus, tmp_path):
    def call(*command, **variables):
        done = subprocess.run(
            command, cwd=tmp_path, env=os.environ | variables, capture_output=True, text=True
        )
        assert done.returncode == 0, (command, done.stderr[-2000:])
        return done.stdout

    uv, python = (sys.executable, "-m", "uv"), tmp_path / "env/bin/python"
    call(*uv, "venv", "--python", sys.executable, "env")
    call(*uv, "pip", "install", "--python", python, "--only-binary=:all:", "-r", PINS)
    call(*uv, "pip", "install", "--python", python, "--no-deps", "-e", ROOT)
    truth = (own_corpus("a") / "a.txt").read_text()
    (tmp_path / "scan.png").write_bytes(saved(printed(["The pool opens again"])))
    (tmp_path / "page.html").write_text("<p>The pool opens again.")
    (tmp_path / "text.md").write_text("The pool opens again.")
    with serving({"1.0": truth, "1.1": truth, "2.0": "junk"}) as index:
        variables = {"XDG_CACHE_HOME": str(tmp_path / "cache"), "UV_DEFAULT_INDEX": index.url}
        for line in COMMANDS.strip().splitlines():
            call(python, "-m", "pdfgauge", *line.split(), **variables)
    assert ",error," not in (tmp_path / "run/scores.csv").read_text()
    call(python, "-c", ON_A_CLUSTER)
