"""The side of a run that a Dask worker carries out, with local executors of its own."""

import asyncio
import threading
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from distributed import Worker, get_worker

from pdfgauge.backends.backend import Backend
from pdfgauge.backends.fingerprints import Fingerprint, Fingerprinter, source_digest
from pdfgauge.backends.specs import ResolvedBackend, resolve
from pdfgauge.errors import InputError
from pdfgauge.runs import scoring_job
from pdfgauge.runs.executors.base import StoppedError
from pdfgauge.runs.executors.local import LocalExecutor

# A coordinator that is killed cannot say so. When it has been silent this long, its work ends.
LEASE_SECONDS = 20


class LeaseEndedError(Exception):
    pass


@dataclass(frozen=True, repr=False)
class Plan:
    """What a Dask worker must have for a run. It has no repr, since Dask would log its secrets."""

    run: str
    own_versions: dict[str, str]
    # By label: how the user named it, and the versions that it has on the coordinator.
    backends: Mapping[str, tuple[str | Backend, dict[str, str]]]


@dataclass(frozen=True, repr=False)
class TaskPayload:
    """A task's input as one object, which Dask neither searches for keys nor writes to its logs."""

    plan: Plan
    # The label of the backend for `extract`, or None for `call`, and their other arguments.
    label: str | None
    arguments: tuple[Any, ...]


def own_versions() -> dict[str, str]:
    source = source_digest([*scoring_job.SOURCES, "backends", "runs", "workers"])
    return {"the source of pdfgauge": source[:12]} | scoring_job.library_versions()


class _RunState:
    """The backends and the executors of one run on this worker."""

    def __init__(self, plan: Plan) -> None:
        self.renewed = time.monotonic()
        self.backends: dict[str, ResolvedBackend] = {}
        self.fingerprints: dict[str, Fingerprint] = {}
        self.idle: list[LocalExecutor] = []
        self.busy: set[LocalExecutor] = set()
        _check(plan.own_versions, own_versions())
        fingerprinter = Fingerprinter()
        for label, (given, versions) in plan.backends.items():
            self.backends[label] = resolve(given)
            self.fingerprints[label] = fingerprinter.fingerprint(self.backends[label])
            _check(versions, self.fingerprints[label].versions)


_states: dict[str, _RunState] = {}
# Tasks of these runs may still be waiting in the worker's queue.
_ended: set[str] = set()
_admitting, _lock = threading.Lock(), threading.Lock()


async def admit(plan: Plan, dask_worker: Worker) -> dict[str, Fingerprint]:
    # Installing a backend takes long, and must not stop the worker's heartbeat.
    return (await asyncio.to_thread(_state_of, plan, dask_worker)).fingerprints


def execute(payload: TaskPayload) -> Any:
    state = _state_of(payload.plan, get_worker())
    with _lock:
        state.busy.add(executor := state.idle.pop() if state.idle else LocalExecutor())
    try:
        if payload.label is None:
            return executor.call(*payload.arguments)
        return executor.extract(state.backends[payload.label], *payload.arguments)
    except StoppedError:
        raise LeaseEndedError from None
    finally:
        with _lock:
            state.busy.remove(executor)
            state.idle.append(executor)
            if _states.get(payload.plan.run) is not state:
                executor.close()


def renew(run: str) -> None:
    if state := _states.get(run):
        state.renewed = time.monotonic()


def end(run: str) -> None:
    _ended.add(run)
    _release(run)


def _release(run: str) -> None:
    with _lock:
        if state := _states.pop(run, None):
            for executor in state.busy:
                executor.stop()
            while state.idle:
                state.idle.pop().close()


def _state_of(plan: Plan, worker: Worker) -> _RunState:
    """Return the run's state, after checking this worker's versions if the run is new to it."""
    if plan.run in _ended:
        raise LeaseEndedError
    with _admitting:
        if not (state := _states.get(plan.run)):
            try:
                state = _states[plan.run] = _RunState(plan)
            except InputError as error:
                raise InputError(f"refused the worker {worker.name}: {error}") from None
            renew(plan.run)
            threading.Thread(target=_hold_lease, args=(plan.run, state), daemon=True).start()
        return state


def _hold_lease(run: str, state: _RunState) -> None:
    while _states.get(run) is state:
        time.sleep(1)
        if time.monotonic() - state.renewed > LEASE_SECONDS:
            _release(run)


def _check(wanted: dict[str, str], found: dict[str, str]) -> None:
    for name in wanted | found:
        if (there := found.get(name, "missing")) != (here := wanted.get(name, "missing")):
            raise InputError(f"{name} is {there} there, and {here} here")
