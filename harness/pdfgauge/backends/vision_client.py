"""Requests to a vision model through the official client. No secret gets out of this file."""

import base64
import os
import re
import threading
import time
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

import httpx2
import openai

from pdfgauge.backends.extraction import Extraction
from pdfgauge.backends.vision_answers import Answer
from pdfgauge.backends.vision_model import VisionModel
from pdfgauge.errors import InputError
from pdfgauge.text.urls import without_secrets

_RETRIES = 3
_CONNECT_SECONDS = 10
_MAX_RATE_LIMIT_SECONDS, _RATE_LIMIT_PAUSE_SECONDS = 600, 5
_MAX_MESSAGE_CHARACTERS = 300
# A server may echo only a part of a key.
_MIN_SECRET_PART = 8
# Shorter keys, such as "ollama", are words that a page may hold.
_MIN_REAL_KEY = 16


class _NoRetryError(openai.OpenAIError):
    """The client retries a transport's errors, but lets its own kind through."""


class _HttpClient(httpx2.Client):
    def __init__(self, stopping: threading.Event, connections: int) -> None:
        # A redirect would send pages to a host that was not announced.
        super().__init__(follow_redirects=False, limits=httpx2.Limits(max_connections=connections))
        self._stopping = stopping

    def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        if self._stopping.is_set():
            raise _NoRetryError
        try:
            return super().send(request, **options)
        except httpx2.ReadTimeout:
            # The server may still finish the page, and charge for it.
            raise _NoRetryError from None


class VisionClient:
    """Any thread may use it. Once `stopping` is set, it sends nothing more."""

    def __init__(self, model: VisionModel, seconds: float, stopping: threading.Event) -> None:
        self._model, self._seconds, self._stopping = model, seconds, stopping
        # Until then, a request that is rejected suggests that all of them will be.
        self.has_answered = False
        self._key = os.environ.get(model.key_env, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise InputError(f"{self._key_name} holds characters that no key has")
        url = urlsplit(model.url)
        query, headers = dict(parse_qsl(url.query)), {}
        login = [unquote(part or "") for part in (url.username, url.password)]
        hidden = [value for name, value in query.items() if _is_secret(name, value)]
        self._secrets = [self._key, *login, url.password or "", *hidden]
        if any(login):
            self._secrets.append(token := base64.b64encode(":".join(login).encode()).decode())
            headers["Authorization"] = f"Basic {token}"
        self._client = openai.OpenAI(
            # The client insists on a key, which a local server ignores.
            api_key=self._key or "none",
            base_url=f"{url.scheme}://{model.host}{url.path}",
            default_query=query,
            default_headers=headers,
            timeout=httpx2.Timeout(seconds, connect=_CONNECT_SECONDS),
            max_retries=_RETRIES,
            http_client=_HttpClient(stopping, model.parallel),
        )

    def read(self, jpeg: bytes) -> Answer | Extraction:
        """Return the answer for a page or its failure, or raise if no page can be read."""
        deadline = time.monotonic() + _MAX_RATE_LIMIT_SECONDS
        while True:
            try:
                return self._request(jpeg)
            except _NoRetryError:
                return Extraction("timeout", message=f"no reply in {self._seconds:g} s")
            except openai.RateLimitError as error:
                # The client gives up after a few seconds, or at a Retry-After over two minutes.
                pause = _retry_after(error.response)
                if error.code == "insufficient_quota" or time.monotonic() + pause > deadline:
                    problem = self._described(error)
                    break
                self._stopping.wait(pause)
            except openai.APIStatusError as error:
                problem = self._described(error)
                if not self._concerns_all_pages(error):
                    return Extraction("error", message=problem)
                break
            except openai.APIConnectionError as error:
                problem = f"the connection failed: {self._quoted(error.__cause__ or error)}"
                break
            except (ValueError, LookupError, AttributeError, TypeError):
                problem = "the reply is no chat completion"
                if self.has_answered:
                    return Extraction("error", message=problem)
                problem += "; check BASE_URL, which often ends in /v1"
                break
        # Out here it has no context, which would hold the server's own words.
        raise InputError(f"{self._model.host}: {problem}")

    def close(self) -> None:
        self._client.close()

    def _request(self, jpeg: bytes) -> Answer:
        image = f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
        raw = self._client.chat.completions.with_raw_response.create(
            model=self._model.model,
            messages=[
                {
                    "role": "user",
                    "content": [
                        {"type": "image_url", "image_url": {"url": image}},
                        {"type": "text", "text": self._model.prompt},
                    ],
                }
            ],
            extra_body=self._model.parameters,
        )
        completion = raw.parse()
        choice, usage = completion.choices[0], completion.usage
        text = choice.message.content or ""
        if not isinstance(text, str):
            raise TypeError
        for secret in self._secrets:
            text = text.replace(secret, "[hidden]") if len(secret) >= _MIN_REAL_KEY else text
        self.has_answered = True
        return Answer(
            text,
            choice.finish_reason,
            bool(choice.message.refusal),
            _count(usage and usage.prompt_tokens),
            _count(usage and usage.completion_tokens),
            # Of the last try alone, so that waiting out a rate limit is not the model's time.
            raw.elapsed.total_seconds(),
            time.time(),
        )

    def _concerns_all_pages(self, error: openai.APIStatusError) -> bool:
        status = error.status_code
        # Some servers answer an unknown model, or one that takes no images, with 400.
        is_about_model = status < 500 and not self.has_answered and "model" in error.message.lower()
        return status < 400 or status in (401, 402, 403, 404, 405, 407) or is_about_model

    def _described(self, error: openai.APIStatusError) -> str:
        status, body = error.status_code, error.body
        if status == 401:
            # Its message tends to quote the two ends of the key.
            state = "was not accepted" if self._key else "is not set"
            return f"HTTP 401: the key in {self._key_name} {state}"
        if status < 400:
            return f"HTTP {status}: a redirect is not followed; give the final address as BASE_URL"
        said = self._quoted(body.get("message", body) if isinstance(body, dict) else body or "")
        advice = "; check the model's name and BASE_URL" if status == 404 else ""
        return f"HTTP {status}: {said or error.response.reason_phrase}{advice}"

    @property
    def _key_name(self) -> str:
        # Someone may have written the key itself there.
        name = self._model.key_env
        return name if name in (*os.environ, "OPENAI_API_KEY") else "the variable of key_env"

    def _quoted(self, said: object) -> str:
        """Return the start of a message, without any word that holds a part of a secret."""
        parts = [
            secret[start : start + _MIN_SECRET_PART]
            for secret in filter(None, self._secrets)
            for start in range(max(len(secret) - _MIN_SECRET_PART, 0) + 1)
        ]
        words = without_secrets(str(said)).split()[:_MAX_MESSAGE_CHARACTERS]
        kept = (
            "[hidden]" if "***" in word or any(part in word for part in parts) else word
            for word in words
        )
        return " ".join(kept)[:_MAX_MESSAGE_CHARACTERS]


def _is_secret(name: str, value: str) -> bool:
    return not without_secrets(f"?{name}=x") or len(value) >= _MIN_REAL_KEY


def _count(tokens: object) -> int | None:
    return tokens if isinstance(tokens, int) and tokens >= 0 else None


def _retry_after(response: httpx2.Response) -> float:
    given = response.headers.get("retry-after", "")
    return (re.fullmatch(r"\d+(\.\d+)?", given) and float(given)) or _RATE_LIMIT_PAUSE_SECONDS
