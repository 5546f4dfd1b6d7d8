"""The side of a run that a Dask worker carries out. It starts our own workers, as a run does."""

import asyncio
import threading
import time
from collections.abc import Mapping
from dataclasses import dataclass

from distributed import Worker, get_worker

from pdfgauge.backends.backend import Backend
from pdfgauge.backends.fingerprints import Pin, Pinner, source_digest
from pdfgauge.backends.specs import Chosen, resolve
from pdfgauge.errors import InputError
from pdfgauge.runs import scoring_job
from pdfgauge.runs.executors.local import LocalStation, Order, StoppedError
from pdfgauge.workers.worker import Extraction

# A coordinator that is killed cannot say so. When it has been silent this long, its work ends.
LEASE_SECONDS = 20


class LeaseEndedError(Exception):
    pass


@dataclass(frozen=True, repr=False)
class Plan:
    """It holds the arguments of commands, which Dask must not write into its logs."""

    run: str
    own_versions: dict[str, str]
    # By label: how the user named it, and the versions that it has on the coordinator.
    backends: Mapping[str, tuple[str | Backend | None, dict[str, str]]]


@dataclass(frozen=True, repr=False)
class Parcel:
    """One object, which Dask neither searches for keys nor writes into its logs."""

    plan: Plan
    # None for the scorer.
    label: str | None
    document: bytes
    order: Order


def own_versions() -> dict[str, str]:
    source = source_digest([*scoring_job.SOURCES, "backends", "runs"])
    return {"the source of pdfgauge": source[:12]} | scoring_job.library_versions()


class _Guest:
    """One run on this worker."""

    def __init__(self, plan: Plan) -> None:
        self.heard = time.monotonic()
        self.chosen: dict[str | None, Chosen] = {None: Chosen.helper(scoring_job.SCORER)}
        self.pins: dict[str, Pin] = {}
        self.idle: list[LocalStation] = []
        self.busy: set[LocalStation] = set()
        _check(plan.own_versions, own_versions())
        pinner = Pinner()
        for label, (asked, versions) in plan.backends.items():
            assert asked
            self.chosen[label] = resolve(asked)
            self.pins[label] = pinner.pin(self.chosen[label])
            _check(versions, self.pins[label].versions)


_guests: dict[str, _Guest] = {}
# Tasks of these runs may still be waiting in the worker's queue.
_ended: set[str] = set()
_admitting, _lock = threading.Lock(), threading.Lock()


async def admit(plan: Plan, dask_worker: Worker) -> dict[str, Pin]:
    # Installing a backend takes long, and must not stop the worker's heartbeat.
    return (await asyncio.to_thread(_guest, plan, dask_worker)).pins


def extract(parcel: Parcel) -> list[Extraction]:
    guest = _guest(parcel.plan, get_worker())
    with _lock:
        guest.busy.add(station := guest.idle.pop() if guest.idle else LocalStation())
    try:
        return station.extract(guest.chosen[parcel.label], parcel.document, parcel.order)
    except StoppedError:
        raise LeaseEndedError from None
    finally:
        with _lock:
            guest.busy.remove(station)
            guest.idle.append(station)
            if _guests.get(parcel.plan.run) is not guest:
                station.close()


def renew(run: str) -> None:
    if guest := _guests.get(run):
        guest.heard = time.monotonic()


def end(run: str) -> None:
    _ended.add(run)
    _release(run)


def _release(run: str) -> None:
    with _lock:
        if guest := _guests.pop(run, None):
            for station in guest.busy:
                station.stop()
            while guest.idle:
                guest.idle.pop().close()


def _guest(plan: Plan, worker: Worker) -> _Guest:
    """A worker that joins during a run is checked like the others."""
    if plan.run in _ended:
        raise LeaseEndedError
    with _admitting:
        if not (guest := _guests.get(plan.run)):
            try:
                guest = _guests[plan.run] = _Guest(plan)
            except InputError as error:
                raise InputError(f"refused the worker {worker.name}: {error}") from None
            renew(plan.run)
            threading.Thread(target=_hold_lease, args=(plan.run, guest), daemon=True).start()
        return guest


def _hold_lease(run: str, guest: _Guest) -> None:
    while _guests.get(run) is guest:
        time.sleep(1)
        if time.monotonic() - guest.heard > LEASE_SECONDS:
            _release(run)


def _check(wanted: dict[str, str], found: dict[str, str]) -> None:
    for name in wanted | found:
        if (there := found.get(name, "missing")) != (here := wanted.get(name, "missing")):
            raise InputError(f"{name} is {there} there, and {here} here")
