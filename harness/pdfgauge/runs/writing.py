"""Writing a run's folder as its results arrive."""

import csv
import io
import shutil
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pdfgauge.corpus.documents import Document
from pdfgauge.corpus.truth import Truth
from pdfgauge.corpus.truth_files import STRUCTURE_SUFFIX, read_truth, write_truth
from pdfgauge.files import encode
from pdfgauge.runs import layout
from pdfgauge.runs.records import Result, RunRecord, Unstable

# Beyond this, documents on another file system are linked to by their paths.
_MOST_BYTES_COPIED = 1_000_000_000


class RunWriter:
    """Any thread may add a result. Of each, only the place of its row stays in memory."""

    def __init__(self, folder: Path, backends: Sequence[str]) -> None:
        self.cached = 0
        self.start_ups: dict[str, float] = {}
        self.unstable: list[Unstable] = []
        self._folder, self._backends = folder, sorted(backends)
        self._places: dict[str, list[int]] = {}
        self._rows = (folder / "rows").open("w+b")
        self._lock = threading.Lock()

    def take(self, document: Document) -> Document:
        """Keep its truth as it is now, whatever happens to the user's file during the run."""
        write_truth(layout.truth_path(self._folder, document.name), truth := document.truth, {})
        self._places[document.name] = [0] * len(self._backends)
        return replace(document, truth_sha256=truth.sha256())

    def truth(self, document: Document) -> Truth:
        return read_truth(layout.truth_path(self._folder, document.name))[0]

    def add(self, result: Result, output: str, *, is_cached: bool) -> None:
        path = layout.output_path(self._folder, result.document, result.backend)
        if not path.parent.is_dir():
            path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(encode(output))
        csv.DictWriter(line := io.StringIO(), layout.COLUMNS).writerow(_row(result))
        row = encode(line.getvalue())
        with self._lock:
            self._places[result.document][self._backends.index(result.backend)] = self._rows.tell()
            self._rows.write(len(row).to_bytes(4) + row)
            self.cached += is_cached
            self.unstable += filter(None, [result.unstable])
            if seconds := result.start_up_seconds:
                self.start_ups[result.backend] = min(
                    self.start_ups.get(result.backend, seconds), seconds
                )

    def drop(self, name: str) -> None:
        truth = layout.truth_path(self._folder, name)
        outputs = [layout.output_path(self._folder, name, each) for each in self._backends]
        for path in (truth, truth.with_suffix(STRUCTURE_SUFFIX), *outputs):
            path.unlink(missing_ok=True)
        del self._places[name]
        self.unstable = [each for each in self.unstable if each.document != name]

    def finish(self, record: RunRecord, documents: Sequence[Document]) -> None:
        copied = 0
        for document in documents:
            target = layout.document_path(self._folder, document.name, document.file_type)
            with suppress(FileNotFoundError):
                copied += _keep(document.pdf, target, _MOST_BYTES_COPIED - copied)
        with (self._folder / layout.SCORES).open("wb") as file:
            file.write(encode(",".join(layout.COLUMNS) + "\r\n"))
            for place in (place for name in sorted(self._places) for place in self._places[name]):
                self._rows.seek(place)
                file.write(self._rows.read(int.from_bytes(self._rows.read(4))))
        (self._folder / "rows").unlink()
        record.write(self._folder / layout.RECORD)

    def close(self) -> None:
        with suppress(OSError):  # On a full disk its last rows have nowhere to go.
            self._rows.close()


def _keep(source: Path, target: Path, room: int) -> int:
    """Return the bytes copied. An archive should not take its space twice."""
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        target.hardlink_to(source.resolve())
    except OSError:
        if (size := source.stat().st_size) <= room:
            with source.open("rb") as original, target.open("wb") as copy:
                shutil.copyfileobj(original, copy)
            return size
        with suppress(PermissionError):  # Some file systems have no links at all.
            target.symlink_to(source.resolve())
    return 0


def _row(result: Result) -> dict[str, str | float | None]:
    texts = {
        "document": result.document,
        "backend": result.backend,
        "status": result.status,
        "findings": " ".join(result.findings),
        "message": result.message,
    }
    measured = {name: getattr(result, name) for name in (*layout.COSTS, layout.CONFIDENCE)}
    return {
        **{column: layout.as_cell(text) for column, text in texts.items()},
        **result.metrics,
        **{layout.CAUSE_COLUMNS[cause]: share for cause, share in result.causes.items()},
        **{name: value and round(value, 6) for name, value in measured.items()},
    }
