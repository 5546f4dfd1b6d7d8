"""The web reader's entry point, which reads a file, bytes or a URL."""

import math
from pathlib import Path
from urllib.parse import urlsplit

from pdfgauge.errors import InputError
from pdfgauge.external.page_checks import DEFAULT_TIMEOUT
from pdfgauge.extractor.web.page import WebPage, is_url
from pdfgauge.text.urls import without_secrets


def read_web(
    source: Path | bytes | str,
    *,
    render: bool = False,
    wait_for: str | None = None,
    timeout: float = DEFAULT_TIMEOUT,
) -> WebPage:
    """Return a web page's main content.

    A string is a URL, `wait_for` is a CSS selector, and `timeout` covers all of the loading.
    """
    if not 0 < timeout < math.inf:
        raise InputError("--timeout must be a number of seconds above 0")
    if wait_for and not render:
        raise InputError("--wait-for needs --render")
    try:
        return _read(source, render, wait_for, timeout)
    except ModuleNotFoundError as error:
        raise InputError(
            f"{source_name(source)}: web pages need the `web` extra ({error.name} is missing); "
            "in a clone of pdfgauge run: pip install '.[web]'"
        ) from None


def source_name(source: Path | bytes | str) -> str:
    if isinstance(source, str):
        return without_secrets(source)
    return "the page" if isinstance(source, bytes) else str(source)


def _is_well_formed(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return is_url(url) and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _read(source: Path | bytes | str, render: bool, wait_for: str | None, limit: float) -> WebPage:
    from pdfgauge.extractor.web.html_reader import read_markup
    from pdfgauge.extractor.web.sources import fetch_html, read_html

    name = source_name(source)
    if isinstance(source, str) and not _is_well_formed(source):
        raise InputError(f"{name}: not a valid http or https URL")
    if not render and not isinstance(source, str):
        return read_markup(read_html(source, name), name)

    from pdfgauge.extractor.web.deadline import within

    timeout_message = f"{name}: timed out: it had not finished loading after {limit:g} s"
    try:
        if not render:
            return read_markup(within(limit, fetch_html(str(source), name)), name)
        from pdfgauge.extractor.web.rendering import read_rendered, wait_condition

        timeout_message += f", waiting for {wait_condition(wait_for)}; see --timeout and --wait-for"
        return within(limit, read_rendered(source, name, wait_for))
    except TimeoutError:
        raise InputError(timeout_message) from None
