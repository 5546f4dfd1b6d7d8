"""Everything that a backend's output depends on, as a digest."""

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
from importlib import machinery, metadata
from itertools import pairwise
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from packaging.requirements import Requirement

from pdfgauge.backends.backend import Library, Own, Program
from pdfgauge.backends.environments import Environment
from pdfgauge.backends.registry import plug_in_with
from pdfgauge.backends.specs import Chosen
from pdfgauge.external.programs import version_of
from pdfgauge.files import sha256_of

_PACKAGE = Path(__file__).parents[1]
_UNDER_EVERY_ADAPTER = ("workers", "backends/user_tools.py", "backends/ocr_models.py", "external")
_UNDER_OURS = ("extractor", "formats", "model", "text", "errors.py", "files.py", "jobs.py")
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


@dataclass(frozen=True)
class Pin:
    """Unless `is_exact`, the digest shows the likely changes only, and is no key for the cache."""

    digest: str
    is_exact: bool
    # What must be the same on every machine of a cluster, by name.
    versions: dict[str, str]


def digest_of(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def source_digest(names: Iterable[str]) -> str:
    """Hash these files of our package, and all the Python under these folders."""
    paths = {
        path
        for top in map(_PACKAGE.joinpath, names)
        for path in (top.rglob("*.py") if top.is_dir() else [top])
    }
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in sorted(paths))).hexdigest()


class Pinner:
    """One for each run: it looks at a distribution once, however many backends stand on it."""

    def __init__(self) -> None:
        self._distribution = cache(_distribution)
        self._fonts = _stamps(Path(each).expanduser() for each in _FONTS)

    def pin(self, chosen: Chosen) -> Pin:
        backend, source = chosen.backend, chosen.backend.source
        adapter = Path(inspect.getfile(backend.extract))
        ours = source_digest(_UNDER_EVERY_ADAPTER + _UNDER_OURS * backend.is_ours)
        versions = {"the adapter": digest_of(adapter.read_bytes(), ours)[:12]}
        versions |= {backend.name: chosen.version} | chosen.dependencies
        packages = [
            (chosen.environment, name) for name in chosen.dependencies if name != "pdfgauge"
        ]
        plug_in = plug_in_with(backend)
        packages += [(Environment(), plug_in)] if plug_in else []
        parts = [self._distribution(*each) for each in packages]
        if isinstance(source, Own):
            parts.append(_users_own(chosen))
        else:
            parts += map(_program, source.programs if isinstance(source, Library) else [source])
        # We cannot know which data a stranger's program reads, or what a loose adapter imports.
        is_known = adapter.is_relative_to(_PACKAGE) or bool(plug_in and isinstance(source, Library))
        for part in parts:
            versions |= part.versions
        call = backend.extract.__name__, sorted(backend.options.items())
        machine = sys.version, platform.machine(), self._fonts
        return Pin(
            digest_of(versions, call, machine, [part.digest for part in parts]),
            is_known and backend.is_repeatable and all(part.is_exact for part in parts),
            versions,
        )


def _distribution(environment: Environment, name: str) -> Pin:
    found = environment.find(name)
    listing = found.read_text("RECORD") if found else None
    if not found or not listing:
        # As Debian and conda install them.
        return Pin(digest_of(found and found.version), False, {})
    origin = json.loads(found.read_text("direct_url.json") or "{}")
    top, rows = str(found.locate_file("")), list(csv.reader(listing.splitlines()))
    code = [
        row for row in rows if row[1] and not row[0].startswith("..") and "-info/" not in row[0]
    ]
    installed = max(
        os.stat(f"{top}/{row[0]}").st_mtime for row in rows if row[0].endswith("/RECORD")
    )
    sizes = {f"{top}/{name}": size for name, _, size in code}
    edited = [
        (path, size, time)
        for path, size, time in _stamps(sizes)
        if time > installed + 1 or sizes.get(path) not in (str(size), "")
    ]
    elsewhere = [] if environment.folder else list(_shadowing(top, code))
    if origin.get("dir_info", {}).get("editable"):
        elsewhere.append(Path(url2pathname(urlsplit(origin["url"]).path)))
    commit = origin.get("vcs_info", {}).get("commit_id")
    versions = {f"the commit of {name}": commit} if commit else {}
    if changed := edited + _stamps(elsewhere):
        versions[f"the changed code of {name}"] = _contents(changed)
    return Pin(
        digest_of(sorted(code), changed, _optional(environment, found)),
        "dir_info" not in origin and not elsewhere,
        versions,
    )


