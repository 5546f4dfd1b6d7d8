"""The coordinator's side of a run on Dask. Documents and results travel in the tasks."""

import logging
import threading
import uuid
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any

from distributed import Client, Future, KilledWorker, Security
from distributed.comm.addressing import resolve_address

from pdfgauge.backends.extraction import Extraction
from pdfgauge.backends.fingerprints import Fingerprint, digest_of
from pdfgauge.backends.specs import ResolvedBackend
from pdfgauge.errors import InputError
from pdfgauge.progress import log
from pdfgauge.runs.executors import dask_worker
from pdfgauge.runs.executors.base import Executor, Job, StoppedError
from pdfgauge.text.display import cause_of
from pdfgauge.text.urls import without_secrets
from pdfgauge.workers.limits import Limits
from pdfgauge.workers.protocol import Reply, Value
from pdfgauge.workers.worker import Payload

_CONNECT_SECONDS = 20
# So that a worker's next task is there when it has finished one.
_TASKS_A_THREAD = 2
_MAX_TRIES = 5


@contextmanager
def connected(
    address: str, backends: Sequence[ResolvedBackend], fingerprints: Mapping[str, Fingerprint]
) -> Iterator[tuple[list[Executor], dict[str, Fingerprint], int]]:
    """Yield the cluster's executors, the backends' fingerprints there, and its thread count."""
    name = without_secrets(address)
    # We name what differs and what is lost ourselves.
    for logger in ("distributed", "distributed.client"):
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    warnings.filterwarnings("ignore", "Sending large graph|Mismatched versions")
    try:
        # The client would take a minute to give up on an address that makes no sense.
        is_tls = resolve_address(address).startswith("tls:")
        if is_tls and not Security().get_connection_args("client")["ssl_context"]:
            raise ValueError("set DASK_DISTRIBUTED__COMM__TLS__CA_FILE and a client's certificate")
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except Exception as error:  # Its transports have errors of many kinds.
        raise InputError(f"--scheduler {name}: cannot connect: {cause_of(error)}") from None
    wanted = {
        resolved.label: (resolved.given, fingerprints[resolved.label].versions)
        for resolved in backends
        if not (resolved.stored or resolved.vision)
    }
    plan = dask_worker.Plan(uuid.uuid4().hex, dask_worker.own_versions(), wanted)
    is_over = threading.Event()
    with client:
        try:
            client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
        except TimeoutError:
            raise InputError(f"--scheduler {name}: it has no workers") from None
        threading.Thread(target=_renew_lease, args=(client, plan, is_over), daemon=True).start()
        try:
            theirs = _admit(client, plan)
            threads = sum(client.nthreads().values())
            count = _TASKS_A_THREAD * threads
            executors: list[Executor] = [_DaskExecutor(client, plan, name) for _ in range(count)]
            merged = {label: _merged([worker[label] for worker in theirs]) for label in wanted}
            yield executors, dict(fingerprints) | merged, threads
        finally:
            is_over.set()
            with suppress(Exception):  # Workers that we cannot reach let the lease run out.
                client.run(dask_worker.end, plan.run, on_error="ignore")


def _admit(client: Client, plan: dask_worker.Plan) -> list[dict[str, Fingerprint]]:
    """Return each worker's fingerprints. Refuse a worker that would give other results."""
    workers = client.scheduler_info(n_workers=-1)["workers"]
    fingerprints, refusals = [], []
    for address, reply in client.run(dask_worker.admit, plan, on_error="return").items():
        if isinstance(reply, InputError):
            refusals.append(str(reply))
        elif not isinstance(reply, Exception):
            fingerprints.append(reply)
        # One that is lost just now gets no tasks either.
        elif not isinstance(reply, OSError):
            name = workers.get(address, {}).get("name", address)
            refusals.append(f"refused the worker {name}: {cause_of(reply)}")
    if refusals or not fingerprints:
        raise InputError("; ".join(sorted(refusals)) or "the cluster has lost its workers")
    return fingerprints


def _merged(fingerprints: list[Fingerprint]) -> Fingerprint:
    digest = digest_of(sorted({part.digest for part in fingerprints}))
    is_exact = all(part.is_exact for part in fingerprints)
    return Fingerprint(digest, is_exact, fingerprints[0].versions)


def _renew_lease(client: Client, plan: dask_worker.Plan, is_over: threading.Event) -> None:
    had_workers = True
    while not is_over.wait(dask_worker.LEASE_SECONDS / 5):
        with suppress(Exception):  # The tasks find out for themselves if the scheduler is gone.
            has_workers = bool(client.nthreads())
            if had_workers and not has_workers:
                log.warning("The cluster has no workers left; waiting for one")
            had_workers = has_workers
            client.run(dask_worker.renew, plan.run, on_error="ignore")


class _DaskExecutor:
    def __init__(self, client: Client, plan: dask_worker.Plan, address: str) -> None:
        self._client, self._plan, self._address = client, plan, address
        self._is_stopped = False

    def extract(self, resolved: ResolvedBackend, document: bytes, job: Job) -> list[Extraction]:
        return list(self._submit(resolved.label, document, job))

    def call(
        self, function: Callable[[Payload], Value], payload: Payload, limits: Limits
    ) -> Reply[Value]:
        reply: Reply[Value] = self._submit(None, function, payload, limits)
        return reply

    def _submit(self, label: str | None, *arguments: object) -> Any:
        payload = dask_worker.TaskPayload(self._plan, label, arguments)
        for _ in range(_MAX_TRIES):
            try:
                return self._result(self._client.submit(dask_worker.execute, payload, pure=False))
            except (KilledWorker, dask_worker.LeaseEndedError):
                continue  # Dask gives up on a task that was with several lost workers.
            except (CancelledError, ConnectionError, RuntimeError):
                raise InputError(
                    f"--scheduler {self._address}: the connection was lost; "
                    "run the same command to go on"
                ) from None
        raise InputError(f"workers were lost {_MAX_TRIES} times over with {label or 'scorer'}")

    def stop(self) -> None:
        self._is_stopped = True

    def close(self) -> None:
        """Do nothing: it has no process of its own, and a later stage may use it again."""

    def _result(self, future: Future[Any]) -> Any:
        while not self._is_stopped:
            with suppress(TimeoutError):
                return future.result(timeout=1)
        raise StoppedError
