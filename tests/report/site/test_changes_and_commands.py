import re
import shlex

import pytest
from playwright.sync_api import expect

import pdfgauge
from pdfgauge.corpus.documents import BUILT_IN
from pdfgauge.report.site.addresses import document_address
from pdfgauge.report.site.builder import write_report
from pdfgauge.report.site.error_marks import marked
from pdfgauge.report.site.hunks import hunks_between

VERTICAL = "ja-pottery-article/chromium_vertical-tiers_ipamincho"


@pytest.fixture(scope="module")
def upgrade(tmp_path_factory):
    """The report on a release of pypdf that puts each character on a line, which CER forgives."""
    folder = tmp_path_factory.mktemp("upgrade")
    old, new = (
        pdfgauge.run(backends=f"pypdf=={release}", documents=[VERTICAL], output=folder / release)
        for release in ("6.16.1", "6.16.2")
    )
    return write_report(new, folder / "site", earlier=old, jobs=1)


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    """A user's corpus, their outputs, of which one is too long and one empty, and its report."""
    folder = tmp_path_factory.mktemp("own")
    (corpus := folder / "mine").mkdir()
    (outputs := folder / "out").mkdir()
    pdf = next((BUILT_IN / "core").glob("en-river-article/typst_*.pdf"))
    (corpus / "long.pdf").write_bytes(pdf.read_bytes())
    (corpus / "long.txt").write_text("The weir is old.")
    (outputs / "long.txt").write_text("The weir is old. Nobody wrote these words on it.")
    (corpus / "shell.html").write_text("<!doctype html><div id=app></div>")
    (corpus / "shell.txt").write_text("A script writes this.")
    (outputs / "shell.txt").write_text("")
    run = pdfgauge.run(corpus, f"dir:{outputs}", output=folder / "run", jobs=1)
    return folder, write_report(run, folder / "site", jobs=1).parent


def test_a_change_opens_on_old_against_new(upgrade, screen):
    screen.goto(upgrade.as_uri())
    row = screen.locator("#changes tbody tr")
    expect(row).to_contain_text("Strict CER")
    assert row.locator("td").all_inner_texts()[2:4] == ["0.0000", "0.8965"]
    row.get_by_role("link").first.click()

    change = screen.locator(".result h2 + .change")
    expect(change).to_contain_text("Strict CER 0.0000 → 0.8965")
    assert change.locator("th").all_inner_texts() == ["Before pypdf 6.16.1", "Now pypdf 6.16.2"]
    old, new = change.locator("tbody tr").first.locator("td").all()
    expect(old).to_be_in_viewport()
    expect(new.locator("ins .break").first).to_be_in_viewport()
    assert old.bounding_box()["y"] == new.bounding_box()["y"]
    assert new.locator("ins").count() > 50


def test_hunks_hold_every_difference_and_little_else():
    words = [f"word{number}" for number in range(2000)]
    old = " ".join(words)
    new = old.replace(" word700 ", " ").replace("word1500 ", "word1500\n")
    lost, broken = hunks_between(old, new)

    def differing(side):
        return "".join(c for c, differs in zip(side.text, side.wrong, strict=True) if differs)

    assert (sorted(differing(lost.old)), differing(lost.new)) == (sorted("word700 "), "")
    assert (differing(broken.old), differing(broken.new)) == (" ", "\n")
    assert len(lost.old.text) < 150
    assert set(lost.old.text.strip("…").split()) < set(words)
    assert hunks_between(old, old) == []


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("הרכבת הגיעה לתחנה", "הנחתל העיגה תבכרה", [["רכבת הגיעה לתחנ"], ["נחתל העיגה תבכר"]]),
        (
            "وصل القطار إلى المحطة",
            "وصل ةطحملا ىلإ راطقلا",
            [["القطار إلى المحطة"], ["ةطحملا ىلإ راطقلا"]],
        ),
        ("التاريخ", "فبراير 3 التاريخ", [[], ["فبراير 3 "]]),
        ("山あいの", "山 あ い の", [[], [" ", " ", " "]]),
    ],
)
def test_a_chance_match_does_not_split_a_change(old, new, expected):
    (hunk,) = hunks_between(old, new)
    sides = (marked(side, "ins") for side in (hunk.old, hunk.new))
    assert [re.findall("<ins>(.*?)</ins>", side) for side in sides] == expected


def test_the_command_copies_by_keyboard_and_prints_the_same_score(own, screen, pdfgauge_command):
    folder, site = own
    screen.context.grant_permissions(["clipboard-read", "clipboard-write"])
    screen.goto(f"{site.as_uri()}/{document_address('long', 'dir:out')}")
    expect(screen.locator(".result h2")).to_contain_text("CER 2.000")
    screen.get_by_text("Reproduce").press("Enter")
    screen.keyboard.press("Tab")
    screen.keyboard.press("Enter")
    expect(screen.locator(":focus")).to_have_text("Copied")
    notes = screen.locator(".reproduction").inner_text()
    for words in ("Replace PATH/TO/mine with", "name after dir:", "The table shows 1.000"):
        assert words in notes

    command = screen.evaluate("navigator.clipboard.readText()")
    filled = command.replace("PATH/TO", str(folder)).replace("dir:", f"dir:{folder}/")
    done = pdfgauge_command(*shlex.split(filled)[1:])
    assert "Before the cap, dir:out has CER 2.000" in done.out


def test_a_web_page_is_not_called_a_pdf(own, screen):
    screen.goto(f"{own[1].as_uri()}/{document_address('shell', 'dir:out')}")
    findings = screen.locator(".findings")
    expect(findings).to_contain_text("No text came out")
    expect(findings).to_contain_text("runs scripts")
    expect(findings).not_to_contain_text("PDF")
