"""A key-value store in one SQLite file, which survives a kill at any moment."""

import json
import sqlite3
import threading
import time
import zlib
from pathlib import Path
from typing import Any

from pdfgauge.files import encode

_WAIT_SECONDS = 60
# Marking a value as used is a write, so it is not done each time.
_FRESH_SECONDS = 3600
_DROPPED_AT_ONCE = 200


class KeyValueStore:
    """Any thread may use it. Past `max_bytes`, it evicts the least recently used values."""

    def __init__(self, path: Path, *, is_shared: bool, max_bytes: float = float("inf")) -> None:
        self._max_bytes, self._lock = max_bytes, threading.Lock()
        path.touch(mode=0o600)
        self._file = sqlite3.connect(
            path, _WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )
        # Without sharing it needs no shared memory, and so works on a network drive.
        self._file.executescript(f"""
            PRAGMA locking_mode = {"NORMAL" if is_shared else "EXCLUSIVE"};
            PRAGMA auto_vacuum = FULL;
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = NORMAL;
            CREATE TABLE IF NOT EXISTS shelf (key TEXT PRIMARY KEY, used REAL, value BLOB);
            CREATE INDEX IF NOT EXISTS by_use ON shelf (used);
        """)

    def get(self, key: str) -> Any:
        """Return the value, or None if there is none."""
        with self._lock:
            rows = self._query("SELECT used, value FROM shelf WHERE key = ?", key)
            if rows and rows[0][0] < time.time() - _FRESH_SECONDS:
                self._query("UPDATE shelf SET used = ? WHERE key = ?", time.time(), key)
        if not rows:
            return None
        return json.loads(zlib.decompress(rows[0][1]).decode("utf-8", "surrogatepass"))

    def put(self, key: str, value: object) -> None:
        packed = zlib.compress(encode(json.dumps(value, ensure_ascii=False)), 1)
        with self._lock:
            self._query("REPLACE INTO shelf VALUES (?, ?, ?)", key, time.time(), packed)
            while self._size() > self._max_bytes and self._drop_oldest():
                pass

    def count(self) -> int:
        with self._lock:
            return int(self._query("SELECT count(*) FROM shelf")[0][0])

    def clear(self) -> None:
        """Delete all values, so that no trace of them stays in the files."""
        with self._lock:
            self._file.executescript("DELETE FROM shelf; VACUUM; PRAGMA wal_checkpoint(TRUNCATE);")

    def close(self) -> None:
        self._file.close()

    def _size(self) -> int:
        return int(self._query("PRAGMA page_count")[0][0] * self._query("PRAGMA page_size")[0][0])

    def _drop_oldest(self) -> int:
        oldest = f"SELECT key FROM shelf ORDER BY used LIMIT {_DROPPED_AT_ONCE}"
        return self._file.execute(f"DELETE FROM shelf WHERE key IN ({oldest})").rowcount

    def _query(self, statement: str, *values: object) -> list[Any]:
        return self._file.execute(statement, values).fetchall()
