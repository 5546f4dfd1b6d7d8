from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect

import pdfgauge
from pdfgauge.report.site.addresses import document_address
from pdfgauge.report.site.builder import write_report

ARABIC = "ar-annual-report/chromium_one-column_noto-naskh-arabic"
VERTICAL = "ja-ferry-essay/chromium_vertical_noto-serif-cjk-jp"


@pytest.mark.parametrize(
    ("column", "document", "direction"), [("arabic", ARABIC, "rtl"), ("vertical", VERTICAL, "ltr")]
)
def test_a_cell_leads_to_its_documents_and_on_to_the_page(site, tab, column, document, direction):
    run, folder = site
    tab.goto((folder / "index.html").as_uri())
    heat_map = tab.locator("#groups table").first
    place = heat_map.locator("thead th", has_text=column).evaluate("cell => cell.cellIndex")
    row = heat_map.locator("tbody tr", has=tab.get_by_text("pypdf", exact=True))
    row.locator("> *").nth(place).get_by_role("link").click()

    expect(tab.locator("[aria-sort=descending]")).to_have_text("pypdf")
    tab.locator("tr", has=tab.get_by_text(document, exact=True)).locator("td a").first.click()
    result = tab.locator(":target")
    expect(result.locator("h2")).to_contain_text("pypdf 7")
    expect(result.locator(".output")).to_have_css("direction", direction)
    assert result.locator(".output ins").count()
    assert result.locator(".findings li").count()
    expect(tab.locator("aside img")).to_have_js_property("complete", True)
    assert tab.locator("aside img").evaluate("image => image.naturalWidth") > 500

    result.get_by_text("Reproduce").click()
    assert f"--document={document}" in result.locator("pre").first.inner_text()
    address = tab.locator("aside a").first.evaluate("link => link.href")
    (record,) = (entry for entry in run.record.documents if entry.name == document)
    linked = folder / unquote(urlsplit(address).path)
    assert linked.read_bytes() == run.pdf(record).read_bytes()


@pytest.mark.parametrize("address", ["index.html", document_address(ARABIC)])
def test_a_phone_needs_no_sideways_scrolling(site, tab, address):
    tab.set_viewport_size({"width": 360, "height": 700})
    tab.goto((site[1] / address).as_uri())
    assert tab.evaluate("document.documentElement.scrollWidth") == 360


def test_markup_and_control_characters_show_as_text(own_corpus, tmp_path, tab):
    name = "<img src=x onerror=alert(1)> & \"'#%"
    markup = "</div><script>alert(2)</script><b>bold</b> &amp; {{ 7 * 7 }}"
    corpus = own_corpus(name)
    (corpus / f"{name}.truth.json").write_text('{"tags": {"language": "\\"><i>", "<i>": "<i>"}}')
    own_corpus("plain")
    (tmp_path / "out").mkdir()
    output = f"{markup}\0\x1b[31m\u202e\ud800".encode(errors="surrogatepass")
    (tmp_path / "out" / f"{name}.txt").write_bytes(output)
    run = pdfgauge.run(corpus, f"dir:{tmp_path / 'out'}", output=tmp_path / "run")
    tab.goto(write_report(run, tmp_path / "site", include_content=True).as_uri())
    tab.get_by_label("<i>", exact=True).select_option(label="<i> (1)")
    expect(tab.locator("#boards h3")).to_contain_text("<i> = <i>")
    assert tab.locator("main i, main img[src=x]").count() == 0
    tab.get_by_text(name).click()
    expect(tab.locator("h1")).to_have_text(name)
    assert tab.locator(".output").text_content() == f"{markup}U+0000U+001B[31mU+202EU+D800"
    assert tab.locator("main script, main i, .output b").count() == 0
