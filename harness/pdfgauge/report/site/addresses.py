"""The URLs within the site. The same name gets the same address in every report."""

import hashlib
import re
from functools import lru_cache

from pdfgauge.compare.groups import Group
from pdfgauge.files import encode


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    """Return a unique form of the name that is safe in a URL and on any file system."""
    readable = re.sub("[^a-z0-9]+", "-", name.lower())[:70].strip("-")
    return f"{readable}-{hashlib.sha256(encode(name)).hexdigest()[:10]}".lstrip("-")


def document_address(document: str, backend: str = "") -> str:
    return f"documents/{slug(document)}.html{_fragment(backend)}"


def group_address(group: Group, backend: str = "", page: int = 1) -> str:
    name = slug(" ".join((group.kind, group.tag, group.value)))
    suffix = f"-{page}" if page > 1 else ""
    return f"groups/{name}{suffix}.html{_fragment(backend)}"


def _fragment(backend: str) -> str:
    return f"#{slug(backend)}" if backend else ""


def kind_slug(kind: str) -> str:
    """Return a kind of document as it stands in the name of a chart's file."""
    return kind if kind.isascii() and kind.isalpha() else slug(kind)