def _shadowing(top: str, code: list[list[str]]) -> Iterator[Path]:
    """Its packages that PYTHONPATH has other copies of."""
    ahead = [each for each in os.environ.get("PYTHONPATH", "").split(os.pathsep) if each != top]
    for name in {re.split("[/.]", row[0])[0] for row in code} if ahead != [""] else ():
        if (spec := machinery.PathFinder.find_spec(name, ahead)) and spec.origin:
            yield Path(next(iter(spec.submodule_search_locations or []), spec.origin))


def _optional(environment: Environment, found: metadata.Distribution) -> list[tuple[str, str]]:
    """A library may use what its extras name whenever that happens to be installed."""
    names = {Requirement(each).name for each in found.requires or [] if "extra" in each}
    return [(name, each.version) for name in sorted(names) if (each := environment.find(name))]


def _program(program: Program) -> Pin:
    if not (path := shutil.which(program.name)):
        return Pin("", True, {program.name: "not installed"})
    linked = b""
    if shutil.which("ldd"):
        linked = subprocess.run(["ldd", path], capture_output=True).stdout
    libraries = map(os.fsdecode, re.findall(rb"=> (/\S+)", linked))
    data = _stamps(program.data() if program.data else [])
    sizes = sorted((Path(name).name, size) for name, size, _ in data)
    versions = {
        program.name: version_of(program.name, program.version_flag),
        f"the data files of {program.name}": digest_of(sizes)[:12],
    }
    if is_script := _is_script(Path(path)):
        versions[f"the script {program.name}"] = _contents(_stamps([path]))
    stamps = _stamps([Path(path).resolve(), *libraries])
    return Pin(digest_of(stamps, data), not is_script, versions)


def _users_own(chosen: Chosen) -> Pin:
    options, programs, files = chosen.backend.options, [], []
    modules = [str(options["module"])] if "module" in options else []
    if "command" in options:
        words = shlex.split(str(options["command"]))
        programs = [Path(shutil.which(words[0]) or words[0])]
        named = [*programs, *(Path(word.rpartition("=")[2]) for word in words[1:])]
        files = [each for each in named if _CODE_OR_SETTINGS.search(each.name) or _is_script(each)]
        modules = [module for flag, module in pairwise(words) if flag == "-m"]
    for module in modules:
        search = [str(Path.cwd()), *sys.path]
        if spec := machinery.PathFinder.find_spec(module.partition(".")[0], search):
            files += map(Path, spec.submodule_search_locations or [str(spec.origin)])
    code = _stamps(files)
    beside = _stamps([*programs, *sorted(Path.cwd().glob("*.py"))])
    return Pin(
        digest_of(code, beside), False, {f"the code of {chosen.backend.name}": _contents(code)}
    )


def _is_script(path: Path) -> bool:
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(2) == b"#!"
    return False


def _contents(stamps: list[tuple[str, int, float]]) -> str:
    """Of the code among these files. Unlike their times, it is the same on another machine."""
    paths = (Path(path) for path, _, _ in stamps)
    code = (each for each in paths if _CODE_OR_SETTINGS.search(each.name) or _is_script(each))
    return digest_of(sorted(map(sha256_of, code)))[:12]


def _stamps(paths: Iterable[Path | str]) -> list[tuple[str, int, float]]:
    """The size and the time of each file, and of those in each folder."""
    found = []
    for path in map(str, paths):
        try:
            facts = os.stat(path)
            if not stat.S_ISDIR(facts.st_mode):
                found.append((path, facts.st_size, facts.st_mtime))
                continue
            names = sorted(os.listdir(path))
        except OSError:
            continue
        found += _stamps(f"{path}/{name}" for name in names if not name.startswith((".", "__pyc")))
    return found
