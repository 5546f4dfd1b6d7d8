"""The commands and the Python that the manual shows, run on the files that it names."""

import os
import re
import shutil
import socket
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import docx
import pypdf
import pytest
from chat_server import chat_server
from scans import fixture, printed, saved

import pdfgauge

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCKS = [
    pytest.param(kind, code, id=f"{page.stem}-{number}")
    for page in PAGES
    for number, (kind, code) in enumerate(
        re.findall(r"(?ms)^```(sh|python)\n(.*?)^```", page.read_text())
    )
]
ARTICLE = "<article id=article><h1>Notice</h1><p>The pool opens again on Monday.</p></article>"
# So that a command that names no corpus or backend is quick.
SETTINGS = '[tool.pdfgauge]\ncorpora = ["my-corpus"]\nbackends = ["pypdf"]\n'
CHECKOUT = '[project]\nname = "pypdf"\nversion = "99"\n[tool.setuptools.packages.find]\n'
CERTIFICATE = (
    "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key.pem -out cert.pem"
)


@pytest.fixture
def home(tmp_path):
    (home := tmp_path / "home").mkdir()
    text, vertical = fixture("en-river-article/typst*"), fixture("ja-ferry*/chromium_vertical_*jp")
    for folder, pdf in {"my-pdfs": text, "my-folder": text, "my-corpus": vertical}.items():
        (home / folder).mkdir()
        for suffix in (".pdf", ".txt", ".truth.json"):
            shutil.copyfile(pdf.with_suffix(suffix), home / folder / f"a{suffix}")
    for name in ("file.pdf", "report.pdf"):
        shutil.copyfile(text, home / name)
    for kind in ("PDF", "PNG"):
        (home / f"scan.{kind.lower()}").write_bytes(saved(printed(["The pool opens again"]), kind))
    (home / "reports").mkdir()
    word = docx.Document()
    word.add_paragraph("The pool opens again.")
    word.save(home / "reports/a.docx")
    texts = dict.fromkeys(["truth.txt", "output.txt", "my.md"], "The pool opens again.")
    texts |= dict.fromkeys(["page.html", "notice.html", "app.html"], ARTICLE)
    texts |= {"pyproject.toml": SETTINGS, "mytool": '#!/bin/sh\npdftotext "$1" -'}
    for name, content in texts.items():
        (home / name).write_text(content)
    (home / "mytool").chmod(0o755)
    shutil.copytree(Path(pypdf.__file__).parent, tmp_path / "pypdf/pypdf")
    (tmp_path / "pypdf/pyproject.toml").write_text(CHECKOUT)
    for name in ("RUN", "OLD", "NEW"):
        pdfgauge.run(home / "my-corpus", "pypdf", output=home / name)
    return home


@pytest.fixture
def site(home):
    handler = partial(SimpleHTTPRequestHandler, directory=home)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def chat():
    with chat_server() as server:
        yield server.host


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as held:
        return held.getsockname()[1]


def as_script(code, site):
    code = re.sub(r"https://example.com/(\w+)", rf"{site}/\1.html", code)
    code = code.replace("HEAD:8786", f"127.0.0.1:{free_port()}")
    code = re.sub(r"(?m)^dask worker \S+", r"\g<0> --host 127.0.0.1 --nthreads 1", code)
    # CI itself runs the targets; here they only have to exist.
    code = re.sub(r"(?m)^make ", f"make --dry-run -C {ROOT} ", code)
    first = ["trap 'kill $(jobs -p) 2>/dev/null || true' EXIT"]
    first += ["pdfgauge gate RUN --baseline baseline.json --accept"] * ("baseline.json" in code)
    first += [CERTIFICATE, "cp cert.pem ca.pem"] * ("ca.pem" in code)
    return "\n".join([*first, code])


@pytest.mark.parametrize(("kind", "code"), BLOCKS)
def test_each_example_runs(kind, code, home, site, chat):
    code = code.replace("localhost:8000/v1", f"{chat}/v1")
    path = os.pathsep.join([str(Path(sys.executable).parent), str(home), os.environ["PATH"]])
    command = ["bash", "-exc", as_script(code, site)] if kind == "sh" else ["python", "-c", code]
    done = subprocess.run(
        command, cwd=home, env=os.environ | {"PATH": path}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr[-2000:]


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.stem)
def test_each_link_leads_somewhere(page):
    for address, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / address if address else page
        assert target.exists(), address
        titles = re.findall(r"(?m)^#+ (.+)", target.read_text()) if anchor else []
        slugs = [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
        assert not anchor or anchor in slugs, f"{address}#{anchor}"
