"""A worker that serves one backend."""

import inspect
import json
import sys
from dataclasses import replace
from pathlib import Path

from pdfgauge.backends.backend import Backend, Request, UserTool
from pdfgauge.backends.extraction import AdapterCall, Extraction, run_adapter, warm_up
from pdfgauge.model.file_types import FileType
from pdfgauge.workers.limits import Limits
from pdfgauge.workers.worker import START_UP, Worker

_BASE_SECONDS = 60
_SECONDS_A_PAGE, _SECONDS_A_PAGE_FOR_OCR = 5, 60


def default_seconds(pages: int, *, is_ocr: bool) -> float:
    return _BASE_SECONDS + pages * (_SECONDS_A_PAGE_FOR_OCR if is_ocr else _SECONDS_A_PAGE)


class BackendWorker(Worker):
    def __init__(self, backend: Backend, python: Path = Path(sys.executable)) -> None:
        super().__init__(python)
        self._backend = backend
        self._warm_for: set[FileType] = set()
        first = next(kind for kind in FileType if kind in backend.takes)
        self.initializer = warm_up, self._sample(first)

    def extract(
        self,
        document: bytes,
        language: str | None,
        limits: Limits,
        file_type: FileType = FileType.PDF,
    ) -> Extraction:
        self.initializer = warm_up, self._sample(file_type)
        if self.is_running and file_type not in self._warm_for:
            # Not `call`, whose retry would start a process that no result reports.
            self._exchange(self.initializer, replace(limits, seconds=START_UP.seconds))
        call = self._adapter_call(document, language if self._backend.is_ocr else None, file_type)
        reply = self.call(run_adapter, call, limits)
        self._warm_for = {file_type} if reply.start_up_seconds else {file_type, *self._warm_for}
        failure = Extraction(reply.status, message=reply.message, traceback=reply.traceback)
        return replace(
            reply.value or failure,
            seconds=reply.seconds,
            cpu_seconds=reply.cpu_seconds,
            peak_mb=reply.peak_mb,
            start_up_seconds=reply.start_up_seconds,
        )

    def _sample(self, file_type: FileType) -> AdapterCall:
        # A user's own pipeline may charge for each call, so it gets no document.
        is_users = isinstance(self._backend.source, UserTool)
        extension = "png" if file_type is FileType.IMAGE else file_type
        sample = b"" if is_users else Path(__file__).with_name(f"warm-up.{extension}").read_bytes()
        return self._adapter_call(sample, "en", file_type)

    def _adapter_call(self, document: bytes, language: str | None, kind: FileType) -> AdapterCall:
        extract, source = self._backend.extract, self._backend.source
        users_function = source.function if isinstance(source, UserTool) else ""
        # As plain values: a worker may be unable to import a plug-in's own types, such as enums.
        options = json.loads(json.dumps(dict(self._backend.options)))
        request = Request(document, options, language, FileType(kind))
        return AdapterCall(inspect.getfile(extract), extract.__name__, users_function, request)
