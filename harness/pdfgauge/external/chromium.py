"""A wrapper for Chromium, which is driven through Playwright."""

import os
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping
from contextlib import asynccontextmanager

from playwright.async_api import Page, Route, async_playwright
from playwright.sync_api import Error, sync_playwright

from pdfgauge.external.programs import ProgramError, require

_FLAGS = ["--font-render-hinting=none", "--host-resolver-rules=MAP * ~NOTFOUND"]
# A local page is shown as a site, since a site may not read file: addresses. This one cannot exist.
_LOCAL_PAGE_URL = "https://pdfgauge.invalid/"


def print_to_pdf(
    pages: Iterable[str], environment: Mapping[str, str], *, tagged: bool = False
) -> Iterator[bytes]:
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
                yield tab.pdf(prefer_css_page_size=True, print_background=True, tagged=tagged)
        except Error as error:
            raise _failure(error) from None


class Tab:
    """A page whose scripts run. Nothing here has a time limit: the caller cancels it."""

    def __init__(self, page: Page) -> None:
        self._page = page
        # The scripts and data files that a local page asked for and was refused.
        self.blocked: list[str] = []

    @property
    def url(self) -> str:
        return self._page.url

    async def visit(self, url: str) -> tuple[int, str]:
        """Go to a URL, and return the response's status and content type."""
        response = await self._page.goto(url, wait_until="commit")
        assert response
        return response.status, response.headers.get("content-type", "")

    async def show(self, html: str) -> None:
        async def answer(route: Route) -> None:
            if route.request.url == _LOCAL_PAGE_URL:
                await route.fulfill(body=html, content_type="text/html; charset=utf-8")
                return
            if route.request.resource_type in ("script", "fetch", "xhr"):
                self.blocked.append(
                    route.request.url.removeprefix(_LOCAL_PAGE_URL).partition("?")[0]
                )
            await route.abort()

        await self._page.context.route(f"{_LOCAL_PAGE_URL}**", answer)
        await self.visit(_LOCAL_PAGE_URL)

    async def wait_for(self, selector: str | None) -> None:
        """Wait for an element or, without a selector, for half a second with no open request."""
        await self._page.wait_for_load_state("domcontentloaded" if selector else "networkidle")
        if selector:
            await self._page.wait_for_selector(f"css={selector}")

    async def dom(self) -> str:
        if self.url.startswith("chrome-error:"):
            raise ProgramError("it led to another page, which could not be loaded")
        return await self._page.content()


@asynccontextmanager
async def browsing() -> AsyncIterator[Tab]:
    """Yield a tab with a new profile. Leaving the block ends the browser, even if it is stuck."""
    executable = require("chromium")
    manager = async_playwright()
    try:
        launch = (await manager.start()).chromium.launch
        try:
            browser = await launch(executable_path=executable, chromium_sandbox=True)
        except Error:  # Root and most containers can have no sandbox.
            browser = await launch(executable_path=executable)
        page = await browser.new_page(accept_downloads=False, service_workers="block")
        page.set_default_timeout(0)
        yield Tab(page)
    except Error as error:
        raise _failure(error) from None
    finally:
        # Also where the start was cancelled. Playwright closes its browsers as it stops.
        await manager.__aexit__()


def _failure(error: Error) -> ProgramError:
    return ProgramError(f"chromium failed: {error.message.splitlines()[0]}")
