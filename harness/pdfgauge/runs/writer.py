"""The writer of a run's folder, which stores results as they arrive."""

import csv
import io
import shutil
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from reflink_copy import reflink

from pdfgauge.corpus.documents import CorpusDocument
from pdfgauge.corpus.truth_files import write_truth
from pdfgauge.files import encode
from pdfgauge.runs import folder_layout
from pdfgauge.runs.prices import Price
from pdfgauge.runs.records import UNSCORED, Result, RunRecord, Unstable
from pdfgauge.runs.stored_boxes import write_boxes


class RunWriter:
    """Any thread may add a result. Only the offset of each result's row stays in memory."""

    def __init__(self, folder: Path, backends: Sequence[str], prices: Mapping[str, Price]) -> None:
        self.prices = prices
        self.cached = 0
        self.start_ups: dict[str, float] = {}
        self.unstable: list[Unstable] = []
        self._folder, self._backends = folder, sorted(backends)
        self._offsets: dict[str, list[int]] = {}
        self._pages: dict[str, int | None] = {}
        self._rows = (folder / "rows").open("w+b")
        self._lock = threading.Lock()

    def add_document(self, document: CorpusDocument, pages: int | None) -> None:
        self._pages[document.name] = pages
        truth = document.truth
        write_truth(folder_layout.truth_path(self._folder, document.name), truth, {})
        write_boxes(folder_layout.boxes_path(self._folder, document.name), truth.boxes)
        self._offsets[document.name] = [0] * len(self._backends)

    def add(self, result: Result, output: str, *, is_cached: bool) -> None:
        names = self._folder, result.document, result.backend
        _write(folder_layout.output_path(*names), output)
        if result.traceback:
            _write(folder_layout.failure_path(*names), result.traceback)
        cells = _row(result) | {folder_layout.USD: self._cost(result)}
        csv.DictWriter(line := io.StringIO(), folder_layout.COLUMNS).writerow(cells)
        row = encode(line.getvalue())
        with self._lock:
            self._offsets[result.document][self._backends.index(result.backend)] = self._rows.tell()
            self._rows.write(len(row).to_bytes(4) + row)
            self.cached += is_cached
            self.unstable += filter(None, [result.unstable])
            if seconds := result.start_up_seconds:
                earlier = self.start_ups.get(result.backend, seconds)
                self.start_ups[result.backend] = min(earlier, seconds)

    def _cost(self, result: Result) -> float | None:
        """Return what the result costs at its backend's price, even if it is cached or failed."""
        if not (price := self.prices.get(result.backend)) or result.status in UNSCORED:
            return None
        usd = price.cost(self._pages[result.document], result.input_tokens, result.output_tokens)
        return usd and round(usd, 12)

    def drop(self, name: str) -> None:
        for path in folder_layout.text_paths(self._folder, name, self._backends):
            path.unlink(missing_ok=True)
        del self._offsets[name]
        self.unstable = [result for result in self.unstable if result.document != name]

    def finish(self, record: RunRecord, documents: Sequence[CorpusDocument]) -> None:
        for document, stored in zip(documents, record.documents, strict=True):
            target = folder_layout.document_path(self._folder, stored)
            with suppress(FileNotFoundError):
                _copy(document.path, target)
        with (self._folder / folder_layout.SCORES).open("wb") as file:
            file.write(encode(",".join(folder_layout.COLUMNS) + "\r\n"))
            for name in sorted(self._offsets):
                for offset in self._offsets[name]:
                    self._rows.seek(offset)
                    file.write(self._rows.read(int.from_bytes(self._rows.read(4))))
        (self._folder / "rows").unlink()
        record.write(self._folder / folder_layout.RECORD)

    def close(self) -> None:
        with suppress(OSError):  # On a full disk its last rows have nowhere to go.
            self._rows.close()


def _write(path: Path, text: str) -> None:
    if not path.parent.is_dir():
        path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(encode(text))


def _copy(source: Path, target: Path) -> None:
    """Clone or copy the file. A link would let a write into the run reach the original."""
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        reflink(source.resolve(), target)
    except OSError:
        shutil.copy(source, target)


def _row(result: Result) -> dict[str, str | float | None]:
    texts = {
        "document": result.document,
        "backend": result.backend,
        "status": result.status,
        "findings": " ".join(result.findings),
        "message": result.message,
        folder_layout.FAILED: ", ".join(result.failed_assertions),
    }
    names = *folder_layout.COSTS, folder_layout.CONFIDENCE, *folder_layout.TOKENS
    measured = {name: getattr(result, name) for name in names}
    return {
        **{column: folder_layout.as_cell(text) for column, text in texts.items()},
        **result.metrics,
        **{folder_layout.CAUSE_COLUMNS[cause]: share for cause, share in result.causes.items()},
        **{name: value and round(value, 6) for name, value in measured.items()},
    }
