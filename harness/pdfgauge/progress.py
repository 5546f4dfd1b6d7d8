"""The progress callback and the logger, through which a long job reports to its caller."""

import logging
from collections.abc import Callable

# Called with the stage, how much of it is done, and its total.
OnProgress = Callable[[str, int, int], None]

log = logging.getLogger("pdfgauge")


def ignore_progress(stage: str, done: int, total: int) -> None:
    pass
