"""A run neither harms the user's documents nor lets them out."""

import shutil

import pytest

import pdfgauge

PIPELINE = """
def read(path):
    raise ValueError("cannot parse: SALARY has status 200" + " and more" * 100 + " THE END")
"""


def test_writing_over_a_run_leaves_the_originals_alone(own_corpus, tmp_path):
    original = own_corpus("a") / "a.pdf"
    before = original.read_bytes()
    run = pdfgauge.run(original.parent, "pypdfium2", output=tmp_path / "run")
    assert (run.folder / "documents/a.pdf").read_bytes() == before
    (other := tmp_path / "other.pdf").write_text("another run's document")
    shutil.copyfile(other, run.folder / "documents/a.pdf")
    assert original.read_bytes() == before


@pytest.mark.parametrize("site", ["runs/a", "runs/a/documents", "link", "runs", "mine", "."])
def test_no_site_is_written_among_private_files(pdfgauge_command, own_corpus, tmp_path, site):
    pdfgauge.run(own_corpus("a"), "pypdfium2", output=tmp_path / "runs/a")
    (tmp_path / "link").symlink_to("runs/a")
    done = pdfgauge_command("report", "runs/a", "-o", site)
    assert (done.returncode, done.err.startswith(f"pdfgauge: {site}: ")) == (2, True)
    assert not list(tmp_path.rglob("index.html"))


def test_a_failure_is_kept_whole_and_only_its_kind_is_printed(
    pdfgauge_command, own_corpus, tmp_path
):
    (tmp_path / "pipeline.py").write_text(PIPELINE)
    (tmp_path / "tool.sh").write_text("printf 'FIRST\\n\\n\\nSALARY status 7' >&2; exit 9")
    backends = ["-b", "py:pipeline:read", "-b", "cmd:sh tool.sh"]
    for command in (["run", own_corpus("a"), *backends, "-o", "run"], ["table", "run"]):
        done = pdfgauge_command(*command)
        assert "SALARY" not in done.out + done.err
        assert "py:pipeline:read: error on a: ValueError\n" in done.out
        assert "sh ended with status 9\n" in done.out
    printed = pdfgauge_command("failures", "run").out
    for part in ('pipeline.py", line 3, in read', "SALARY has status", "THE END", "FIRST"):
        assert part in printed
    assert "THE END" not in pdfgauge_command("failures", "run", "-b", "cmd:sh").out
    assert pdfgauge_command("run", "mine", "-b", "pypdfium2", "-o", "run").returncode == 0
    assert pdfgauge_command("failures", "run").out == "No failures.\n"
    assert not (tmp_path / "run/failures").exists()
