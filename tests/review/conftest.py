import signal
import subprocess
import sys

import pytest


@pytest.fixture
def review():
    """Start the real command, and return its address. A second start stops the first."""
    running = []

    def stop():
        while running:
            (server := running.pop()).send_signal(signal.SIGINT)
            assert (server.communicate()[1], server.returncode) == ("", 0)

    def start(folder, *options):
        stop()
        command = [sys.executable, "-m", "pdfgauge", "review", folder, "--jobs", "1", *options]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        running.append(subprocess.Popen(command, text=True, **pipes))
        return next(line.split()[1] for line in running[0].stdout if line.startswith("Open "))

    yield start
    stop()
