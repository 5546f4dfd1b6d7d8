import json
import random
import string
from dataclasses import replace
from operator import truediv

import pytest
from PIL import Image
from playwright.sync_api import expect
from tagged import ADVANCE, TaggedPdf

import pdfgauge
from pdfgauge.corpus.documents import BUILT_IN
from pdfgauge.formats.tagged_pdf.reader import parse_tagged_pdf
from pdfgauge.report.site.addresses import document_address
from pdfgauge.report.site.builder import write_report


def numbered_lines(label, letters, count):
    """Return lines of made-up words, so unlike each other that only one alignment fits."""
    chance = random.Random(1)
    return [
        " ".join([label, str(number), *("".join(chance.sample(letters, 5)) for _ in range(6))])
        for number in range(count)
    ]


LINES = numbered_lines("Crate", string.ascii_lowercase, 60)
LONG = "\n".join(LINES) + "\noak\t12\t7\n"
# It loses ten lines, swaps two passages, adds a word, wraps elsewhere, and glues two cells.
DAMAGED = (
    "\n".join(LINES[:5] + LINES[15:30] + LINES[34:45] + LINES[30:34] + LINES[45:])
    .replace("Crate 50", "Crate still 50")
    .replace("Crate 55", "Cra\u200bte 55")
    .replace("Crate 2", "Crate\n2")
) + "\noak\t127\n"
ARABIC = numbered_lines("وصل القطار", "بتثجحخسشصضطظعغفقكلمنهي", 30)
GLUED = "\n".join(ARABIC[:2] + ARABIC[12:]).replace("وصل القطار 20", "وصلالقطار 20")
TEXTS = {"long": (LONG, DAMAGED), "arabic": ("\n".join(ARABIC), GLUED)}
BACKENDS = [f"tool{number}" for number in range(7)]

TOP_OF = """([side, words]) => {
  const texts = document.createTreeWalker(document.querySelector(`:target ${side}`), 4);
  while (!texts.nextNode().data.includes(words));
  const range = new Range(), start = texts.currentNode.data.indexOf(words);
  range.setStart(texts.currentNode, start);
  range.setEnd(texts.currentNode, start + 1);
  return range.getBoundingClientRect().top;
}"""
IS_IN_VIEW_TWICE = """result => ["del", "ins"].every((tag) => {
  const { top, bottom } = result.querySelector(`${tag}.current`).getClientRects()[0];
  const head = result.querySelector(".comparison-head").getBoundingClientRect();
  return head.top >= 0 && top >= head.bottom && bottom <= innerHeight;
})"""
IS_UNCOVERED = """element => {
  const { left, top, width, height } = element.getClientRects()[0];
  return [1, width - 1].every(
    (x) => element.contains(document.elementFromPoint(left + x, top + height / 2))
  );
}"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The report of a run in which every backend wrote the same damaged texts."""
    top = tmp_path_factory.mktemp("errors")
    corpus, outputs = top / "corpus", top / "outputs"
    corpus.mkdir()
    outputs.mkdir()
    pdf = next((BUILT_IN / "core").glob("statement-fr/*.pdf"))
    for name, (truth, output) in TEXTS.items():
        (corpus / f"{name}.pdf").write_bytes(pdf.read_bytes())
        (corpus / f"{name}.txt").write_text(truth)
        (outputs / f"{name}.txt").write_text(output)
    backends = [f"{label}=dir:{outputs}" for label in BACKENDS]
    run = pdfgauge.run(corpus, backends, jobs=1, no_cache=True, output=top / "run")
    return write_report(run, top / "site", include_content=True, jobs=1).parent


def open_result(screen, folder, document, backend=BACKENDS[-1]):
    screen.goto(f"{folder.as_uri()}/{document_address(document, backend)}")
    return screen.locator(":target")


def test_the_texts_stay_level_after_losses_and_swaps_in_either_direction(folder, screen):
    passages = {"long": ["Crate 16", "Crate 40", "Crate 59"], "arabic": ["القطار 14", "القطار 29"]}
    for document, starts in passages.items():
        open_result(screen, folder, document)
        for words in starts:
            truth, output = (
                screen.evaluate(TOP_OF, [side, words]) for side in (".truth", ".output")
            )
            assert truth == pytest.approx(output, abs=50)
        assert (
            screen.evaluate("document.documentElement.scrollWidth") == screen.viewport_size["width"]
        )


def test_buttons_and_keys_show_each_error_in_both_texts(folder, screen):
    result = open_result(screen, folder, "long")
    counter = result.get_by_role("status")
    count = int(counter.inner_text().removesuffix(" errors"))
    for number in range(1, count + 1):
        screen.keyboard.press("n")
        assert counter.inner_text() == f"{number} of {count}"
        assert result.evaluate(IS_IN_VIEW_TWICE)
    assert result.locator(".current").all_text_contents() == ["\t", ""]
    result.get_by_role("button", name="Next error").click()
    expect(counter).to_have_text(f"1 of {count}")
    result.get_by_role("button", name="Previous error").press("Enter")
    screen.keyboard.press("p")
    expect(counter).to_have_text(f"{count - 1} of {count}")
    result.locator("ins", has_text="still").click()
    assert result.locator(".current").all_text_contents() == ["", "still "]


