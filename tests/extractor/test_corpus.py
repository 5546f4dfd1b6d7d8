import re
import subprocess
import sys
import unicodedata
from functools import cache
from importlib import metadata
from statistics import mean

import pytest
from samples import core, prose_fixtures

import pdfgauge
from pdfgauge.corpus.documents import BUILT_IN
from pdfgauge.text.symptoms import examine

WITH_TEXT = [document for document in prose_fixtures() if document.tags["kind"] == "text"]


@cache
def extracted(pattern):
    return pdfgauge.extract(next((BUILT_IN / "core").glob(f"{pattern}.pdf")))


def blocks(pattern, role):
    return [
        block for page in extracted(pattern).pages for block in page.blocks if block.role == role
    ]


def test_every_prose_fixture_with_a_text_layer_is_read_right():
    for document in WITH_TEXT:
        text = extracted(document.name).text
        score = pdfgauge.score(document.truth, text)
        # LuaLaTeX leaves ZWNJ out of the PDF.
        lacks_letters = (document.tags["producer"], document.tags["language"]) == ("lualatex", "fa")
        assert score.cer_strict < (0.03 if lacks_letters else 0.008), document.name
        assert score.value_recall in (1, None), document.name
        assert unicodedata.is_normalized("NFC", text)
        assert examine(text) == [], document.name


def test_paragraphs_are_whole():
    document = next(
        entry for entry in WITH_TEXT if entry.name.startswith("en-river-article/chromium")
    )
    paragraphs = extracted(document.name).text.strip().split("\n\n")
    assert paragraphs == document.truth.text.strip().splitlines()


def test_tables_keep_their_rows_and_empty_cells():
    tables = [entry for entry in WITH_TEXT if entry.tags["layout"] == "ruled-table"]
    assert {entry.tags["script"] for entry in tables} == {"arabic", "japanese", "latin"}
    for document in tables:
        (table,) = blocks(document.name, "table")
        assert pdfgauge.score(document.truth, table.text).row_recall == 1
        assert table.direction == ("rtl" if document.tags["script"] == "arabic" else "ltr")
        rows = [line.split("\t") for line in table.text.split("\n")]
        assert all(rows[cell.row][cell.column] == cell.text for cell in table.cells)
        area = sum(cell.row_span * cell.column_span for cell in table.cells)
        assert area == len(rows) * len(rows[0]) > len(table.cells)


def test_a_borderless_table_has_its_cells():
    document = next(entry for entry in WITH_TEXT if entry.name.startswith("ar-rail-timetable"))
    (table,) = blocks(document.name, "table")
    rows = [line for line in document.truth.text.splitlines() if "\t" in line]
    assert [line.split() for line in table.text.splitlines()] == [line.split() for line in rows]
    assert table.text.splitlines()[-1].split("\t") == rows[-1].split("\t")


def test_heads_numbers_notes_and_ruby_are_marked():
    pattern = "en-tenants-minutes/*running-heads*serif"
    pages = extracted(pattern).pages
    assert [block.text for block in blocks(pattern, "page-number")] == [
        str(page.number) for page in pages
    ]
    assert len(heads := blocks(pattern, "running-head")) == len(pages)
    assert heads[1].text in pages[1].text()
    assert heads[1].text not in pages[1].text(running_heads=False)
    assert blocks("fr-article-abeilles/*footnotes*", "footnote")
    (reading, *_) = blocks("*/*vertical-ruby*", "ruby")
    assert reading.direction == "ttb"
    assert reading.text not in extracted("*/*vertical-ruby*").text


@pytest.mark.parametrize("pattern", ["*/*_rotated_*", "*/*_sideways_*", "*/pikepdf_vertical*jp*"])
def test_a_line_box_lies_on_ink(pattern):
    from pdfgauge.external.raster import page_images

    image = next(page_images(next((BUILT_IN / "core").glob(f"{pattern}.pdf")).read_bytes(), 72))
    page = extracted(pattern).pages[0]
    assert (page.width, page.height) == pytest.approx(image.size, abs=1)
    for line in (line for block in page.blocks for line in block.lines):
        assert image.crop(line.box).getextrema()[0] < 160, line


def test_all_that_extract_imports_asks_only_for_a_notice(tmp_path):
    code = (
        "import atexit, runpy, sys; before = set(sys.modules); "
        "atexit.register(lambda: print(*sys.modules.keys() - before)); "
        "runpy.run_module('pdfgauge', run_name='__main__')"
    )
    locked = next((BUILT_IN / "core").glob("*/*no-copy-aes.pdf"))
    command = [sys.executable, "-c", code, "extract", locked, "-J", tmp_path / "a.json"]
    modules = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    owners = metadata.packages_distributions()
    names = {name for module in modules for name in owners.get(module.partition(".")[0], [])}
    assert {"playa-pdf", "cryptography"} <= {name.replace("_", "-") for name in names}
    for name in names:
        facts = metadata.metadata(name)
        classifiers = [name for name in facts.get_all("Classifier", []) if "License ::" in name]
        stated = facts.get("License-Expression") or " AND ".join(classifiers) or facts["License"]
        for part in re.split(" AND | OR ", stated):
            assert re.search(r"\b(MIT|BSD|Apache|ISC|PSF|CNRI)\b", part), (name, stated)


def test_the_genres_are_read_nearly_right():
    genres = [document for document in core() if document.tags["genre"] != "prose"]
    errors = {
        document.name: pdfgauge.cer(
            document.truth, extracted(document.name).markdown, markdown=True
        )
        for document in genres
    }
    assert max(errors.values()) < 0.08, errors
    assert mean(errors.values()) < 0.005
