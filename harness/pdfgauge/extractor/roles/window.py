"""Looking ahead in a stream of pages by a bounded number, so that memory stays flat."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def looking_ahead(items: Iterable[T], count: int) -> Iterator[deque[T]]:
    """Yield, for each item in turn, a window that starts with it and has up to `count` more."""
    window: deque[T] = deque()
    for item in items:
        window.append(item)
        if len(window) > count:
            yield window
            window.popleft()
    while window:
        yield window
        window.popleft()
