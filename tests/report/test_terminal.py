import re

import pytest
from rich.cells import cell_len

import pdfgauge
from pdfgauge.report.terminal import comparison


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    backends = ["pdftotext-layout", "pypdfium2"]
    # These have every kind and producer, and the longest names.
    only = {"script": ["latin", "chinese"]}
    return pdfgauge.run(backends=backends, only=only, output=tmp_path_factory.mktemp("run"))


@pytest.mark.parametrize("by", [[], ["producer"], ["layout", "font", "text"]])
def test_the_table_is_plain_text_within_100_columns(run, by):
    table = comparison(run, by)
    assert max(map(cell_len, table.splitlines())) <= 100
    assert "\x1b" not in table
    assert run.record.signature in table
    assert run.record.corpus_sha256[:12] in table


def test_each_kind_is_ranked_apart_and_best_first(run):
    sections = comparison(run).split("== ")[1:-1]
    for section, kind in zip(sections, ["text", "scan", "unrecoverable"], strict=True):
        names = [
            document.name for document in run.record.documents if document.tags["kind"] == kind
        ]
        own = run.scores[run.scores.document.isin(names)]
        means = own.cer.clip(upper=1).groupby(own.backend).mean().sort_values(kind="stable")
        shown = re.findall(r"^\d +(\S+) +(\S+)", section, re.MULTILINE)
        assert shown == [(backend, f"{mean:.3f}") for backend, mean in means.items()]


def test_each_value_of_a_tag_gets_its_own_ranking(run):
    text_section = comparison(run, ["producer"]).split("== ")[1]
    producers = {document.tags["producer"] for document in run.record.documents}
    assert set(re.findall(r"-- producer = (\w+)", text_section)) == producers
    assert "Too few source texts" in text_section.partition("producer = pymupdf")[2]
