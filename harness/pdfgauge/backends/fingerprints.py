"""A backend's fingerprint: a hash of everything that its output depends on."""

import csv
import hashlib
import inspect
import json
import os
import platform
import re
import shlex
import shutil
import stat
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib import machinery
from itertools import pairwise
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from packaging.requirements import Requirement

from pdfgauge.backends.backend import Backend, Library, Program, UserTool
from pdfgauge.backends.environments import Environment
from pdfgauge.backends.registry import plug_in_with
from pdfgauge.backends.specs import ResolvedBackend
from pdfgauge.external.programs import version_of
from pdfgauge.files import sha256_of

_PACKAGE = Path(__file__).parents[1]
_UNDER_EVERY_ADAPTER = (
    *("workers", "external", "backends/extraction.py"),
    *("backends/user_tools.py", "backends/tesseract_models.py", "backends/java.py"),
)
_UNDER_OURS = (
    *_UNDER_EVERY_ADAPTER,
    "extractor",
    "formats",
    "model",
    "text",
    "files.py",
    "jobs.py",
)
# Other files that a command names may be those that it writes.
_CODE_OR_SETTINGS = re.compile(r"\.(?:py|sh|js|jar|rb|pl|toml|ya?ml|ini|cfg|conf|json)$")
# PDFium, MuPDF and Poppler take these for fonts that a PDF does not embed.
_FONTS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.fonts",
    "~/.local/share/fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
)

# A file's path, size and time of change.
_Stamp = tuple[str, int, float]


@dataclass(frozen=True)
class Fingerprint:
    digest: str
    # If not, the digest shows only the likely changes, and is no key for the cache.
    is_exact: bool
    # What must be the same on every machine of a cluster, by name.
    versions: dict[str, str]


def digest_of(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def source_digest(names: Iterable[str]) -> str:
    """Hash these files of our package, and all the Python under these folders."""
    tops = map(_PACKAGE.joinpath, names)
    paths = {path for top in tops for path in (top.rglob("*.py") if top.is_dir() else [top])}
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in sorted(paths))).hexdigest()


class Fingerprinter:
    """A maker of fingerprints, which reads the fonts and each distribution only once."""

    def __init__(self) -> None:
        self._distribution = cache(_distribution)
        self._fonts = digest_of(_stamps(Path(folder).expanduser() for folder in _FONTS))

    def of_own_step(
        self, sources: Iterable[str], libraries: Iterable[str], *programs: Program
    ) -> Fingerprint:
        """Fingerprint a step of ours by its source files, and by what those call."""
        parts = [self._distribution(Environment(), name) for name in libraries]
        parts += map(_program, programs)
        digest = digest_of(source_digest(sources), self._fonts, parts)
        return Fingerprint(digest, all(part.is_exact for part in parts), {})

    def fingerprint(self, resolved: ResolvedBackend) -> Fingerprint:
        backend, source = resolved.backend, resolved.backend.source
        if isinstance(source, UserTool) and source.version:
            return _declared(backend, source.version)
        adapter, plug_in = Path(inspect.getfile(backend.extract)), plug_in_with(backend)
        libraries = [name for name in resolved.dependencies if name != "pdfgauge"]
        parts = [self._distribution(resolved.environment, name) for name in libraries]
        if plug_in:
            parts.append(self._distribution(Environment(), plug_in))
        if isinstance(source, UserTool):
            parts.append(_user_tool(backend))
        else:
            parts += map(_program, source.programs if isinstance(source, Library) else [source])
        ours = source_digest(_UNDER_OURS if backend.is_ours else _UNDER_EVERY_ADAPTER)
        versions = {"the adapter": digest_of(adapter.read_bytes(), ours)[:12]}
        versions |= {backend.name: resolved.version} | resolved.dependencies
        versions |= {name: version for part in parts for name, version in part.versions.items()}
        # We cannot know which data a plug-in's program reads, or what a loose adapter imports.
        is_known = adapter.is_relative_to(_PACKAGE) or bool(plug_in and isinstance(source, Library))
        call = backend.extract.__name__, sorted(backend.options.items())
        machine = sys.version, platform.machine(), self._fonts
        return Fingerprint(
            digest_of(versions, call, machine, [part.digest for part in parts]),
            is_known and backend.is_repeatable and all(part.is_exact for part in parts),
            versions,
        )


