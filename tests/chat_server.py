"""A stand-in on loopback for an OpenAI-compatible chat endpoint."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

USAGE = {"prompt_tokens": 1000, "completion_tokens": 100, "total_tokens": 1100}


def completion(text="The pool opens again.", finish_reason="stop", refusal=None, usage=USAGE):
    """Return the status, body and headers of a reply."""
    message = {"role": "assistant", "content": text, "refusal": refusal}
    body = {"choices": [{"index": 0, "finish_reason": finish_reason, "message": message}]}
    return 200, body | ({"usage": usage} if usage else {}), {}


def failure(status, message="no", code=None, headers=None):
    return status, {"error": {"message": message, "code": code}}, headers or {"retry-after-ms": "1"}


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        request |= {"path": self.path, "authorization": self.headers["authorization"]}
        with self.server.lock:
            self.server.requests.append(request)
            number = len(self.server.requests)
        status, body, headers = self.server.reply(number)
        content = json.dumps(body).encode()
        headers = {"content-type": "application/json", "content-length": len(content), **headers}
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 256

    def handle_error(self, *_):
        """Say nothing of a client that was killed."""


@contextmanager
def chat_server():
    """Yield a server, whose `reply` is called with the number of each of its `requests`."""
    with _Server(("127.0.0.1", 0), _Handler) as server:
        server.lock, server.requests, server.ended = threading.Lock(), [], threading.Event()
        server.reply = lambda number: completion()
        server.host = f"127.0.0.1:{server.server_port}"
        server.spec = f"openai:reader@http://{server.host}/v1"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.ended.set()
            server.shutdown()
