import json

import pytest

from pdfgauge.compare.baseline import Baseline
from pdfgauge.compare.gate import judge
from pdfgauge.compare.policy import Policy
from pdfgauge.runs.benchmark import run


@pytest.fixture
def runs(own_corpus, tmp_path):
    """Two runs with the same pass rate: the second fixes one assertion and breaks another."""
    folder = own_corpus("a")
    (folder / "a.txt").unlink()
    (folder / "a.checks.toml").write_text(
        'present = ["Ostrava", {text = "Zanzibar", name = "isle"}]'
    )
    (outputs := tmp_path / "outputs").mkdir()
    stored = []
    for name, text in (("old", "Zanzibar"), ("new", "Ostrava")):
        (outputs / "a.txt").write_text(text)
        stored.append(run(folder, f"mine=dir:{outputs}", output=tmp_path / name))
    return stored


def test_the_broken_assertion_is_named_and_its_text_kept_private(runs, pdfgauge_command, tmp_path):
    Baseline.of(runs[0]).write(tmp_path / "base.json")
    gate = ("gate", "new", "--baseline", "base.json")
    done = pdfgauge_command(*gate, "--junit", "junit.xml")
    assert done.returncode == 1
    assert "  Broke: present 2\n  Now passing: present 1\n" in done.out
    assert "Broke: present 2" in (tmp_path / "junit.xml").read_text()
    assert 'present 2: isle: "Zanzibar"' in pdfgauge_command(*gate, "--include-content").out

    assert pdfgauge_command("report", "new", "-o", "site").returncode == 0
    assert "present 2" in next(tmp_path.glob("site/documents/*.html")).read_text()
    shared = [
        tmp_path / name for name in ("base.json", "junit.xml", "new/scores.csv", "new/run.json")
    ]
    for path in [*shared, *tmp_path.glob("site/**/*.*")]:
        assert not any(word in path.read_bytes() for word in (b"Zanzibar", b"Ostrava")), path

    done = pdfgauge_command("score", "mine/a.checks.toml", "outputs/a.txt", "--json")
    assert json.loads(done.out)["failed_assertions"] == {"present 2": 'isle: "Zanzibar"'}

    for settings in ({"tolerance": {"pass_rate": 0.1}}, {"ignore": ["pass_rate"]}):
        assert judge(runs[1], Baseline.of(runs[0]), Policy.from_settings(**settings)).exit_code == 0
    assert judge(runs[1], Baseline.of(runs[1]), Policy.from_settings()).exit_code == 0
