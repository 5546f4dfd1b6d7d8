import json
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

import pdfgauge
from pdfgauge.backends.specs import resolve
from pdfgauge.runs.store import load_run

MANUAL = (Path(__file__).parents[2] / "docs/backends.md").read_text()
KEY = "key-of-the-test"


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PDFGAUGE_CACHE_DIR", str(tmp_path / "cache"))


@pytest.fixture
def calls(own_corpus, monkeypatch):
    """The keys and documents that a stand-in for a hosted parser has received."""
    truth, received = (own_corpus("a") / "a.txt").read_text(), []

    class Parser(BaseHTTPRequestHandler):
        def do_POST(self):
            document = self.rfile.read(int(self.headers["Content-Length"]))
            received.append((self.headers["Authorization"], document))
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"pages": [{"markdown": truth}]}).encode())

    with HTTPServer(("127.0.0.1", 0), Parser) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("PARSER_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("PARSER_KEY", KEY)
        yield received
        server.shutdown()


def test_the_manuals_hosted_parser_is_paid_once(calls, pdfgauge_command, tmp_path):
    code = re.search(r'(?s)```python\n("""hosted\.py.*?)```', MANUAL)[1]
    options = re.search(r"-b hosted=.*", MANUAL)[0].split()
    assert len(code.splitlines()) <= 15
    for _ in range(2):
        (tmp_path / "hosted.py").write_text(code)
        done = pdfgauge_command("run", "mine", *options, "-o", "run")
        assert done.returncode == 0, done.err
    assert calls == [(f"Bearer {KEY}", (tmp_path / "mine/a.pdf").read_bytes())]
    run = load_run(tmp_path / "run")
    assert (run.record.cached, run.backends["hosted"].version) == (1, "1")
    assert run.scores["cer"].item() == 0
    assert run.scores["usd"].item() == pytest.approx(0.003 * run.record.documents[0].pages)
    assert not any(
        KEY.encode() in file.read_bytes() for file in tmp_path.rglob("*.*") if file.is_file()
    )


def test_a_command_is_cached_until_its_version_words_or_script_change(own_corpus, tmp_path):
    folder, script = own_corpus("a"), tmp_path / "my tool.sh"

    def cached(version, flag="", word="one"):
        script.write_text(f"echo {word}")
        spec = f"cmd:sh{version} '{script}' {flag} {{pdf}}"
        run = pdfgauge.run(folder, spec, output=tmp_path / "run")
        assert run.output("a", "cmd:sh") == f"{word}\n"
        return run.record.cached

    assert [cached(""), cached(""), cached("==1"), cached("==1")] == [0, 0, 0, 1]
    assert [cached("==2"), cached("==1", "-x"), cached("==1", word="two")] == [0, 0, 0]


@pytest.mark.parametrize("spec", ["cmd:cat== {pdf}", "py:json:load==a/b", "cmd:cat===1"])
def test_a_bad_version_is_refused(spec):
    with pytest.raises(pdfgauge.InputError, match="write a version"):
        resolve(spec)
