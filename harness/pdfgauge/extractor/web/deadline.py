"""One time limit for a whole download, since a limit on each read never stops a slow server."""

import asyncio
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")


def within(seconds: float, work: Coroutine[Any, Any, T]) -> T:
    """Return a coroutine's result. After `seconds`, cancel it, let it clean up, and time out."""
    limited = asyncio.wait_for(work, seconds)
    if not _is_in_event_loop():
        return asyncio.run(limited)
    # A notebook's thread has a loop already, and cannot run a second.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, limited).result()


def _is_in_event_loop() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True
