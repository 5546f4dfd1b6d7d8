"""A planted fault fails generation, with the fixture's name."""

from dataclasses import replace

import pytest
from fontTools.ttLib import TTFont

from pdfgauge.external.chromium import print_to_pdf
from pdfgauge.runs.generation import generate
from pdfgauge_generators.errors import FixtureError
from pdfgauge_generators.finishing import finish
from pdfgauge_generators.fonts import find_family
from pdfgauge_generators.planning import plan_suite
from pdfgauge_generators.producers.chromium import html

COLUMNS = 'texts = "en-field-notice"\nlayouts = "two-columns"'
TABLE = 'texts = "ar-annual-report"\nfonts = "Noto Naskh Arabic"'


def finish_with(style, factors, folder):
    (folder / "suite.toml").write_text(f"[[set]]\n{factors}")
    (fixture,) = plan_suite(folder / "suite.toml")
    (pdf,) = print_to_pdf([f"{html(fixture.document)}<style>{style}</style>"], {})
    (folder / "page.pdf").write_bytes(pdf)
    finish(replace(fixture, name="page"), folder)


@pytest.mark.parametrize("factors", [COLUMNS, TABLE])
def test_a_sound_page_passes(factors, tmp_path):
    finish_with("", factors, tmp_path)
    assert (tmp_path / "page.txt").read_text()


@pytest.mark.parametrize(
    ("factors", "style", "message"),
    [
        (COLUMNS, "p:nth-child(3){font-family:'DejaVu Sans'}", "DejaVuSans was substituted"),
        (COLUMNS, "p:nth-child(2){height:3.9em;overflow:hidden}", "clipped"),
        (COLUMNS, "p:nth-child(1){height:2em;overflow:hidden}", "clipped by"),
        (COLUMNS, "p:nth-child(2){white-space:nowrap}", "clipped"),
        (COLUMNS, "p:nth-child(3){visibility:hidden}", "clipped: 0 of"),
        (COLUMNS, "main{direction:rtl} p{direction:ltr}", "out of order"),
        (TABLE, "table{direction:ltr}", "out of order"),
    ],
)
def test_a_planted_fault_fails(factors, style, message, tmp_path):
    with pytest.raises(FixtureError, match=f"^page: .*{message}"):
        finish_with(style, factors, tmp_path)


@pytest.mark.parametrize(
    ("text", "font", "message"),
    [
        ("A boat ᎠᎡ sails.", None, r"no glyph for Ꭰ \(U\+13A0\), Ꭱ"),
        ("A boat sails.", "Noto Serif Thai", "Noto Serif Thai has no glyph for A"),
        ("A boat sails.", "No Such Font", "No Such Font is not installed"),
    ],
)
def test_a_missing_glyph_or_font_fails(text, font, message, tmp_path):
    (tmp_path / "boat.txt").write_text(text)
    with pytest.raises(FixtureError, match=f"^boat/chromium_one-column.*{message}"):
        generate(tmp_path / "boat.txt", tmp_path / "out", font=font)
    assert not (tmp_path / "out").exists()


def test_a_font_that_forbids_embedding_is_refused(tmp_path):
    font = TTFont(find_family("Liberation Sans").regular.path)
    font["OS/2"].fsType = 2
    font.save(tmp_path / "locked.ttf")
    with pytest.raises(FixtureError, match="forbids embedding"):
        find_family(str(tmp_path / "locked.ttf"))