def test_what_is_missing_has_a_mark_that_is_not_copied_and_parts_no_joined_word(folder, screen):
    result = open_result(screen, folder, "long")
    glue = result.locator(".output ins").last
    around = glue.evaluate("mark => [mark.previousSibling.data, mark.nextSibling.data]")
    assert around[0].endswith("oak\t12")
    assert around[1] == "7\n"
    for gap in (glue, result.locator(".truth del:empty").last):
        assert gap.bounding_box()["width"] >= 4
    result.locator(".output").evaluate("text => getSelection().selectAllChildren(text)")
    screen.keyboard.press("Control+c")
    screen.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
    screen.keyboard.press("Control+v")
    expect(screen.locator("textarea")).to_have_value(DAMAGED)

    result = open_result(screen, folder, "arabic")
    assert result.locator(".output ins").all_text_contents() == ["", "وصلالقطار"]


def test_a_link_lands_on_its_result_with_the_page_at_hand_and_the_others_folded(folder, screen):
    result = open_result(screen, folder, "long", BACKENDS[4])
    expect(screen.locator("aside img").first).to_have_js_property("complete", True)
    expect(screen.locator("aside img").first).to_be_in_viewport()
    assert result.locator("h2").evaluate(IS_UNCOVERED)
    assert result.bounding_box()["y"] < 220
    assert screen.locator(".output:visible").count() == 1

    result.get_by_role("link", name="All scores").click()
    expect(screen.locator("h1")).to_be_in_viewport()
    screen.get_by_role("link", name=BACKENDS[5]).click()
    expect(result.locator("h2")).to_contain_text(BACKENDS[5])
    expect(result.locator(".output")).to_be_in_viewport()
    screen.locator("summary", has_text=BACKENDS[0]).press("Enter")
    assert screen.locator(".output:visible").count() == 3
    if screen.viewport_size["width"] < 900:
        screen.get_by_role("button", name="Hide the page").click()
        expect(screen.locator("aside img").first).to_be_hidden()


def test_a_focused_cell_is_never_behind_the_first_column(site, screen):
    screen.goto((site[1] / "index.html").as_uri())
    region = screen.locator("#groups .scroll").first
    # However wide the screen, the table must be wider than its region.
    region.evaluate("region => (region.style.maxWidth = '340px')")
    links = region.locator("tbody tr").first.locator("td a")
    links.last.focus()
    assert region.evaluate("region => region.scrollLeft") > 0
    for _ in range(links.count() - 1):
        screen.keyboard.press("Shift+Tab")
        assert screen.locator(":focus").evaluate(IS_UNCOVERED)


# Each truth has these two lines, and the second is printed at these shares of the page as shown.
RIGHT, MISREAD = "The ferry leaves at dawn.", "Tickets are sold on board."
PLACE = [0.25, 0.7, 0.75, 0.8]


def write_transcriptions(corpus):
    """Write a scan with twice ALTO's size, a turned photograph, two pages, and a cropped scan."""
    scan = Image.new("L", (400, 600), "white")
    alto = (
        '<alto><Layout><Page WIDTH="200" HEIGHT="300"><TextBlock>'
        f'<TextLine HPOS="9" VPOS="9" WIDTH="99" HEIGHT="9"><String CONTENT="{RIGHT}"/></TextLine>'
        '<TextLine HPOS="50" VPOS="210" WIDTH="100" HEIGHT="30">'
        f'<String CONTENT="{MISREAD}"/></TextLine></TextBlock></Page></Layout></alto>'
    )
    for name, image in {"alto": scan, "cropped": scan.crop((0, 0, 400, 500))}.items():
        image.save(corpus / f"{name}.png")
        (corpus / f"{name}.xml").write_text(alto)
    exif = Image.Exif()
    exif[0x0112] = 6
    scan.save(corpus / "page.jpg", exif=exif)
    lines = "".join(
        f'<TextLine><Coords points="{points}"/><TextEquiv><Unicode>{text}</Unicode></TextEquiv>'
        "</TextLine>"
        for points, text in [("no numbers", RIGHT), ("280,150 320,150 320,450 280,450", MISREAD)]
    )
    (corpus / "page.xml").write_text(
        f'<PcGts><Page imageWidth="400" imageHeight="600"><TextRegion>{lines}</TextRegion></Page>'
        "</PcGts>"
    )
    scan.save(corpus / "hocr.tif", save_all=True, append_images=[scan])
    (corpus / "hocr.hocr").write_text(
        "".join(
            "<div class='ocr_page' title='bbox 0 0 400 600'>"
            f"<span class='ocr_line' title='bbox {box}'>{text}</span></div>"
            for box, text in [("9 9 99 19", RIGHT), ("100 420 300 480", MISREAD)]
        )
    )


