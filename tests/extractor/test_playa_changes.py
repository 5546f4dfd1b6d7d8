"""Each test runs the command with a copy of playa whose source is changed."""

import os
import shutil
from pathlib import Path

import playa
import pytest
from drawn import drawn, text_at


@pytest.fixture
def extract_with_change(tmp_path, pdfgauge_command):
    def run(old, new):
        source, copy = Path(playa.__file__).parent, tmp_path / "changed/playa"
        shutil.copytree(source, copy, ignore=shutil.ignore_patterns("*.so", "__pycache__", "cmap"))
        for path in copy.glob("*.py"):
            path.write_text(path.read_text().replace(old, new))
        (tmp_path / "a.pdf").write_bytes(drawn(text_at(30, 200, "Prices")))
        return pdfgauge_command("extract", "a.pdf", env=os.environ | {"PYTHONPATH": copy.parent})

    return run


def test_a_change_in_a_private_field_is_our_fault(extract_with_change):
    done = extract_with_change("_cached_objs", "_objects")
    assert (done.returncode, done.out) == (4, "")
    assert "has changed private fields" in done.err


def test_another_change_does_no_harm(extract_with_change):
    done = extract_with_change("_parsed_objs", "_parsed")
    assert (done.returncode, done.out) == (0, "Prices\n")
