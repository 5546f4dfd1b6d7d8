import shutil

import pytest
from drawn import drawn, grid, text_at
from playwright.sync_api import expect, sync_playwright
from scans import fixture

import pdfgauge
from pdfgauge.corpus.truth import parse_truth
from pdfgauge.external.programs import require
from pdfgauge.formats.markdown import parse_markdown

HOSTILE = "<img src=x onerror=alert> *a* | b"
SELECT = """([first, last]) => {
  const fields = [...document.querySelectorAll(".field")];
  const field = fields.find((own) => own.textContent.includes(first));
  field.focus();
  field.normalize();
  const start = field.textContent.indexOf(first);
  const end = field.textContent.indexOf(last, start) + last.length;
  getSelection().setBaseAndExtent(field.firstChild, start, field.firstChild, end);
}"""
MARKED = "(name) => [...CSS.highlights.get(name)].map(String)"


@pytest.fixture
def tab():
    """A page in Chromium. Any complaint of the browser's, or outside request, fails the test."""
    complaints = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=require("chromium")).new_page()
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda what: complaints.append(str(what)))
        page.on("request", lambda sent: "//127.0.0.1:" in sent.url or complaints.append(sent.url))
        yield page
    assert complaints == []


def expect_status(tab, text):
    expect(tab.get_by_role("status")).to_contain_text(text, timeout=120_000)


def press(tab, *keys):
    for key in keys:
        tab.keyboard.press(key)


def test_a_cell_and_an_arabic_word_are_corrected_and_run_scores_against_them(review, tab, tmp_path):
    (folder := tmp_path / "mine").mkdir()
    pdf = fixture("ar-annual-report/chromium_one-column_noto-naskh-arabic")
    shutil.copyfile(pdf, folder / "report.pdf")
    right = pdf.with_suffix(".txt").read_text()
    (outputs := tmp_path / "outputs").mkdir()
    (outputs / "report.txt").write_text(right)
    (folder / "report.txt.draft").write_text(
        right.replace("1340", "1840").replace("نتائج", "جئاتن")
    )

    tab.goto(review(folder, "-b", f"right=dir:{outputs}", "--lang", "ar"))
    expect_status(tab, "Drafted by unknown")
    assert {"جئاتن", "1840"} <= set(" ".join(tab.evaluate(MARKED, "disputed")).split())
    expect(tab.locator(".field").first).to_have_attribute("dir", "rtl")
    press(tab, "Control+s")
    expect(tab.get_by_role("dialog")).to_contain_text("still the draft")
    press(tab, "Escape")

    # The word is taken from a backend's reading, and the cell is typed.
    tab.evaluate(SELECT, ["جئاتن", "جئاتن"])
    press(tab, "Alt+n")
    expect(tab.locator("#options button").first).to_contain_text("نتائج")
    assert tab.evaluate(MARKED, "current") == ["جئاتن"]
    expect(tab.locator("#boxes .current")).to_be_in_viewport()
    press(tab, "Alt+1")
    tab.evaluate(SELECT, ["المدينة", "38"])
    press(tab, "Alt+t")
    expect(tab.locator("#editor table")).to_have_attribute("dir", "rtl")
    tab.get_by_text("1840").fill("1340")
    tab.reload()
    expect_status(tab, "unsaved changes")
    assert not (folder / "report.gt.md").exists()
    press(tab, "Control+s")
    expect_status(tab, "Saved report.gt.md")

    assert "| الرياض | 1340 | 52 |" in (folder / "report.gt.md").read_text()
    backends = [f"right=dir:{outputs}", "pypdf"]
    scores = pdfgauge.run(folder, backends, output=tmp_path / "run").scores.set_index("backend")
    assert (scores.cer["right"], scores.cell_recall["right"]) == (0, 1)
    assert scores.cer["pypdf"] > 0


def test_blocks_and_tables_are_rearranged_and_text_stays_text(review, tab, tmp_path):
    rows = [["Fare", "Price", ""], ["Day", "4", "2"], ["Week", "20", "9"]]
    lines = text_at(30, 300, HOSTILE) + text_at(30, 286, "Junk") + text_at(30, 272, "Our fares")
    (tmp_path / "a.pdf").write_bytes(drawn(grid(rows) + lines))
    tab.goto(review(tmp_path, "-b", "pdftotext-layout"))
    expect_status(tab, "Drafted by pdftotext-layout")

    tab.evaluate(SELECT, ["Our", "fares"])
    press(tab, "Alt+h", "Alt+h", "Alt+ArrowUp", "Alt+ArrowUp")
    tab.evaluate(SELECT, ["Junk", "Junk"])
    press(tab, "Enter", "Alt+x", "Control+z", "Control+y")
    tab.evaluate(SELECT, ["Fare ", "9"])
    press(tab, "Alt+t")
    tab.get_by_role("cell", name="Price").click()
    press(tab, "Alt+m", "ArrowDown", "Alt+w", "ArrowDown")
    tab.keyboard.type("𠮷 | y")
    press(
        tab,
        "ArrowLeft",
        "Enter",
        "Alt+j",
        "Alt+c",
        "ArrowDown",
        "Alt+Shift+w",
        "Tab",
        "Alt+Shift+c",
    )
    press(tab, "Alt+g", "Control+z", "Alt+y", "Alt+Shift+w", "Alt+w", "Alt+Shift+j")
    tab.get_by_label("Direction").select_option("vertical")
    expect(tab.locator("#editor")).to_have_css("writing-mode", "vertical-rl")
    press(tab, "Alt+r")
    expect(tab.locator("#reading pre")).to_contain_text(HOSTILE)
    press(tab, "Control+s")
    expect_status(tab, "Saved")

    markdown = (tmp_path / "a.gt.md").read_text()
    assert parse_truth(markdown, "markdown").text == (
        f"Our fares\nFare\tPrice\nDay\t4\t2\n𠮷 | y\n{HOSTILE}\n"
    )
    heading, table, _ = parse_markdown(markdown).blocks
    assert (heading.level, [cell.column_span for cell in table.cells]) == (2, [1, 2, *[1] * 6])
