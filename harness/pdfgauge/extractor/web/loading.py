"""Loading a page from a file, bytes or a URL, as it is or after its scripts have run."""

import asyncio
import hashlib
from contextlib import aclosing, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from w3lib.encoding import html_to_unicode

from pdfgauge.errors import InputError
from pdfgauge.extractor.web.html_reader import read_markup
from pdfgauge.extractor.web.page import Rendering, WebPage
from pdfgauge.text.urls import without_secrets

MAX_BYTES = 20_000_000
_PAUSE_SECONDS, _MAX_PAUSES = 0.25, 20


def read_html(source: Path | bytes, content_type: str | None = None) -> str:
    if isinstance(source, Path):
        with source.open("rb") as file:
            source = file.read(MAX_BYTES + 1)
    _check_size(source)
    # Other encodings are hardly ever valid UTF-8, and saved pages often declare their old one.
    with suppress(UnicodeDecodeError):
        content_type = content_type if source.decode().isascii() else "text/html; charset=utf-8"
    html = html_to_unicode(content_type, source)[1]
    if "\0" in html[:1024]:
        raise InputError("it holds NUL bytes, so it is not HTML, or is UTF-16 without a BOM")
    return html


async def fetch_html(url: str) -> str:
    # It decompresses in bounded pieces. It is slow to import, and a file does not need it.
    import httpx2
    from socksio import SOCKSError

    try:
        async with httpx2.AsyncClient(headers={"User-Agent": "pdfgauge"}, timeout=None) as client:
            request, body = client.build_request("GET", url), bytearray()
            # The client would read the body of each redirect whole, however large.
            for _ in range(client.max_redirects):
                async with aclosing(await client.send(request, stream=True)) as response:
                    if not response.next_request:
                        content_type = response.headers.get("Content-Type", "")
                        _check_response(response.status_code, content_type)
                        async for piece in response.aiter_bytes():
                            body += piece
                            _check_size(body)
                        return read_html(bytes(body), content_type)
                    request = response.next_request
            raise httpx2.TooManyRedirects("too many redirects")
    except* (httpx2.HTTPError, httpx2.InvalidURL, SOCKSError, OverflowError, ValueError) as errors:
        cause = str(errors.exceptions[0]) or type(errors.exceptions[0]).__name__
    raise InputError(f"could not be fetched: {cause}")


async def read_rendered(source: Path | bytes | str, name: str, wait_for: str) -> WebPage:
    from pdfgauge.external import chromium

    url, before = source.resolve().as_uri() if isinstance(source, Path) else None, None
    async with chromium.browsing() as tab:
        if isinstance(source, str):
            _check_response(*await tab.visit(source))
        else:
            await tab.show(read_html(source))
        await tab.wait_for(wait_for)
        # Timers write content after the network is idle.
        for pauses_left in range(_MAX_PAUSES, -1, -1):
            _check_size(dom := (await tab.dom()).encode("utf-8", "replace"))
            page = read_markup(dom.decode(), name, is_final=not pauses_left)
            if not pauses_left or (page.text == before and not page.requires_render):
                break
            before = page.text
            await asyncio.sleep(_PAUSE_SECONDS)
        url = without_secrets(tab.url) if isinstance(source, str) else url
    if page.requires_render:
        page.problems[:] = ["its scripts wrote no content; --wait-for waits for an element"]
    elif not pauses_left:
        page.problems.append("it may not have been finished when it was read")
    for path in tab.blocked:
        page.problems.append(f"its file {path} was not loaded; serve the folder")
    time = datetime.now(UTC).isoformat(timespec="seconds")
    awaited = f"an element that matches {wait_for}" if wait_for else "an idle network"
    record = Rendering(url, time, hashlib.sha256(dom).hexdigest(), f"{awaited}, then steady text")
    is_incomplete = page.is_incomplete or bool(tab.blocked and not page.text)
    return replace(page, requires_render=False, is_incomplete=is_incomplete, rendering=record)


def _check_size(data: bytes | bytearray) -> None:
    if len(data) > MAX_BYTES:
        raise InputError(f"over the limit of {MAX_BYTES // 10**6} MB for a web page")


def _check_response(status: int, content_type: str) -> None:
    if status >= 300:
        raise InputError(f"the server answered with status {status}")
    media_type = content_type.partition(";")[0].strip().lower()
    if media_type not in ("", "text/html", "application/xhtml+xml"):
        raise InputError(f"it is {media_type}, not a web page; download it and name the file")
