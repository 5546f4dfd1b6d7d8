import pytest
from playwright.sync_api import sync_playwright

import pdfgauge
from pdfgauge.external.programs import require
from pdfgauge.report.site.builder import write_report

DESKTOP, PHONE, HEIGHT = 1280, 375, 700


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A run on a third of core, and the folder of its report."""
    folder = tmp_path_factory.mktemp("site")
    only = {"script": ["arabic", "japanese"], "genre": ["prose", "letter", "slides"]}
    backends = ["pdftotext", "pypdf", "pypdfium2"]
    run = pdfgauge.run(backends=backends, only=only, jobs=1, no_cache=True, output=folder / "run")
    return run, write_report(run, folder / "report").parent


# Not for the session: while Playwright runs, no other test in the process can start it.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=require("chromium"))


# A new page costs more than most tests do, so the tests of a module share one.
@pytest.fixture(scope="module")
def watched_page(browser):
    """A page in Chromium with the network off, and the list of the browser's complaints."""
    page, complaints = browser.new_page(offline=True), []
    for event in ("console", "pageerror", "requestfailed", "dialog"):
        page.on(event, lambda what: complaints.append(str(what)))
    page.on("request", lambda sent: sent.url[:5] == "file:" or complaints.append(sent.url))
    return page, complaints


@pytest.fixture
def tab(watched_page):
    """A blank page of a desktop's width. Any complaint of the browser's fails the test."""
    page, complaints = watched_page
    page.goto("about:blank")
    page.set_viewport_size({"width": DESKTOP, "height": HEIGHT})
    complaints.clear()
    yield page
    assert complaints == []


@pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def width(request):
    return request.param


@pytest.fixture
def screen(tab, width):
    """The page at both widths. It fails the test if it ends up needing sideways scrolling."""
    tab.set_viewport_size({"width": width, "height": HEIGHT})
    yield tab
    assert tab.evaluate("document.documentElement.scrollWidth") <= width
