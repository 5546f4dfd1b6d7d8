"""The messages on a worker's pipes: a length, then that many bytes of pickle."""

import pickle
from dataclasses import dataclass
from typing import IO, Generic, Literal, TypeVar

Value = TypeVar("Value")


@dataclass(frozen=True)
class Reply(Generic[Value]):
    """The outcome of one call. It has a value only if its status is "ok"."""

    status: Literal["ok", "error", "timeout", "memory"]
    value: Value | None = None
    # The start of an error's message. The traceback has all of it.
    message: str = ""
    traceback: str = ""
    seconds: float | None = None
    cpu_seconds: float | None = None
    peak_mb: float | None = None
    # Only the first call to a process has this.
    start_up_seconds: float | None = None


def send(pipe: IO[bytes], message: object) -> None:
    data = pickle.dumps(message)
    pipe.write(len(data).to_bytes(8))
    pipe.write(data)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    """Return the next message, still pickled. Raise EOFError if the other side has ended."""
    size = int.from_bytes(pipe.read(8))
    if not size or len(data := pipe.read(size)) < size:
        raise EOFError
    return data
