"""Each figure that the report shows, worked out again from scores.csv and run.json alone."""

import json
import re

import lxml.html
import pandas as pd
import pytest
from markdown_it import MarkdownIt

from pdfgauge.scoring.causes import CAUSES

APART = {"CER by genre", "CER by hazard"}
KINDS = {"PDFs with a text layer": "text", "Scans": "scan"}
PLAIN = {"layout": "one-column"}


@pytest.fixture(scope="module")
def scores(site):
    folder = site[0].folder
    documents = json.loads((folder / "run.json").read_text())["documents"]
    tags = [
        {"document": entry["name"], "pages": entry["pages"], **entry["tags"]} for entry in documents
    ]
    return pd.read_csv(folder / "scores.csv").merge(pd.DataFrame(tags))


def tables(html):
    """Each table's caption, and its rows as texts by column."""
    for table in lxml.html.fromstring(html).iter("table"):
        columns, *rows = ([cell.text_content() for cell in row] for row in table.iter("tr"))
        caption = table.xpath("preceding::h3[1]")[0].text_content()
        yield caption, [dict(zip(columns, row, strict=True)) for row in rows]


def summaries(folder):
    for path in [folder / "index.html", *(folder / "groups").iterdir()]:
        yield from tables(path.read_text())
    yield from tables(MarkdownIt().enable("table").render((folder / "report.md").read_text()))


def shows(text, value):
    text = text.rstrip("*")
    if text == "-":
        return pd.isna(value)
    return abs(float(text) - value) <= 0.5001 * 10 ** -len(text.partition(".")[2])


def capped(rows, column="cer"):
    return rows[column].clip(upper=1).mean()


def test_leaderboards(site, scores):
    checked = 0
    for caption, rows in summaries(site[1]):
        if found := re.fullmatch(r"(.*?)(?:, (\w+) = (.*))?: (\d+) documents?, .*", caption):
            kind, tag, value, documents = found.groups()
            has_value = scores[tag].fillna("(none)") == value if tag else True
            group = scores[(scores.kind == KINDS[kind]) & has_value]
            assert group.document.nunique() == int(documents)
            means = group.cer.clip(upper=1).groupby(group.backend).mean().round(9)
            for row in rows:
                own = group[group.backend == row["Backend"]]
                good = own[own.status == "ok"]
                expected = {
                    "Rank": means.rank(method="min")[row["Backend"]],
                    "CER": capped(own),
                    "Strict CER": capped(own, "cer_strict"),
                    "Failures": len(own) - len(good),
                    "Search recall": own.search_recall.mean(),
                    "Value recall": own.value_recall.mean(),
                    "ms a page": 1000 * good.seconds.sum() / good.pages.sum(),
                    "Peak MB": scores.peak_mb[scores.backend == row["Backend"]].max(),
                }
                assert all(shows(row[name], value) for name, value in expected.items()), caption
                if row["95% range"] != "-":
                    low, high = map(float, row["95% range"].split("-"))
                    assert low <= float(row["CER"]) <= high
                checked += 1
    assert checked > 150


def test_answers_heat_maps_causes_and_speed(site, scores):
    checked = set()
    for caption, rows in summaries(site[1]):
        what, _, kind = caption.rpartition(": ")
        if kind not in KINDS:
            continue
        checked.add(what)
        group = scores[scores.kind == KINDS[kind]]
        for row in rows:
            if not what:
                tag, _, value = row["Documents"].partition(": ")
                part = group[group[tag] == value] if value else group
                means = part.cer.clip(upper=1).groupby(part.backend).mean()
                assert int(row["Count"]) == part.document.nunique()
                assert row["Use"] == (means.idxmin() if means.min() < 0.5 else "none of these")
                assert shows(row["CER"], means.get(row["Use"]))
                assert shows(row["Its CER"], means.get(row["Best permissive"]))
                assert row["Best permissive"] != "pdftotext"
                continue
            own = group[group.backend == row.pop("Backend")]
            row.pop("Unbeaten", None)
            for column, text in row.items():
                value = column.partition(" (")[0]
                if column in CAUSES:
                    expected = (own[f"cause_{column}"] / own.cer_strict.clip(lower=1)).mean()
                elif column == "ms a page":
                    expected = 1000 * own.seconds.sum() / own.pages.sum()
                else:
                    is_all = value in ("all", "CER")
                    tags = [what.removeprefix("CER by ")] if what in APART else ["script", "flow"]
                    expected = capped(own[is_all | own[tags].eq(value).any(axis="columns")])
                assert shows(text, expected), (caption, column)
    assert checked - APART == {"", "CER by group", "Strict CER by cause", "Accuracy against speed"}


@pytest.mark.parametrize("factor", ["producer", "font", "layout"])
def test_effects(site, scores, factor):
    rows = dict(tables((site[1] / "index.html").read_text()))[f"CER added by {factor}"]
    tags = {"producer", "font", "layout", "encoding", "design", "hazard", "reprint", "tagging"}
    free = {factor, "tagging"} if factor == "producer" else {factor}
    same = ["backend", "text", *(tags & set(scores.columns) - free)]
    added = {}
    eligible = scores[(scores.kind == "text") & scores[factor].notna()]
    for (backend, *_), matched in eligible.groupby(same, dropna=False):
        cer = matched.set_index(factor).cer.clip(upper=1)
        reference = cer.get(PLAIN[factor]) if factor in PLAIN else cer.min()
        for value, own in cer.items() if cer.index.nunique() > 1 and reference is not None else ():
            added.setdefault((backend, value), []).append(own - reference)
    drawn = (site[1] / f"charts/effect-{factor}.svg").read_text()
    for row in rows:
        backend = row.pop("Backend")
        for column, text in row.items():
            gaps = added[backend, column.rpartition(" (")[0]]
            assert column.endswith(f"({len(gaps)})")
            assert shows(text, sum(gaps) / len(gaps))
            assert f">{text}<" in drawn


def test_each_document(site, scores):
    results = scores.set_index(["document", "backend"]).to_dict("index")
    for caption, rows in summaries(site[1]):
        for row in rows if caption == "CER of each document" else ():
            name = row.pop("Document")
            assert all(shows(text, results[name, backend]["cer"]) for backend, text in row.items())
    for path in (site[1] / "documents").glob("*.html"):
        name = lxml.html.parse(path).find(".//h1").text_content()
        for row in next(rows for title, rows in tables(path.read_text()) if title == "Scores"):
            result = results.pop((name, row.pop("Backend")))
            del row["Main cause"]
            for column, text in row.items():
                metric = column.lower().replace(" ", "_").replace("strict_cer", "cer_strict")
                assert shows(text, result[metric])
    assert not results


def test_exports(site, scores):
    exported = pd.read_csv(site[1] / "exports/scores.csv")
    stored = pd.read_csv(site[0].folder / "scores.csv")
    pd.testing.assert_frame_equal(exported[stored.columns], stored)
    whole = json.loads((site[1] / "exports/summary.json").read_text())["groups"][0]
    best = whole["standings"][0]
    own = scores[(scores.kind == "text") & (scores.backend == best["backend"])]
    assert best["cer"] == pytest.approx(capped(own))
    assert f"{best['backend']} {capped(own):.3f}" in (site[1] / "exports/badge.svg").read_text()
