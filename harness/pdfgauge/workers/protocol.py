"""Messages on a worker's pipes: a line of JSON, then the bytes that it announces."""

import json
from typing import IO, Any


def send(pipe: IO[bytes], header: dict[str, Any], payload: bytes = b"") -> None:
    pipe.write(json.dumps(header | {"size": len(payload)}).encode() + b"\n")
    pipe.write(payload)
    pipe.flush()


def receive(pipe: IO[bytes]) -> tuple[dict[str, Any], bytes]:
    line = pipe.readline()
    if not line.endswith(b"\n"):
        raise EOFError
    header = json.loads(line)
    payload = pipe.read(size := header.pop("size"))
    if len(payload) < size:
        raise EOFError
    return header, payload
