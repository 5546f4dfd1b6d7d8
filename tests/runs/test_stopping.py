import os
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path
from random import Random

import pandas as pd
import pytest
from processes import all_end, eventually
from samples import core

import pdfgauge
from pdfgauge.folders import replacing
from pdfgauge.runs.store import load_run

COSTS = ["seconds", "cpu_seconds", "peak_mb"]


@pytest.fixture
def counted(tmp_path):
    """A real extractor that notes each call, and so cannot be cached."""
    calls = tmp_path / "calls"
    calls.touch()
    return f"cmd:sh -c 'echo >> {calls}; sleep 0.05; pdftotext - -'", lambda: calls.stat().st_size


@pytest.fixture
def corpus(own_corpus):
    for number, document in enumerate(core()[::9]):
        folder = own_corpus(str(number), document.name)
    return folder


def started(*arguments, **options):
    command = [sys.executable, "-m", "pdfgauge", "run", *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, **options)


def test_a_run_that_is_killed_again_and_again_ends_as_an_unbroken_one(corpus, counted, tmp_path):
    backend, calls = counted
    unbroken = pdfgauge.run(corpus, [backend, "pypdf"], output=tmp_path / "unbroken").scores
    needed, random, kills = calls(), Random(4), 0
    while True:
        # With no -o, the same command must also find its folder again.
        with started(
            corpus, "-b", backend, "-b", "pypdf", "--no-cache", "--jobs=2", cwd=tmp_path
        ) as run:
            goal = calls() + random.randint(1, 9)
            eventually(lambda goal=goal: calls() >= goal or run.poll() is not None)
            time.sleep(random.random() / 20)
            if run.poll() is not None:
                break
            run.kill()
            kills += 1
    (folder,) = (tmp_path / "pdfgauge-runs").iterdir()
    resumed = load_run(folder).scores
    pd.testing.assert_frame_equal(resumed.drop(columns=COSTS), unbroken.drop(columns=COSTS))
    assert kills >= 3
    assert calls() - needed <= needed + 2 * kills


@pytest.mark.parametrize(
    ("stop", "order"), [(signal.SIGINT, "hang"), (signal.SIGKILL, "hang"), (signal.SIGKILL, "spin")]
)
def test_a_stopped_run_leaves_no_process_and_passes_no_gate(
    own_corpus, tmp_path, pdfgauge_command, stop, order
):
    folder, output, pids = own_corpus("a"), tmp_path / "run", tmp_path / "pids"
    pdfgauge.run(folder, "pypdf", output=output)
    assert pdfgauge_command("gate", "run", "--baseline", "b.json", "--accept").returncode == 0
    (folder / "a.pdf").write_text(f"{order} {pids}")
    script = (
        "import sys, misbehaving, pdfgauge;"
        "pdfgauge.run(sys.argv[1], [misbehaving.OBEDIENT], output=sys.argv[2])"
    )
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}
    with subprocess.Popen([sys.executable, "-c", script, folder, output], env=environment) as run:
        assert eventually(lambda: pids.exists() and pids.read_text())
        with pytest.raises(pdfgauge.InputError, match="another pdfgauge is writing"):
            pdfgauge.run(folder, "pypdf", output=output)
        run.send_signal(stop)
    assert all_end(pids)
    for command in ("gate run --baseline b.json", "report run -o site"):
        done = pdfgauge_command(*command.split())
        assert (done.returncode, "not a finished run" in done.err) == (2, True)
    assert (output / "outputs/pypdf/a.txt").is_file()
    assert list(pdfgauge.run(folder, "pdfminer", output=output).scores.backend) == ["pdfminer"]


def test_a_failure_of_the_moment_is_tried_again(corpus, tmp_path):
    calls, cured = tmp_path / "calls", tmp_path / "cured"
    backend = f"cmd:sh -c 'test -e {cured} || {{ echo >> {calls}; sleep 0.1; false; }}'"
    with started(corpus, "-b", backend, "-o", tmp_path / "run") as run:
        assert eventually(lambda: calls.exists() and calls.stat().st_size > 5)
        run.kill()
    cured.touch()
    assert set(pdfgauge.run(corpus, backend, output=tmp_path / "run").scores.status) == {"ok"}


def test_a_script_that_was_edited_meanwhile_starts_afresh(corpus, tmp_path):
    script, calls = tmp_path / "tool.sh", tmp_path / "calls"
    script.write_text(f"echo >> {calls}; sleep 0.1; echo old")
    with started(corpus, "-b", f"cmd:sh {script}", "-o", tmp_path / "run") as run:
        assert eventually(lambda: calls.exists() and calls.stat().st_size > 5)
        run.kill()
    script.write_text("echo new")
    run = pdfgauge.run(corpus, f"cmd:sh {script}", output=tmp_path / "run")
    assert {run.output(name, "cmd:sh") for name in run.scores.document} == {"new\n"}


def test_when_files_cannot_grow_it_says_so_and_goes_on_later(corpus, counted, tmp_path):
    backend, calls = counted
    arguments = corpus, "-b", backend, "--no-cache", "-o", tmp_path / "run"

    def with_little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (700_000, 700_000))

    with started(*arguments, preexec_fn=with_little_room) as run:
        message = run.stderr.read().decode()
    assert (run.returncode, message.count("\n"), "free some space" in message) == (2, 1, True)
    assert calls() > 4
    with started(*arguments) as run:
        assert b"Going on with the unfinished run" in run.stderr.read()
    assert calls() <= len(load_run(tmp_path / "run").scores) + os.cpu_count()


def test_a_backend_that_meets_a_full_disk_is_not_scored(own_corpus, tmp_path):
    with pytest.raises(pdfgauge.InputError, match=r"No space left.*free some space"):
        pdfgauge.run(own_corpus("a"), "cmd:cp {pdf} /dev/full", output=tmp_path / "run")


def test_a_kill_while_files_change_places_does_not_lock_the_folder(tmp_path):
    script = (
        "import os, pathlib, sys; from pdfgauge.folders import replacing\n"
        "is_last = lambda event, paths: event == 'os.rename' and str(paths[1]).endswith('index')\n"
        "sys.addaudithook(lambda *call: is_last(*call) and os._exit(9))\n"
        "with replacing(pathlib.Path(sys.argv[1]), lambda _: []) as new:\n"
        "    (new / 'index').touch(); (new / 'in').mkdir(); (new / 'in/page').touch()"
    )
    assert subprocess.run([sys.executable, "-c", script, tmp_path]).returncode == 9
    assert (tmp_path / "in/page").exists()
    with replacing(tmp_path, lambda _: []) as new:
        (new / "index").touch()
    assert [path.name for path in tmp_path.iterdir()] == ["index"]


def test_two_runs_at_once_share_a_new_cache(corpus, tmp_path):
    environment = os.environ | {"PDFGAUGE_CACHE_DIR": str(tmp_path / "cache")}
    runs = [started(corpus, "-b", "pypdfium2", cwd=tmp_path, env=environment) for _ in range(2)]
    assert not any(b"not used" in run.communicate()[1] for run in runs)
    one, other = (load_run(folder).scores for folder in (tmp_path / "pdfgauge-runs").iterdir())
    pd.testing.assert_frame_equal(one.drop(columns=COSTS), other.drop(columns=COSTS))
