"""The user's package indexes, as uv or else pip is configured to use them."""

import ast
import logging
import os
import re
import ssl
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from packaging.version import InvalidVersion, Version
from uv import find_uv_bin

from pdfgauge.errors import InputError

# unearth only logs an index that it cannot read. We notice that by the missing releases.
logging.getLogger("unearth").addHandler(logging.NullHandler())

_CREDENTIALS = re.compile(r"(?<=://)[^/\s]*@|\?[^\s`]*")
_PYPI = "--index-url https://pypi.org/simple"
_LOCATIONS = ("index-url", "extra-index-url", "find-links")


@dataclass(frozen=True)
class Indexes:
    """The indexes as lines of a requirements file, which keeps credentials out of `ps`."""

    lines: list[str]
    variables: dict[str, str]
    # Whether uv has to be told, since the settings are pip's.
    is_from_pip: bool

    def uv(self, *arguments: str, failure: str) -> str:
        """Run a command of uv that reads requirements from standard input."""
        stdin = "\n".join(self.lines) if self.is_from_pip else ""
        return run_uv(*arguments, failure=failure, stdin=stdin, variables=self.variables)

    def values_of(self, option: str) -> list[str]:
        start = f"--{option} "
        return [line.removeprefix(start) for line in self.lines if line.startswith(start)]


def configured_indexes() -> Indexes:
    """Return uv's indexes if it has been given any, and else pip's."""
    emitting = ["--no-header", "--emit-index-url", "--emit-find-links", "--python", sys.executable]
    emitted = run_uv("pip", "compile", *emitting, "-", failure="cannot read uv's settings")
    lines = [line for line in emitted.splitlines() if line.startswith("--")]
    if lines != [_PYPI]:
        return Indexes(lines, {}, is_from_pip=False)
    settings = _pip_settings()
    lines = [
        f"--{option} {location}"
        for option in _LOCATIONS
        for location in settings.get(option, "").split()
        # pip passes over a folder that is not there, and uv stops.
        if "://" in location or Path(location).expanduser().exists()
    ]
    if settings.get("no-index", "").lower() in ("1", "true", "yes", "on"):
        lines = [line for line in lines if line.startswith("--find-links")] + ["--no-index"]
    elif "index-url" not in settings:
        lines.insert(0, _PYPI)
    variables = {
        "UV_INDEX_STRATEGY": "unsafe-best-match",  # As pip does, it looks in every index.
        "UV_INSECURE_HOST": " ".join(settings.get("trusted-host", "").split()),
        "SSL_CERT_FILE": settings.get("cert", ""),
    }
    return Indexes(lines, {name: value for name, value in variables.items() if value}, True)


def releases(distribution: str) -> dict[Version, bool]:
    """Return every release that the indexes list, with whether it was yanked."""
    import httpx2
    from unearth import PackageFinder
    from unearth.auth import MultiDomainBasicAuth
    from unearth.fetchers import Fetcher, PyPIClient

    indexes, found = configured_indexes(), dict[Version, bool]()
    urls = indexes.values_of("index-url") + indexes.values_of("extra-index-url")
    variables = indexes.variables | dict(os.environ)
    trusted = variables.get("UV_INSECURE_HOST", "").split()
    # uv reads an index over plain HTTP if it is named so.
    trusted += [httpx2.URL(url).host for url in urls if url.startswith("http://")]
    try:
        certificates = ssl.create_default_context(cafile=indexes.variables.get("SSL_CERT_FILE"))
        with PyPIClient(trusted_hosts=trusted, verify=certificates, timeout=60) as session:
            session.auth = MultiDomainBasicAuth(prompting=False, index_urls=urls)
            links = indexes.values_of("find-links")
            finder = PackageFinder(
                cast(Fetcher, session), index_urls=urls, find_links=links, ignore_compatibility=True
            )
            for package in finder.find_all_packages(distribution, allow_yanked=True):
                with suppress(InvalidVersion):
                    version = Version(package.version or "")
                    found[version] = found.get(version, True) and package.link.is_yanked
    except (httpx2.HTTPError, OSError, ValueError, ImportError) as error:
        cause = _CREDENTIALS.sub("", str(error)) or type(error).__name__
        raise InputError(f"cannot list the releases of {distribution}: {cause}") from None
    return found


def run_uv(
    *arguments: str, failure: str, stdin: str = "", variables: dict[str, str] | None = None
) -> str:
    """Return uv's output, or raise InputError with `failure` and its complaint."""
    done = subprocess.run(
        [find_uv_bin(), "--color", "never", *arguments],
        input=stdin,
        capture_output=True,
        text=True,
        errors="replace",
        env=(variables or {}) | dict(os.environ),
    )
    if done.returncode:
        complaint = _CREDENTIALS.sub("", done.stderr.partition("hint:")[0])
        words = " ".join(re.sub(r"error:|[×╰─▶├│]", "", complaint).split())
        cause = words if len(words) <= 500 else f"{words[:250]} … {words[-250:]}"
        raise InputError(f"{failure}: {cause}")
    return done.stdout


def _pip_settings() -> dict[str, str]:
    """Return what `pip install` would take from pip.conf and from PIP_ variables."""
    command = [sys.executable, "-P", "-m", "pip", "config", "list"]
    if (done := subprocess.run(command, capture_output=True, text=True)).returncode:
        cause = _CREDENTIALS.sub("", " ".join((done.stderr + done.stdout).split()))
        raise InputError(f"cannot read pip's settings: {cause}")
    return {
        name: ast.literal_eval(value)
        for section in ("global", "install", ":env:")
        for name, value in re.findall(rf"(?m)^{section}\.([\w-]+)=(.*)$", done.stdout)
    }
