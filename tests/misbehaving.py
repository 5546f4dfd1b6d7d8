"""Real adapters that go wrong, each on the document that asks for it."""

import itertools
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

from pdfgauge.backends.backend import Backend, Library

_leaked = []


def obey(request):
    order, _, argument = request.pdf.decode(errors="replace").partition(" ")
    match order:
        case "raise":
            raise KeyError("/DescendantFonts")
        case "segfault":
            os.kill(os.getpid(), signal.SIGSEGV)
        case "exit":
            sys.exit(3)
        case "exhaust":
            bytearray(1 << 60)
        case "hang":
            child = subprocess.Popen(["sleep", "600"])
            Path(argument).write_text(f"{os.getpid()} {child.pid}")
            time.sleep(600)
        case "gorge":
            held = []
            while True:
                held.append(b"x" * 20_000_000)
                time.sleep(0.01)
        case "leak":
            _leaked.append(b"x" * 120_000_000)
        case "flood":
            return itertools.repeat("page " * 1000)
        case "desert":
            child = subprocess.Popen(["sleep", "600"], start_new_session=True)
            Path(argument).write_text(str(child.pid))
            os.kill(os.getpid(), signal.SIGSEGV)
        case "spin":
            Path(argument).write_text(str(os.getpid()))
            # This never lets go of the interpreter's lock.
            re.match("(a*)*b", "a" * 100)
        case "doze":
            time.sleep(0.2)
        case "toil":
            return [str(len(b"x" * 200_000_000))]
        case "chatter":
            print("noise" * 50_000, flush=True)
            print("noise" * 50_000, file=sys.stderr, flush=True)
            return ["\ud842\udfb7\x00", "second page"]
    return [f"{os.getpid()} {request.language}"]


def count_bytes(request):
    return [str(len(request.pdf))]


def in_markdown(request):
    from io import BytesIO

    from pypdf import PdfReader

    return ["# " + page.extract_text() for page in PdfReader(BytesIO(request.pdf)).pages]


OBEDIENT = Backend("obedient", obey, Library("pdfgauge"), "MIT")
MARKDOWN = Backend("markdown", in_markdown, Library("pypdf"), "MIT", writes_markdown=True)