def _distribution(environment: Environment, name: str) -> Fingerprint:
    """Fingerprint a distribution by its RECORD file, and by the files that differ from that."""
    found = environment.find(name)
    if not found or not (listing := found.read_text("RECORD")):
        # As Debian and conda install them.
        return Fingerprint(digest_of(found and found.version), False, {})
    origin = json.loads(found.read_text("direct_url.json") or "{}")
    top, rows = str(found.locate_file("")), list(csv.reader(listing.splitlines()))
    hashed = (row for row in rows if row[1])
    code = [row for row in hashed if not row[0].startswith("..") and "-info/" not in row[0]]
    records = (f"{top}/{file}" for file, *_ in rows if file.endswith("/RECORD"))
    installed = max(map(os.path.getmtime, records))
    sizes = {f"{top}/{file}": size for file, _, size in code}
    edited = [
        (path, size, time)
        for path, size, time in _stamps(sizes)
        if time > installed + 1 or sizes.get(path) not in (str(size), "")
    ]
    elsewhere = [] if environment.folder else list(_copies_on_pythonpath(top, code))
    if origin.get("dir_info", {}).get("editable"):
        elsewhere.append(Path(url2pathname(urlsplit(origin["url"]).path)))
    commit = origin.get("vcs_info", {}).get("commit_id")
    versions = {f"the commit of {name}": commit} if commit else {}
    if changed := edited + _stamps(elsewhere):
        versions[f"the changed code of {name}"] = _content_digest(changed)
    # A library may use what its extras name whenever that happens to be installed.
    extras = sorted({Requirement(line).name for line in found.requires or [] if "extra" in line})
    optional = [(extra, other.version) for extra in extras if (other := environment.find(extra))]
    is_exact = "dir_info" not in origin and not elsewhere
    return Fingerprint(digest_of(sorted(code), changed, optional), is_exact, versions)


def _copies_on_pythonpath(top: str, code: list[list[str]]) -> Iterator[Path]:
    ahead = [path for path in os.environ.get("PYTHONPATH", "").split(os.pathsep) if path != top]
    for name in {re.split("[/.]", row[0])[0] for row in code} if ahead != [""] else ():
        if (spec := machinery.PathFinder.find_spec(name, ahead)) and spec.origin:
            yield Path(next(iter(spec.submodule_search_locations or []), spec.origin))


def _program(program: Program) -> Fingerprint:
    if not (path := shutil.which(program.name)):
        return Fingerprint("", True, {program.name: "not installed"})
    ldd = shutil.which("ldd")
    linked = subprocess.run([ldd, path], capture_output=True).stdout if ldd else b""
    libraries = map(os.fsdecode, re.findall(rb"=> (/\S+)", linked))
    data = _stamps(program.data() if program.data else [])
    sizes = sorted((Path(name).name, size) for name, size, _ in data)
    versions = {
        program.name: version_of(program.name, program.version_flag),
        f"the data files of {program.name}": digest_of(sizes)[:12],
    }
    if is_script := _is_script(Path(path)):
        versions[f"the script {program.name}"] = _content_digest(_stamps([path]))
    stamps = _stamps([Path(path).resolve(), *libraries])
    return Fingerprint(digest_of(stamps, data), not is_script, versions)


def _user_tool(backend: Backend) -> Fingerprint:
    """Fingerprint the scripts, settings and modules that a user's command or function names."""
    programs, code = _named_files(backend)
    beside = _stamps([*programs, *sorted(Path.cwd().glob("*.py"))])
    versions = {f"the code of {backend.name}": _content_digest(code)}
    return Fingerprint(digest_of(code, beside), False, versions)


def _declared(backend: Backend, version: str) -> Fingerprint:
    """Fingerprint a user's tool by its declared version, its call and the content of its code.

    It may charge for each call, so file times, fonts and upgrades of pdfgauge do not count.
    """
    programs, code = _named_files(backend)
    versions = {backend.name: version, f"the code of {backend.name}": _content_digest(code)}
    # Two projects may each have a program of one name.
    binaries = [sha256_of(path) for path in programs if os.access(path, os.R_OK)]
    return Fingerprint(
        digest_of(versions, sorted(backend.options.items()), binaries), True, versions
    )


def _named_files(backend: Backend) -> tuple[list[Path], list[_Stamp]]:
    """Return the program, if any, and the code that a user's command or function names."""
    options, programs, files = backend.options, [], []
    modules = [str(options["module"])] if "module" in options else []
    if "command" in options:
        words = shlex.split(str(options["command"]))
        programs = [Path(shutil.which(words[0]) or words[0])]
        named = [*programs, *(Path(word.rpartition("=")[2]) for word in words[1:])]
        files = list(filter(_is_code, named))
        modules = [module for flag, module in pairwise(words) if flag == "-m"]
    for module in modules:
        search = [str(Path.cwd()), *sys.path]
        if spec := machinery.PathFinder.find_spec(module.partition(".")[0], search):
            files += map(Path, spec.submodule_search_locations or [str(spec.origin)])
    return programs, _stamps(files)


def _is_code(path: Path) -> bool:
    return bool(_CODE_OR_SETTINGS.search(path.name)) or _is_script(path)


def _is_script(path: Path) -> bool:
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(2) == b"#!"
    return False


def _content_digest(stamps: list[_Stamp]) -> str:
    """Hash the contents of the code files, which unlike their times match across machines."""
    code = filter(_is_code, (Path(path) for path, _, _ in stamps))
    return digest_of(sorted(map(sha256_of, code)))[:12]


def _stamps(paths: Iterable[Path | str]) -> list[_Stamp]:
    """Return the path, size and modification time of each file, searching folders recursively."""
    found: list[_Stamp] = []
    for path in map(str, paths):
        with suppress(OSError):
            if stat.S_ISDIR((facts := os.stat(path)).st_mode):
                names = (name for name in os.listdir(path) if not name.startswith((".", "__pyc")))
                found += _stamps(f"{path}/{name}" for name in sorted(names))
            else:
                found.append((path, facts.st_size, facts.st_mtime))
    return found
