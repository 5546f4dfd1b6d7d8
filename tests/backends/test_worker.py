from dataclasses import replace
from enum import StrEnum

import pytest
from misbehaving import OBEDIENT, count_bytes
from processes import all_end

from pdfgauge.backends.backend import UserTool
from pdfgauge.backends.backend_worker import BackendWorker
from pdfgauge.workers.limits import Limits


@pytest.fixture
def worker():
    with BackendWorker(OBEDIENT) as started:
        yield started


def test_one_process_serves_many_documents_and_is_not_told_the_language(worker):
    first, second = (worker.extract(b"", "ar", Limits(30)).text for _ in range(2))
    assert first == second
    assert first.endswith(" None")


@pytest.mark.parametrize(
    ("order", "status", "message"),
    [
        (b"raise", "error", "KeyError: '/DescendantFonts'"),
        (b"segfault", "error", "crashed: Segmentation fault"),
        (b"exit", "error", "exited with status 3"),
        (b"exhaust", "memory", "out of memory"),
        (b"gorge", "memory", "over the limit of 300 MB"),
        (b"flood", "error", "the output is over the limit of 5,000,000 characters"),
    ],
)
def test_a_failure_is_a_result_and_the_next_document_is_served(worker, order, status, message):
    failed = worker.extract(order, None, Limits(30, memory_mb=300))
    assert (failed.status, failed.message, failed.text) == (status, message, "")
    assert worker.extract(b"", None, Limits(30)).status == "ok"


def test_a_hang_ends_with_the_processes_that_it_started(worker, tmp_path):
    pids = tmp_path / "pids"
    assert worker.extract(f"hang {pids}".encode(), None, Limits(2)).status == "timeout"
    assert all_end(pids)
    assert worker.extract(b"", None, Limits(30)).status == "ok"


def test_a_crash_ends_even_a_child_that_has_left_its_session(worker, tmp_path):
    pids = tmp_path / "pids"
    assert worker.extract(f"desert {pids}".encode(), None, Limits(30)).status == "error"
    assert all_end(pids)


def test_a_leak_is_not_charged_to_a_later_document(worker):
    statuses = [worker.extract(b"leak", None, Limits(30, memory_mb=300)).status for _ in range(4)]
    assert statuses == ["ok"] * 4


def test_cost_is_measured_without_the_start_up(worker):
    idle, busy = (
        worker.extract(b"doze", None, Limits(30)),
        worker.extract(b"toil", None, Limits(30)),
    )
    assert idle.cpu_seconds < 0.1 < 0.2 <= idle.seconds
    assert busy.peak_mb > idle.peak_mb + 150
    assert idle.start_up_seconds > 0
    assert busy.start_up_seconds is None


def test_text_arrives_untouched_whatever_the_extractor_prints(worker):
    assert worker.extract(b"chatter", None, Limits(30)).text == "\ud842\udfb7\x00\fsecond page"


def test_a_backend_that_cannot_start_says_why():
    with BackendWorker(replace(OBEDIENT, source=UserTool("no_such_extractor:read"))) as worker:
        assert (
            "No module named 'no_such_extractor'" in worker.extract(b"", None, Limits(30)).message
        )


def test_options_may_be_of_a_plug_ins_own_types():
    class Mode(StrEnum):
        FAST = "fast"

    with BackendWorker(replace(OBEDIENT, options={"mode": Mode.FAST})) as worker:
        assert worker.extract(b"", None, Limits(30)).status == "ok"


def test_a_plug_in_may_list_file_types_as_strings_and_one_that_runs_lack():
    with BackendWorker(replace(OBEDIENT, takes=("image", "pdf", "html"))) as worker:
        first, second = (worker.extract(b"", None, Limits(30), kind) for kind in ("pdf", "html"))
    assert (first.status, first.text) == ("ok", second.text)


def test_a_document_counts_once_in_the_peak_of_memory():
    with BackendWorker(replace(OBEDIENT, extract=count_bytes)) as worker:
        small, large = (worker.extract(bytes(size), None, Limits(30)) for size in (1, 100_000_000))
    assert large.peak_mb - small.peak_mb < 150
