"""The web reader's entry point, which reads a file, bytes or a URL."""

import asyncio
import math
from pathlib import Path

from anyio.from_thread import start_blocking_portal

from pdfgauge.errors import InputError
from pdfgauge.external.page_checks import DEFAULT_TIMEOUT
from pdfgauge.external.programs import ProgramError
from pdfgauge.extractor.web.page import WebPage
from pdfgauge.text.urls import without_secrets

Source = Path | bytes | str


def read_web(
    source: Source, render: bool = False, wait_for: str = "", timeout: float = DEFAULT_TIMEOUT
) -> WebPage:
    """Return a web page's main content. A string is a URL, and `timeout` covers all loading."""
    if not 0 < timeout < math.inf:
        raise InputError("--timeout must be a number of seconds above 0")
    if wait_for and not render:
        raise InputError("--wait-for needs --render")
    name, advice = source_name(source), "--timeout and --wait-for" if render else "--timeout"
    try:
        from pdfgauge.extractor.web.html_reader import read_markup
        from pdfgauge.extractor.web.loading import fetch_html, read_html, read_rendered

        if not render and not isinstance(source, str):
            return read_markup(read_html(source), name)
        # The portal has a thread of its own, since a notebook's thread cannot run a second loop.
        with start_blocking_portal() as portal:
            if render:
                return portal.call(asyncio.wait_for, read_rendered(source, name, wait_for), timeout)
            html = portal.call(asyncio.wait_for, fetch_html(str(source)), timeout)
        return read_markup(html, name)
    except ModuleNotFoundError as error:
        cause = f"web pages need the `web` extra ({error.name} is missing); "
        cause += "in a clone of pdfgauge run: pip install '.[web]'"
    except TimeoutError:
        cause = f"timed out: it had not finished loading after {timeout:g} s; see {advice}"
    except (InputError, ProgramError, OSError) as error:
        cause = without_secrets(getattr(error, "strerror", None) or str(error))
    raise InputError(f"{name}: {cause}")


def source_name(source: Source) -> str:
    name = "the page" if isinstance(source, bytes) else str(source)
    return without_secrets(name) if isinstance(source, str) else name
