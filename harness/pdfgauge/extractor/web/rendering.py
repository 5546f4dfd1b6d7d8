"""Reading a page after its scripts have run."""

import asyncio
import hashlib
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from pdfgauge.errors import InputError
from pdfgauge.external import chromium
from pdfgauge.external.programs import ProgramError
from pdfgauge.extractor.web.html_reader import read_markup
from pdfgauge.extractor.web.page import Rendering, WebPage
from pdfgauge.extractor.web.sources import check_response, check_size, read_html
from pdfgauge.text.urls import without_secrets

_PAUSE_SECONDS = 0.25
_MAX_PAUSES = 20


def wait_condition(wait_for: str | None) -> str:
    first = f"an element that matches {wait_for}" if wait_for else "an idle network"
    return f"{first}, then steady text"


async def read_rendered(source: Path | bytes | str, name: str, wait_for: str | None) -> WebPage:
    url = source.resolve().as_uri() if isinstance(source, Path) else None
    html = None if isinstance(source, str) else read_html(source, name)
    try:
        async with chromium.browsing() as tab:
            if html is None:
                check_response(*await tab.visit(str(source)), name)
            else:
                await tab.show(html)
            await tab.wait_for(wait_for)
            dom, page, is_steady = await _read_when_steady(tab, name)
            url = without_secrets(tab.url) if html is None else url
    except ProgramError as error:
        raise InputError(f"{name}: {without_secrets(str(error))}") from None
    gaps = [f"{name}: its file {path} was not loaded; serve the folder" for path in tab.blocked]
    if page.requires_render:
        page = WebPage("")
        gaps.append(f"{name}: its scripts wrote no content; --wait-for waits for an element")
    elif not is_steady:
        page.warnings.append(f"{name}: it may not have been finished when it was read")
    time = datetime.now(UTC).isoformat(timespec="seconds")
    return replace(
        page,
        warnings=page.warnings + gaps,
        is_incomplete=page.is_incomplete or bool(gaps and not page.text),
        rendering=Rendering(url, time, hashlib.sha256(dom).hexdigest(), wait_condition(wait_for)),
    )


async def _read_when_steady(tab: chromium.Tab, name: str) -> tuple[bytes, WebPage, bool]:
    """Poll until the text stops changing, as timers write content after the network is idle.

    Return the DOM, the page, and whether the text did stop changing.
    """
    before = None
    for _ in range(_MAX_PAUSES):
        dom = (await tab.dom()).encode("utf-8", "replace")
        check_size(len(dom), name)
        page = read_markup(dom.decode(), name)
        if page.text == before and not page.requires_render:
            return dom, page, True
        before = page.text
        await asyncio.sleep(_PAUSE_SECONDS)
    return dom, read_markup(dom.decode(), name, is_final=True), False
