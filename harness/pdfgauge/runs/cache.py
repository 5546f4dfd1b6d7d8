"""The user's cache of outputs and scores. Trouble with it costs time, and never a run."""

import os
import sqlite3
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pdfgauge.errors import InputError
from pdfgauge.files import cache_folder
from pdfgauge.progress import log
from pdfgauge.runs.key_value_store import KeyValueStore

_DEFAULT_MB = 4000
_FILE = "outputs-1.sqlite"


def outputs_folder() -> Path:
    return Path(os.environ.get("PDFGAUGE_CACHE_DIR") or cache_folder()) / "cached-outputs"


def max_megabytes() -> float:
    given = os.environ.get("PDFGAUGE_CACHE_MB", "").strip() or str(_DEFAULT_MB)
    if not given.replace(".", "", 1).isdecimal():
        raise InputError(f"PDFGAUGE_CACHE_MB={given}: write a number of megabytes")
    return float(given)


class Cache:
    def __init__(self) -> None:
        self._path, max_bytes = outputs_folder() / _FILE, 1e6 * max_megabytes()
        self._store: KeyValueStore | None = None
        self._is_broken = False
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            # It holds the text of the user's documents.
            self._path.parent.chmod(0o700)
            self._store = KeyValueStore(self._path, is_shared=True, max_bytes=max_bytes)
        except (OSError, sqlite3.Error) as error:
            self._give_up(error)

    def get(self, key: str) -> Any:
        return self._use(lambda store: store.get(key))

    def put(self, key: str, value: object) -> None:
        self._use(lambda store: store.put(key, value))

    def count(self) -> int:
        return self._use(KeyValueStore.count) or 0

    def clear(self) -> None:
        self._use(KeyValueStore.clear)
        if self._is_broken:
            for path in self._path.parent.glob(f"{_FILE}*"):
                path.unlink()

    def close(self) -> None:
        if self._store:
            self._store.close()

    def _use(self, action: Callable[[KeyValueStore], Any]) -> Any:
        try:
            return action(self._store) if self._store and not self._is_broken else None
        except (sqlite3.Error, zlib.error) as error:
            self._give_up(error)
        return None

    def _give_up(self, error: Exception) -> None:
        self._is_broken = True
        cause = error.strerror if isinstance(error, OSError) else error
        is_damaged = type(error) in (sqlite3.DatabaseError, zlib.error)
        remedy = "; `pdfgauge cache --clear` makes a new one" if is_damaged else ""
        log.warning(f"{self._path}: the cache is not used ({cause}){remedy}")
