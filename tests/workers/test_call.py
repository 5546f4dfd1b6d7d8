import math
import zlib

from pdfgauge.workers.limits import Limits
from pdfgauge.workers.worker import Worker


def test_a_function_takes_and_returns_python_values():
    with Worker() as worker:
        first = worker.call(zlib.decompress, zlib.compress(b"\0\xff"), Limits(30))
        second = worker.call(sorted, {2.5, 1}, Limits(30))
    assert (first.value, second.value) == (b"\0\xff", [1, 2.5])
    assert (first.start_up_seconds > 0, second.start_up_seconds) == (True, None)


def test_an_exception_is_a_reply_with_its_traceback():
    with Worker() as worker:
        reply = worker.call(math.sqrt, -1, Limits(30))
        assert (reply.status, reply.value, worker.is_running) == ("error", None, True)
    assert reply.message.startswith("ValueError: ")
    assert reply.traceback.startswith("Traceback")
