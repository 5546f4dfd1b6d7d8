"""The stage of a run that sends pages to vision models, and stores each answer as it arrives.

Requests leave from this process alone, so their number does not depend on the cores, and no key
goes to a cluster.
"""

import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import TYPE_CHECKING, NamedTuple

from pdfgauge.backends.extraction import Extraction
from pdfgauge.backends.fingerprints import digest_of
from pdfgauge.backends.specs import ResolvedBackend
from pdfgauge.backends.vision_answers import Answer, extraction_of
from pdfgauge.backends.vision_credentials import Credentials
from pdfgauge.backends.vision_model import VisionModel
from pdfgauge.corpus.documents import CorpusDocument
from pdfgauge.model.file_types import FileType
from pdfgauge.progress import OnProgress, ignore_progress, log
from pdfgauge.runs.budget import Budget
from pdfgauge.runs.checkpoint import Checkpoint
from pdfgauge.runs.executors.base import Executor, StoppedError
from pdfgauge.runs.executors.local import LocalExecutor
from pdfgauge.runs.executors.pool import spread
from pdfgauge.runs.page_pictures import PictureSource, page_jpeg
from pdfgauge.runs.pdf_preflight import ChangedError, InputFile
from pdfgauge.text.display import count
from pdfgauge.workers.limits import Limits

if TYPE_CHECKING:
    from pdfgauge.backends.vision_client import VisionClient

_DEFAULT_SECONDS = 600
_RENDERING_SECONDS = 120


class _Page(NamedTuple):
    key: str
    file: InputFile
    index_in_file: int


class _Plan(NamedTuple):
    """The pages that one model still has to be sent."""

    label: str
    model: VisionModel
    credentials: Credentials
    pages: list[_Page]
    # True if it has answered other pages before.
    has_answers: bool


@dataclass
class VisionReading:
    """The answers of a run's vision models. `send` gets them all, and `attempts` reads them."""

    documents: Mapping[str, CorpusDocument]
    checkpoint: Checkpoint
    budget: Budget
    jobs: int
    timeout: float | None
    memory_mb: float
    # These hold the keys of pages. A failure is not stored, so the next run tries it again.
    _cached: set[str] = field(default_factory=set)
    _failures: dict[str, Extraction] = field(default_factory=dict)
    _changed: set[str] = field(default_factory=set)

    def send(
        self,
        backends: Sequence[ResolvedBackend],
        files: Sequence[InputFile],
        on_progress: OnProgress,
    ) -> None:
        """Say what each vision model will be sent, and then send it."""
        planned: set[str] = set()
        plans = [
            self._plan(resolved, model, files, planned)
            for resolved in backends
            if (model := resolved.vision)
        ]
        for plan in filter(None, plans):
            self._send(plan, on_progress)

    def attempts(self, model: VisionModel, file: InputFile) -> tuple[list[Extraction], bool]:
        """Return the one attempt at a document, and whether it all comes from the cache."""
        if not (keys := [page.key for page in _pages(model, file)]):
            return [Extraction("error", message=file.preflight.damage or "it has no pages")], False
        if self._changed.intersection(keys):
            raise ChangedError
        pages = [
            self._failures.get(key) or Answer(**self.checkpoint.get(key, is_cacheable=False)[0])
            for key in keys
        ]
        truth = self.documents[file.name].truth.known_text
        return [extraction_of(pages, truth)], self._cached.issuperset(keys)

    def _plan(
        self,
        resolved: ResolvedBackend,
        model: VisionModel,
        files: Sequence[InputFile],
        planned: set[str],
    ) -> _Plan | None:
        """Announce and return what a model is to be sent, leaving out the keys in `planned`."""
        taken = (file for file in files if file.file_type in resolved.backend.takes)
        pages = {page.key: page for file in taken for page in _pages(model, file)}
        missing, times = [], []
        for key, page in pages.items():
            known, is_cached = self.checkpoint.get(key, is_cacheable=_is_cacheable(page))
            if is_cached:
                # The cache may drop it before the run is over.
                self.checkpoint.put(key, known, is_cacheable=False)
                self._cached.add(key)
            if known:
                times.append(known["received"])
            elif key not in planned:
                missing.append(page)
        planned.update(pages)
        plan, news = None, []
        if missing:
            plan = _Plan(resolved.label, model, Credentials(model), missing, bool(times))
            news.append(_what_is_sent(plan))
        if times:
            news.append(f"{count(len(times), 'page')} cached, the oldest {_age(min(times))}")
        kept = sum(map(_is_cacheable, missing)) if self.checkpoint.has_cache else 0
        if unkept := len(missing) - kept:
            news.append(f"{count(unkept, 'page')} will not be cached, so the next run pays again")
        if news:
            log.warning(f"{resolved.label}: {'; '.join(news)}")
        return plan

    def _send(self, plan: _Plan, on_progress: OnProgress) -> None:
        # It takes a second to import.
        from pdfgauge.backends.vision_client import VisionClient

        label, model, credentials, pages, has_answers = plan
        stage, stopping = f"Sending to {model.host}", threading.Event()
        on_progress(stage, 0, len(pages))
        seconds = self.timeout or _DEFAULT_SECONDS
        client = VisionClient(model, credentials, seconds, stopping, has_answered=has_answers)
        requests = _Requests(
            label, model, self.budget, stopping, lambda done: on_progress(stage, done, len(pages))
        )

        def render_and_send(page: _Page, executor: Executor) -> None:
            if jpeg := self._render(page, model, executor):
                requests.start(lambda: self._read(page, jpeg, client))

        renderers = [_Renderer(stopping) for _ in range(self.jobs)]
        with closing(client), closing(requests):
            spread(stage, pages, len(pages), renderers, render_and_send, ignore_progress)

    def _render(self, page: _Page, model: VisionModel, executor: Executor) -> bytes | None:
        file = page.file
        passwords = tuple(file.passwords) if file.preflight.needs_password else ()
        is_image = file.file_type is FileType.IMAGE
        source = PictureSource(str(file.path.absolute()), file.sha256, is_image, passwords)
        limits = Limits(_RENDERING_SECONDS, self.memory_mb)
        reply = executor.call(page_jpeg, (source, page.index_in_file, model.dpi), limits)
        if reply.value is None:
            self._failures[page.key] = Extraction("error", message=f"not drawn: {reply.message}")
        elif not reply.value:
            self._changed.add(page.key)
        return reply.value

    def _read(self, page: _Page, jpeg: bytes, client: "VisionClient") -> Answer | Extraction:
        if isinstance(outcome := client.read(jpeg), Answer):
            self.checkpoint.put(page.key, vars(outcome), is_cacheable=_is_cacheable(page))
        else:
            self._failures[page.key] = outcome
        return outcome


