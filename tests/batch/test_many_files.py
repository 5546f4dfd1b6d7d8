import os
from io import BytesIO
from pathlib import Path

import pikepdf
import pytest
from drawn import drawn, text_at

from pdfgauge.batch.output_names import output_names

PDF = drawn(text_at(30, 200, "Boats lie here."))
# Python imports this in every process, and so in each worker.
TROUBLE = """
import os, sys, time

def misbehave(event, arguments):
    name = str(arguments[0]) if event == "open" else ""
    if name.endswith("crashes.pdf"):
        os.abort()
    if name.endswith("hangs.pdf"):
        time.sleep(600)

sys.addaudithook(misbehave)
"""


def put(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def listed(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


def test_a_bad_file_costs_only_itself(tmp_path, pdfgauge_command):
    with pikepdf.open(BytesIO(PDF)) as pdf:
        pdf.save(locked := BytesIO(), encryption=pikepdf.Encryption(user="a", owner="b"))
    files = dict.fromkeys(["a.hangs.pdf", "crashes.pdf", "good.v2.PDF", "sub/good.pdf"], PDF)
    files |= {"cut.pdf": PDF[:60], "locked.pdf": locked.getvalue(), "notes.doc": b""}
    put(tmp_path / "in", files)
    put(tmp_path, {"site/sitecustomize.py": TROUBLE.encode(), "out/cut.md": b"earlier"})
    os.mkfifo(tmp_path / "in/pipe.pdf")
    options = "--timeout 2 --page-timeout 1 --jobs 2 --format markdown --format TEXT --pages 1-3"
    variables = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    done = pdfgauge_command(
        "extract", "in", "lost.pdf", "-o", "out", *options.split(), env=variables
    )
    *lines, summary = done.err.splitlines()
    causes = {line.split(": ")[0]: line.split(": ")[1].split(" (")[0] for line in lines}
    assert causes == {
        "in/a.hangs.pdf": "a page took over 3 s; see --timeout",
        "in/crashes.pdf": "crashed",
        "in/cut.pdf": "damaged or cut off",
        "in/locked.pdf": "it needs a password; give it with --password",
        "in/pipe.pdf": "not a regular file",
        "lost.pdf": "No such file or directory",
    }
    assert (done.returncode, summary) == (5, "Extracted 2 of 8 files (2 pages) to out; 6 failed")
    written = ["good.v2.md", "good.v2.txt", "sub/good.md", "sub/good.txt"]
    assert listed(tmp_path / "out") == ["cut.md", *written]
    assert {(tmp_path / "out" / name).read_text() for name in written} == {"Boats lie here.\n"}
    assert (tmp_path / "out/cut.md").read_text() == "earlier"


def test_the_default_is_markdown_and_all_well_is_0(tmp_path, pdfgauge_command):
    put(tmp_path, {"in/a.pdf": PDF, "in/b.html": b"<h1>Pool</h1><p>It opens.", "out/a.md": b"old"})
    assert pdfgauge_command("extract", "in", "-o", "out", "--jobs", 1).returncode == 0
    outputs = {path.name: path.read_text() for path in (tmp_path / "out").iterdir()}
    assert outputs == {"a.md": "Boats lie here.\n", "b.md": "# Pool\n\nIt opens.\n"}


def test_no_input_and_no_file_beside_one_is_overwritten(tmp_path, pdfgauge_command):
    files = {"a.pdf": PDF, "a.md": b"mine", "b.md": PDF}
    put(tmp_path, files)
    done = pdfgauge_command("extract", "a.pdf", "b.md", "-o", ".")
    assert done.returncode == 2
    assert "a.md lies beside it" in done.err
    assert "b.md is an input" in done.err
    assert {name: (tmp_path / name).read_bytes() for name in listed(tmp_path)} == files


@pytest.mark.parametrize(
    ("files", "names"),
    [
        ("a.pdf a.png b.pdf ./b.pdf", "a.pdf a.png b"),
        ("x/a.pdf y/A.pdf z/a.pdf", "a.pdf A.pdf-2 a.pdf-3"),
        ("a.pdf a.png a.pdf.pdf", "a.pdf a.png a.pdf.pdf-2"),
    ],
)
def test_no_two_files_share_an_output(files, names):
    assert list(map(str, output_names(list(map(Path, files.split()))).values())) == names.split()