def write_benchmarks(corpus):
    (omni := corpus / "omni" / "images").mkdir(parents=True)
    Image.new("L", (400, 600), "white").save(omni / "a.png")
    elements = [
        {"category_type": "text_block", "order": order, "text": text, "poly": poly}
        for order, text, poly in [(2, MISREAD, [100, 420, 300, 480]), (1, RIGHT, [9, 9, 99, 19])]
    ]
    swapped = {"image_path": "a.png", "width": 600, "height": 400}
    labels = [{"layout_dets": elements, "page_info": swapped}]
    (omni.parent / "OmniDocBench.json").write_text(json.dumps(labels))

    for name in ("pdfs", "ground-truth"):
        (corpus / "odl" / name).mkdir(parents=True)
    (corpus / "odl/pdfs/a.pdf").write_bytes(TaggedPdf().save())
    corners = [{"x": 0.25, "y": 0.7}, {"x": 0.75, "y": 0.8}]
    elements = [
        {"category": "Paragraph", "content": {"text": text}, "coordinates": points}
        for text, points in [(RIGHT, "damaged"), (MISREAD, corners)]
    ]
    labels = {"a.pdf": {"elements": elements}}
    (corpus / "odl/ground-truth/reference.json").write_text(json.dumps(labels))


def misread_run(corpus, names):
    for name in names:
        (output := corpus.parent / "outputs" / f"{name}.txt").parent.mkdir(
            parents=True, exist_ok=True
        )
        output.write_text(f"{RIGHT}\n{MISREAD.replace('sold', 'cold')}")
    backend = f"tool=dir:{corpus.parent / 'outputs'}"
    stored = corpus.parent / "run"
    return pdfgauge.run(corpus, [backend], jobs=1, no_cache=True, output=stored)


@pytest.fixture(scope="module")
def boxed(tmp_path_factory):
    """A run on truths that have boxes, and the folder of its report."""
    (corpus := tmp_path_factory.mktemp("boxed") / "corpus").mkdir()
    write_transcriptions(corpus)
    write_benchmarks(corpus)
    run = misread_run(corpus, ["alto", "cropped", "page", "hocr", "omni/a", "odl/a"])
    return run, write_report(run, corpus.parent / "site", include_content=True, jobs=1).parent


def test_the_current_error_is_outlined_at_its_place_on_the_page(boxed, screen):
    for document, page in {"alto": 1, "page": 1, "hocr": 2, "omni/a": 1, "odl/a": 1}.items():
        open_result(screen, boxed[1], document, "tool")
        screen.keyboard.press("n")
        outline = screen.locator(".error-box")
        expect(outline).to_be_in_viewport(ratio=0.9)
        box, image = outline.bounding_box(), screen.get_by_alt_text(f"Page {page}").bounding_box()
        left, top = (box["x"] - image["x"]), (box["y"] - image["y"])
        edges = left, top, left + box["width"], top + box["height"]
        sizes = [image["width"], image["height"]] * 2
        assert list(map(truediv, edges, sizes)) == pytest.approx(PLACE, abs=0.005), document

    open_result(screen, boxed[1], "cropped", "tool")
    screen.keyboard.press("n")
    expect(screen.get_by_text("boxes do not fit the image")).to_be_attached()
    assert screen.locator(".error-box").count() == 0


def test_boxes_are_private_and_no_part_of_a_truths_identity(boxed, tmp_path):
    run = boxed[0]
    write_report(run, tmp_path, jobs=1)
    written = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert b"Tickets" not in written
    assert b"data-boxes=" not in written
    plain = run.truth("alto")
    placed = replace(plain, boxes=run.boxes("alto"))
    assert len(placed.boxes) == 2
    assert (placed.sha256(), repr(placed)) == (plain.sha256(), repr(plain))


def test_a_tagged_line_has_its_box_on_a_cropped_and_rotated_page():
    pdf = TaggedPdf(pages=2)
    pdf.pages[1].Rotate, pdf.pages[1].CropBox = 90, [100, 200, 500, 700]
    paragraphs = pdf.tag("P", RIGHT), pdf.tag("P", pdf.text(MISREAD, 200, 300, page=1))
    _, line = parse_tagged_pdf(pdf.save(*paragraphs)).boxes
    assert (line.text, line.page, line.shape) == (MISREAD, 2, 500 / 400)
    # The line now runs down the page, from 100 points below the top and 100 from the left.
    length = len(MISREAD) * ADVANCE
    assert line.box == pytest.approx([96.5 / 500, 100 / 400, 109 / 500, (100 + length) / 400])
