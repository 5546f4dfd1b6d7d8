"""Fetching and rendering, from a server of the test's own."""

import asyncio
import gzip
import json
import socket
import socketserver
import threading
import time
import tracemalloc
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from processes import eventually

import pdfgauge
from pdfgauge.corpus.documents import load_corpus
from pdfgauge.errors import InputError
from pdfgauge.extractor.web.reader import read_web
from pdfgauge.runs.generation import generate


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, path = self.server, self.path.partition("?")[0]
        server.asked.append(path)
        if path == "/hanging":
            server.done.wait()
            return
        content_type, body = server.pages.get(path, ("text/html", b"<p>"))
        if path == "/moved":
            self.send_response(302)
            self.send_header("Location", "/packed")
        else:
            self.send_response(200 if path in server.pages or path == "/dripping" else 404)
        self.send_header("Content-Type", content_type)
        if path in ("/packed", "/moved"):
            self.send_header("Content-Encoding", "gzip, gzip")
        self.end_headers()
        with suppress(OSError):
            self.wfile.write(body)
            while path == "/dripping" and not server.done.wait(0.1):
                self.wfile.write(b"drip ")

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.pages, server.asked, server.done = {}, [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.done.set()
        server.shutdown()


def test_the_client_rendered_fixture_needs_rendering_and_then_gives_its_text(server, tmp_path):
    generate("web", tmp_path)
    fixture = next(
        document
        for document in load_corpus(tmp_path).documents
        if document.tags["rendering"] == "client"
    )
    server.pages["/app"] = ("text/html", fixture.path.read_bytes())
    url = server.url.replace("//", "//ann:hunter2@") + "/app?id=7&token=hunter2"

    plain = read_web(url)
    assert (plain.requires_render, plain.text) == (True, "")
    rendered = read_web(url, render=True)
    assert pdfgauge.cer(fixture.truth.text, rendered.text) == 0
    stored = json.loads(rendered.as_json())
    assert (stored["requires_render"], stored["warnings"]) == (False, [])
    assert stored["rendering"]["url"] == f"{server.url}/app?id=7"
    assert stored["rendering"]["waited_for"] == "an idle network, then steady text"
    assert len(stored["rendering"]["dom_sha256"]) == 64
    assert "hunter2" not in plain.as_json() + rendered.as_json()


def test_the_header_names_the_charset_also_inside_an_event_loop(server):
    server.pages["/"] = ("text/html; charset=windows-1256", "<p>مرحبا".encode("cp1256"))

    async def notebook():
        return read_web(server.url)

    assert asyncio.run(notebook()).text == "مرحبا\n"


def test_a_bad_response_is_named(server):
    server.pages["/a.pdf"] = ("application/pdf", b"%PDF-")
    server.pages["/large"] = ("text/html", b" " * 20_000_001)
    for path, cause in {"/gone": "status 404", "/a.pdf": "not a web page", "/large": "MB"}.items():
        with pytest.raises(InputError, match=f"{path}: .*{cause}"):
            read_web(server.url + path)


def test_a_reply_is_unpacked_no_further_than_the_limit(server):
    server.pages["/packed"] = ("text/html", gzip.compress(gzip.compress(b"<p>Small")))
    assert read_web(f"{server.url}/packed").text == "Small\n"
    server.pages["/packed"] = ("text/html", gzip.compress(gzip.compress(b" " * 200_000_000, 1)))
    server.pages["/moved"] = server.pages["/packed"]
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="over the limit of 20 MB"):
            read_web(f"{server.url}/moved")
        assert tracemalloc.get_traced_memory()[1] < 40_000_000
    finally:
        tracemalloc.stop()


class SocksProxy(socketserver.BaseRequestHandler):
    """It accepts any SOCKS 5 request, and answers in the site's place."""

    def handle(self):
        page = b"HTTP/1.0 200 OK\r\n\r\n<p>By proxy"
        for reply in (b"\5\0", b"\5\0\0\1" + bytes(6), page):
            self.request.recv(4096)
            self.request.sendall(reply)


def test_a_socks_proxy_is_used_and_a_bad_one_is_named(server, monkeypatch):
    for name in ("no_proxy", "NO_PROXY", "http_proxy", "HTTP_PROXY"):
        monkeypatch.delenv(name, raising=False)
    with socketserver.TCPServer(("127.0.0.1", 0), SocksProxy) as proxy:
        threading.Thread(target=proxy.handle_request, daemon=True).start()
        monkeypatch.setenv("all_proxy", f"socks5://127.0.0.1:{proxy.server_address[1]}")
        assert read_web(server.url).text == "By proxy\n"
    with socket.create_server(("127.0.0.1", 0)) as rude:
        threading.Thread(target=lambda: rude.accept()[0].close(), daemon=True).start()
        monkeypatch.setenv("all_proxy", f"socks5://127.0.0.1:{rude.getsockname()[1]}")
        with pytest.raises(InputError, match="could not be fetched"):
            read_web(server.url)
    monkeypatch.setenv("all_proxy", f"socks4://127.0.0.1:{server.server_port}")
    with pytest.raises(InputError, match=r"could not be fetched: .*proxy"):
        read_web(server.url)


def test_a_file_fetches_nothing(server):
    html = f'<p>Text<img src="{server.url}/a"><script src="{server.url}/b"></script>'
    assert (read_web(html.encode()).text, server.asked) == ("Text\n", [])


def test_a_rendered_file_gets_no_other_file(tmp_path):
    (script := tmp_path / "other.js").write_text("document.write('private')")
    (page := tmp_path / "page.html").write_text(
        f'<p>Public</p><script src="other.js"></script><script src="{script.as_uri()}"></script>'
        "<script>setTimeout(() => document.body.innerHTML += '<p id=late>Late', 900)</script>"
    )
    found = read_web(page, render=True, wait_for="#late")
    assert found.text == "Public\n\nLate\n"
    assert "other.js was not loaded" in found.warnings[0]


def processes_with(marker):
    found = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            if marker.encode() in path.read_bytes():
                found.append(path)
    return found


@pytest.mark.parametrize(
    ("path", "render"),
    [("/hanging", False), ("/dripping", False), ("/dripping", True), ("/endless", True)],
)
def test_a_page_that_never_finishes_times_out(server, path, render, tmp_path_factory, monkeypatch):
    # Chromium's profile goes there, so its command line tells it from any other.
    monkeypatch.setenv("TMPDIR", marker := str(tmp_path_factory.mktemp("t")))
    server.pages["/endless"] = ("text/html", b"<p>a<script>onload = () => { for (;;); }</script>")
    started, seconds = time.monotonic(), 3 if render else 0.5
    with pytest.raises(InputError, match=f"{path}: timed out: .* after {seconds} s"):
        read_web(server.url + path, render=render, timeout=seconds)
    assert time.monotonic() - started < seconds + 10
    assert eventually(lambda: not processes_with(marker), 5)
