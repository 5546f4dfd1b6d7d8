import pytest
from playwright.sync_api import sync_playwright

import pdfgauge
from pdfgauge.external.programs import require
from pdfgauge.report.site.builder import write_report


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


@pytest.fixture
def tab(browser):
    """A page in Chromium with the network off. Any complaint of the browser's fails the test."""
    complaints = []
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        for event in ("console", "pageerror", "requestfailed", "dialog"):
            page.on(event, lambda what: complaints.append(str(what)))
        page.on("request", lambda sent: sent.url[:5] == "file:" or complaints.append(sent.url))
        yield page
    assert complaints == []
