"""Loading and decoding HTML from a file, bytes or a URL."""

from contextlib import aclosing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from w3lib.encoding import html_to_unicode

from pdfgauge.errors import InputError
from pdfgauge.text.urls import without_secrets

if TYPE_CHECKING:
    import httpx2

MAX_BYTES = 20_000_000

_PAGE_TYPES = ("", "text/html", "application/xhtml+xml")


def check_size(size: int, name: str) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{name}: over the limit of {MAX_BYTES // 10**6} MB for a web page")


def check_response(status: int, content_type: str, name: str) -> None:
    if status >= 300:
        raise InputError(f"{name}: the server answered with status {status}")
    if (media_type := content_type.partition(";")[0].strip().lower()) not in _PAGE_TYPES:
        raise InputError(f"{name}: is {media_type}, not a web page; download it and name the file")


def read_html(source: Path | bytes, name: str) -> str:
    if isinstance(source, bytes):
        return _decode(source, name)
    try:
        with source.open("rb") as file:
            return _decode(file.read(MAX_BYTES + 1), name)
    except OSError as error:
        raise InputError(f"{name}: {error.strerror}") from None


async def fetch_html(url: str, name: str) -> str:
    # It decompresses in bounded pieces. It is slow to import, and a file does not need it.
    import httpx2
    from socksio import SOCKSError

    try:
        client = httpx2.AsyncClient(headers={"User-Agent": "pdfgauge"}, timeout=None)
    except (ValueError, httpx2.InvalidURL):
        raise InputError(
            f"{name}: the proxy in the environment is not an http, https or socks5 URL"
        ) from None
    try:
        async with client:
            request = client.build_request("GET", url)
            # The client would read the body of each redirect whole, however large.
            for _ in range(client.max_redirects):
                async with aclosing(await client.send(request, stream=True)) as response:
                    if not response.next_request:
                        return await _body_of(response, name)
                    request = response.next_request
    except (httpx2.HTTPError, httpx2.InvalidURL, SOCKSError) as error:
        cause = without_secrets(str(error)) or type(error).__name__
        raise InputError(f"{name}: could not be fetched: {cause}") from None
    raise InputError(f"{name}: could not be fetched: too many redirects")


async def _body_of(response: "httpx2.Response", name: str) -> str:
    content_type, body = response.headers.get("Content-Type", ""), bytearray()
    check_response(response.status_code, content_type, name)
    async for piece in response.aiter_bytes():
        body += piece
        check_size(len(body), name)
    return _decode(bytes(body), name, content_type)


def _decode(data: bytes, name: str, content_type: str | None = None) -> str:
    check_size(len(data), name)
    # Other encodings are hardly ever valid UTF-8, and saved pages often declare their old one.
    if not data.isascii():
        with suppress(UnicodeDecodeError):
            data.decode()
            content_type = "text/html; charset=utf-8"
    html = html_to_unicode(content_type, data)[1]
    if "\0" in html[:1024]:
        raise InputError(f"{name}: holds NUL bytes: it is not HTML, or is UTF-16 without a BOM")
    return html
