"""What a run has done so far, so that the same command can go on from there."""

import errno
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext
from datetime import datetime
from pathlib import Path
from typing import Any

from pdfgauge.errors import InputError
from pdfgauge.folders import UNFINISHED, is_locked
from pdfgauge.progress import log
from pdfgauge.runs.cache import Cache
from pdfgauge.runs.key_value_store import KeyValueStore

# The mark of an unfinished check. That of a run is a hash of its command.
CHECK = "check"

_RUNS = Path("pdfgauge-runs")


class Checkpoint:
    """A run's results so far. A cacheable one also goes into the cache, for later runs.

    Work that has no folder has no store of its own.
    """

    def __init__(self, store: KeyValueStore | None = None, cache: Cache | None = None) -> None:
        self._store, self._cache = store, cache
        # True once extraction has started. Until then, a mistake leaves the folder as it was.
        self.has_begun = False

    @property
    def has_cache(self) -> bool:
        return self._cache is not None

    def get(self, key: str, *, is_cacheable: bool) -> tuple[Any, bool]:
        """Return the value or None, and whether it comes from the cache."""
        value = self._store.get(key) if self._store else None
        if value is not None or not (is_cacheable and self._cache):
            return value, False
        return (value := self._cache.get(key)), value is not None

    def put(self, key: str, value: object, *, is_cacheable: bool) -> None:
        if self._store:
            self._store.put(key, value)
        if is_cacheable and self._cache:
            self._cache.put(key, value)


@contextmanager
def cache_alone(*, use_cache: bool) -> Iterator[Checkpoint]:
    """Yield a checkpoint for work that has no folder. It keeps only what is cacheable."""
    with closing(Cache()) if use_cache else nullcontext() as cache:
        yield Checkpoint(cache=cache)


def refuse_unfinished(folder: Path, record: str) -> None:
    """Refuse a folder that is being written or was left so. `record` is the index of its files."""
    if (folder / UNFINISHED).exists():
        kind = _unfinished_kind(folder)
        earlier = f"; the earlier {kind} opens if you delete {folder / UNFINISHED}"
        raise InputError(
            f"{folder}: not a finished {kind}; it is still going, or the same command goes on with "
            f"it{earlier if (folder / record).is_file() else ''}"
        )


def _unfinished_kind(folder: Path) -> str:
    return CHECK if (folder / UNFINISHED / CHECK).exists() else "run"


def default_folder(command: str, started: datetime) -> Path:
    """Return the folder of the same command's unfinished run, or else a new one."""
    for mark in sorted(_RUNS.glob(f"*/{UNFINISHED}/{command}"), reverse=True):
        if not is_locked(folder := mark.parents[1]):
            return folder
    return _RUNS / f"{started:%Y%m%d-%H%M%S-%f}"[:-3]


@contextmanager
def checkpoint_in(folder: Path, command: str, *, use_cache: bool) -> Iterator[Checkpoint]:
    """Yield the folder's checkpoint, and delete it if the `with` block ends without error.

    While the checkpoint exists, the folder counts as an unfinished run.
    """
    path = folder / UNFINISHED / "journal.sqlite"
    is_new = not path.parent.exists()
    kind = CHECK if command == CHECK else "run"
    if path.exists() and (other := _unfinished_kind(folder)) != kind:
        raise InputError(f"{folder}: holds an unfinished {other}; name another folder")
    path.parent.mkdir(exist_ok=True)
    (path.parent / command).touch()
    checkpoint = None
    try:
        with closing(KeyValueStore(path, is_shared=False)) as store, ExitStack() as stack:
            if not is_new:
                afresh = f"if you have changed a tool of your own since, delete {path.parent}"
                log.warning(f"Going on with the unfinished {kind} in {folder}; {afresh}")
            cache = stack.enter_context(closing(Cache())) if use_cache else None
            yield (checkpoint := Checkpoint(store, cache))
    except sqlite3.Error as error:
        remedy = "free some space" if "disk" in str(error) else "delete that file"
        raise InputError(f"{path}: {error}; {remedy}, and run the same command to go on") from None
    except Exception as error:
        if is_new and not (checkpoint and checkpoint.has_begun):
            shutil.rmtree(path.parent)
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise InputError(
                f"{error.filename or folder}: {error.strerror}; free some space, and run the same "
                "command to go on"
            ) from None
        raise
    shutil.rmtree(path.parent)
