"""A time limit that several calls share."""

import math
import time


class Deadline:
    """A point in time at which work must stop. There is none until `start` is called."""

    def __init__(self) -> None:
        self._seconds = self._end = math.inf

    def start(self, seconds: float) -> None:
        self._seconds, self._end = seconds, time.monotonic() + seconds

    def check(self) -> None:
        """Raise TimeoutError once the time is up."""
        if time.monotonic() >= self._end:
            raise TimeoutError(f"not finished after {self._seconds:g} s")
