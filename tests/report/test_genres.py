"""The tags of genre fixtures, which have no `layout`, in the table and the report."""

import json
import re

import pdfgauge
from pdfgauge.compare.factors import effect_of
from pdfgauge.report.site.builder import write_report
from pdfgauge.report.terminal import comparison

PLAIN = {"text": "form-en", "genre": "form", "design": "1", "hazard": "none", "reprint": "none"}
# Each document's tags, and how many of its ten letters are wrong in the output.
DOCUMENTS = {
    "plain": (PLAIN, 1),
    "other-design": (PLAIN | {"design": "2"}, 0),
    "hidden": (PLAIN | {"hazard": "white-text"}, 4),
    "reprinted": (PLAIN | {"reprint": "cairo"}, 3),
    "prose": (PLAIN | {"text": "essay", "genre": "prose", "layout": "one-column"}, 0),
}


def test_genres_and_hazards_have_tables_and_heat_maps_of_their_own(own_corpus, tmp_path):
    (outputs := tmp_path / "outputs").mkdir()
    for name, (tags, errors) in DOCUMENTS.items():
        folder = own_corpus(name)
        (folder / f"{name}.txt").write_text("abcdefghij")
        (folder / f"{name}.truth.json").write_text(json.dumps({"format": 1, "tags": tags}))
        (outputs / f"{name}.txt").write_text("x" * errors + "abcdefghij"[errors:])
    run = pdfgauge.run(folder, f"mine=dir:{outputs}", output=tmp_path / "run")
    assert re.search(r"(?s)CER by genre +form +prose.*?mine +0.200 +0.000", comparison(run))
    assert re.search(r"(?s)CER by hazard +none +white-text.*?mine +0.100 +0.400", comparison(run))
    assert "-- genre = form: 4 documents, 1 text" in comparison(run, ["genre", "layout"])
    charts = (write_report(run, tmp_path / "site").parent / "charts").iterdir()
    assert {"genres-text", "hazards-text", "effect-hazard"} <= {path.stem for path in charts}
    added = {factor: effect_of(run, factor).added.round(3) for factor in ("hazard", "reprint")}
    assert added["hazard"].to_dict() == {"white-text": {"mine": 0.3}}
    assert added["reprint"].to_dict() == {"cairo": {"mine": 0.2}}
