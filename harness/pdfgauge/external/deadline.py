"""A time limit that several calls share."""

import math
import time


class Deadline:
    """It has no limit until `start` gives it one."""

    def __init__(self) -> None:
        self._seconds = self._end = math.inf

    def start(self, seconds: float) -> None:
        self._seconds, self._end = seconds, time.monotonic() + seconds

    def check(self) -> None:
        """Raise TimeoutError once the time is up."""
        if time.monotonic() >= self._end:
            raise TimeoutError(f"not finished after {self._seconds:g} s")
