import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.usefixtures("own_pins")
def test_a_wheel_runs_core_with_no_extras_and_no_programs(tmp_path):
    def call(*command, **options):
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, **options)

    leave_out = shutil.ignore_patterns(".*", "*.egg-info", "build", "results", "pdfgauge-runs")
    shutil.copytree(ROOT, tmp_path / "source", ignore=leave_out)
    uv = (sys.executable, "-m", "uv")
    call(*uv, "build", "source", "--out-dir", "dist", check=True)
    call(*uv, "venv", "--python", sys.executable, "env", check=True)
    wheel, pins = next((tmp_path / "dist").glob("*.whl")), ROOT / "requirements-dev.txt"
    call(*uv, "pip", "install", "--python", "env", "--no-build", "-c", pins, wheel, check=True)

    command = tmp_path / "env/bin/pdfgauge"
    done = call(command, "run", "--only", "script=thai", env={"PATH": "", "HOME": str(tmp_path)})
    assert done.returncode == 0, done.stderr
    assert "pypdfium2" in done.stdout
    assert "pip install pymupdf" in done.stderr
    refused = call(command, "generate", "core", "-o", "out")
    assert refused.returncode == 2
    assert "`generators` extra" in refused.stderr
