"""Chromium, through Playwright."""

import os
from collections.abc import Iterable, Iterator, Mapping

from playwright.sync_api import Error, sync_playwright

from pdfgauge.programs.system import ProgramError, require

_FLAGS = ["--font-render-hinting=none", "--host-resolver-rules=MAP * ~NOTFOUND"]


def print_to_pdf(pages: Iterable[str], environment: Mapping[str, str]) -> Iterator[bytes]:
    """Print HTML pages in one browser, with scripts and the network off."""
    executable = require("chromium")
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(
                executable_path=executable, args=_FLAGS, env={**os.environ, **environment}
            )
            tab = browser.new_page(offline=True, java_script_enabled=False)
            for html in pages:
                tab.set_content(html)
                yield tab.pdf(prefer_css_page_size=True, print_background=True)
        except Error as error:
            raise ProgramError(f"chromium failed: {error.message.splitlines()[0]}") from None
