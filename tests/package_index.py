"""A package index on loopback, with releases of a library that is called pypdf."""

import threading
import zipfile
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO

YANKED = ' data-yanked=""'
READER = """
class PdfReader:
    def __init__(self, stream):
        self.pages = [self]
    def extract_text(self):
        return {text!r}
"""


def wheel(version, text):
    with zipfile.ZipFile(file := BytesIO(), "w") as archive:
        info = f"pypdf-{version}.dist-info"
        archive.writestr("pypdf.py", READER.format(text=text))
        archive.writestr(
            f"{info}/METADATA", f"Metadata-Version: 2.1\nName: pypdf\nVersion: {version}"
        )
        archive.writestr(
            f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any"
        )
        archive.writestr(f"{info}/RECORD", f"{info}/RECORD,,")
    return file.getvalue()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        index, name = self.server, self.path.rpartition("/")[2]
        files = {f"pypdf-{version}-py3-none-any.whl": version for version in index.texts}
        if name:
            body = wheel(files[name], index.texts[files[name]])
        else:
            body = "".join(
                f'<a href="{file}"{YANKED if version in index.yanked else ""}>{file}</a>'
                for file, version in files.items()
            ).encode()
        self.send_response(403 if index.refuses(name) else 200)
        self.send_header("Content-Type", "application/zip" if name else "text/html")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    do_HEAD = do_GET  # noqa: N815

    def log_message(self, *_):
        pass


@contextmanager
def serving(texts, yanked=()):
    """Serve a release for each version, whose reader returns that text."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as index:
        index.texts, index.yanked, index.refuses = texts, yanked, lambda name: False
        index.url = f"http://127.0.0.1:{index.server_port}/simple"
        threading.Thread(target=index.serve_forever, args=(0.01,)).start()
        try:
            yield index
        finally:
            index.shutdown()
