"""The number of jobs to run in parallel."""

from pdfgauge.errors import InputError
from pdfgauge.external.programs import cores


def job_count(jobs: int | None) -> int:
    if jobs is not None and jobs < 1:
        raise InputError("--jobs must be at least 1")
    return jobs or cores()