class _Renderer(LocalExecutor):
    """An executor whose stop also ends the requests that have not left yet."""

    def __init__(self, stopping: threading.Event) -> None:
        super().__init__()
        self._stopping = stopping

    def stop(self) -> None:
        self._stopping.set()
        super().stop()


@dataclass
class _Requests:
    """The requests in flight to one model, each in a thread."""

    label: str
    model: VisionModel
    budget: Budget
    stopping: threading.Event
    on_done: Callable[[int], None]
    _in_flight: int = 0
    _done: int = 0
    _error: Exception | None = None
    _change: threading.Condition = field(default_factory=threading.Condition)

    def start(self, request: Callable[[], Answer | Extraction]) -> None:
        """Wait until there is room and money for the request, and start it."""
        with self._change:
            while not (self.stopping.is_set() or self._error or self._has_room()):
                self._change.wait(0.1)
            if self.stopping.is_set() or self._error:
                raise StoppedError
            self._in_flight += 1
        # As a daemon, so that a second Ctrl-C need not wait for it.
        threading.Thread(target=self._run, args=(request,), daemon=True).start()

    def close(self) -> None:
        """Wait for the replies, which are paid for, and raise what stopped the requests."""
        with self._change:
            if self._in_flight and self.stopping.is_set() and not self._error:
                log.warning("Waiting for the pages already sent; Ctrl-C gives them up")
            self._change.wait_for(lambda: not self._in_flight)
        if self._error:
            raise self._error

    def _has_room(self) -> bool:
        # The first page goes alone, so that a wrong key or model costs one request.
        if self._in_flight >= (self.model.parallel if self._done else 1):
            return False
        refusal = self.budget.refusal(self.label, self.model.token_limit, self._in_flight + 1)
        if refusal and not self._in_flight:
            self._error = refusal
        return not refusal

    def _run(self, request: Callable[[], Answer | Extraction]) -> None:
        try:
            outcome = request()
            with self._change:
                self.budget.charge(self.label, self.model.token_limit, outcome)
                self._done += 1
                self.on_done(self._done)
        except Exception as error:
            self._error = self._error or error
            self.stopping.set()
        finally:
            with self._change:
                self._in_flight -= 1
                self._change.notify_all()


def _pages(model: VisionModel, file: InputFile) -> list[_Page]:
    document = digest_of("vision", model.identity, file.sha256)
    return [_Page(f"{document} {index}", file, index) for index in range(file.preflight.pages or 0)]


def _is_cacheable(page: _Page) -> bool:
    return not page.file.preflight.needs_password


def _what_is_sent(plan: _Plan) -> str:
    words = f"sending {count(len(plan.pages), 'page')} to {plan.model.host}"
    if plan.model.is_exposed:
        words += " unencrypted"
    if secret := plan.credentials.description:
        words += f", with {secret}"
    return words


def _age(received: float) -> str:
    then = datetime.fromtimestamp(received, UTC)
    days = (datetime.now(UTC) - then).days
    age = f"{count(days, 'day')} old" if days > 0 else "under a day old"
    return f"{age} ({then:%Y-%m-%d %H:%M} UTC)"
