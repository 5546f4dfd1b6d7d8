"""The messages on a worker's pipes, each of which is one pickle."""

import pickle
from dataclasses import dataclass
from typing import IO, Any, Generic, Literal, TypeVar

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
    pipe.write(pickle.dumps(message))
    pipe.flush()


def receive(pipe: IO[bytes]) -> Any:
    """Return the next message. Raise EOFError if the other side has ended."""
    try:
        # Straight from the pipe: a second copy of a document would count as its backend's memory.
        return pickle.load(pipe)
    except pickle.UnpicklingError:
        raise EOFError from None
