"""How a long job tells its caller what is going on."""

import logging
from collections.abc import Callable

# Called with the stage, how much of it is done, and its total.
OnProgress = Callable[[str, int, int], None]

log = logging.getLogger("pdfgauge")


def ignore_progress(stage: str, done: int, total: int) -> None:
    pass
