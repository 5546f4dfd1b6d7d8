import json
import os
import subprocess
import sys
from contextlib import ExitStack

import pandas as pd
import psutil
import pytest
from distributed import Client
from drawn import drawn
from processes import eventually, is_running
from samples import core

import pdfgauge


@pytest.fixture
def cluster(tmp_path):
    """A real scheduler on this machine. Each worker that is added has a folder of its own."""
    with ExitStack() as stack:

        def start(name, *arguments, env=None):
            (tmp_path / name).mkdir()
            command = [
                sys.executable,
                "-m",
                "dask",
                *arguments,
                "--host=127.0.0.1",
                "--no-dashboard",
            ]
            command.append("--dashboard-address=127.0.0.1:0")
            process = subprocess.Popen(
                command, cwd=tmp_path / name, env=env, stderr=subprocess.DEVNULL
            )
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process

        def add(name, env=None):
            wanted = len(client.nthreads()) + 1
            worker = start(
                name, "worker", address, "--name", name, "--nthreads=1", "--no-nanny", env=env
            )
            client.wait_for_workers(wanted, timeout=60)
            return worker

        file = tmp_path / "scheduler.json"
        start("scheduler", "scheduler", "--port=0", "--scheduler-file", file)
        assert eventually(lambda: file.exists() and file.read_text().endswith("}"), 60)
        address = json.loads(file.read_text())["address"]
        client = stack.enter_context(Client(address, set_as_default=False))
        yield address, add


def test_a_cluster_that_loses_a_worker_gives_the_scores_of_a_local_run(
    cluster, own_corpus, tmp_path
):
    address, add = cluster
    for number, document in enumerate(core()[::9]):
        folder = own_corpus(str(number), document.name)
    doomed, survivor = add("first"), add("second")
    children = []

    def kill_one(stage, done, total):
        if (stage, done) == ("Extracting", 12):
            children.extend(psutil.Process(doomed.pid).children(recursive=True))
            doomed.kill()

    backends = ["pypdf", "pdfgauge", "cmd:pdftotext - -"]
    options = {"no_cache": True, "output": tmp_path / "run"}
    spread = pdfgauge.run(folder, backends, scheduler=address, on_progress=kill_one, **options)
    local = pdfgauge.run(folder, backends, **options)
    costs = ["seconds", "cpu_seconds", "peak_mb"]
    pd.testing.assert_frame_equal(
        spread.scores.drop(columns=costs), local.scores.drop(columns=costs)
    )
    assert children
    assert eventually(lambda: not psutil.Process(survivor.pid).children())
    assert eventually(lambda: not any(map(is_running, (child.pid for child in children))))


def test_a_worker_with_other_code_is_refused_by_name(cluster, own_corpus, tmp_path, monkeypatch):
    address, add = cluster
    (older := tmp_path / "site/pypdf-1.0.dist-info").mkdir(parents=True)
    (older / "METADATA").write_text("Metadata-Version: 2.1\nName: pypdf\nVersion: 1.0\n")
    add("stale", os.environ | {"PYTHONPATH": str(older.parent)})
    with pytest.raises(pdfgauge.InputError, match=r"refused the worker stale: pypdf is 1\.0 there"):
        pdfgauge.run(own_corpus("a"), "pypdf", scheduler=address, output=tmp_path / "run")
    monkeypatch.chdir(tmp_path)
    for folder, text in ((tmp_path, "new"), (tmp_path / "stale", "old")):
        (folder / "pipeline.py").write_text(f"def read(path): return {text!r}")
    with pytest.raises(pdfgauge.InputError, match="stale: the code of py:pipeline:read is"):
        pdfgauge.run("mine", "py:pipeline:read", scheduler=address, output="run")
    assert not (tmp_path / "run").exists()


def test_ocr_that_turns_out_to_be_needed_runs_on_the_cluster_too(cluster, tmp_path):
    address, add = cluster
    add("only")
    (folder := tmp_path / "mine").mkdir()
    (folder / "blank.pdf").write_bytes(drawn(""))
    (folder / "blank.txt").write_text("No text layer gives these words.")
    run = pdfgauge.run(folder, scheduler=address, output=tmp_path / "run")
    assert run.scores.set_index("backend").status["tesseract"] == "ok"
