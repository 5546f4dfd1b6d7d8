"""Requests to a vision model through the official client. No secret gets out of this file."""

import base64
import re
import threading
import time
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import httpx2
import openai
from openai.types import CompletionUsage

from pdfgauge.backends.extraction import Extraction
from pdfgauge.backends.vision_answers import Answer
from pdfgauge.backends.vision_credentials import Credentials
from pdfgauge.backends.vision_model import VisionModel
from pdfgauge.errors import InputError
from pdfgauge.progress import log

_RETRIES = 3
_CONNECT_SECONDS = 10
_MAX_RATE_LIMIT_SECONDS = 600
_RATE_LIMIT_PAUSE_SECONDS = 5
# These mean no credit, no permission, a wrong URL or model, or a proxy that wants a login.
_STATUSES_FOR_ALL_PAGES = (402, 403, 404, 405, 407)
_API_KEY = re.compile(r"api[ _-]?key", re.IGNORECASE)


class _NotSentError(openai.OpenAIError):
    """The run is stopping. The client does not retry an error of its own kind."""


class _NoReplyError(openai.OpenAIError):
    """A time-out that must not be retried, since the server may still charge for the page."""


class _HttpClient(httpx2.Client):
    """The official client's connection, through which each of its retries passes too."""

    def __init__(self, model: VisionModel, stopping: threading.Event) -> None:
        limits = httpx2.Limits(max_connections=model.parallel)
        # A transport of our own ignores HTTP_PROXY, which would take local pages off the machine.
        transport = httpx2.HTTPTransport(limits=limits) if model.is_local else None
        # A redirect would send pages to a host that was not announced.
        super().__init__(follow_redirects=False, limits=limits, transport=transport)
        self._host, self._stopping, self._was_limited = model.host, stopping, False

    def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        if self._stopping.is_set():
            raise _NotSentError
        try:
            response = super().send(request, **options)
        except httpx2.ReadTimeout:
            raise _NoReplyError from None
        if response.status_code == 429 and not self._was_limited:
            self._was_limited = True
            log.warning(f"{self._host} limits the rate of requests, so the run may pause")
        return response


class VisionClient:
    """Any thread may use it. Once `stopping` is set, it sends nothing more."""

    def __init__(
        self,
        model: VisionModel,
        credentials: Credentials,
        seconds: float,
        stopping: threading.Event,
        *,
        has_answered: bool,
    ) -> None:
        self._model, self._credentials = model, credentials
        self._seconds, self._stopping = seconds, stopping
        # Until the model has answered a page, a rejection suggests that it will reject them all.
        self._has_answered = has_answered
        url = urlsplit(model.url)
        self._client = openai.OpenAI(
            # Our header replaces this key, and any that the client finds in the environment.
            api_key="none",
            default_headers={"Authorization": credentials.authorization},
            base_url=f"{url.scheme}://{model.host}{url.path}",
            default_query=dict(parse_qsl(url.query)),
            timeout=httpx2.Timeout(seconds, connect=_CONNECT_SECONDS),
            max_retries=_RETRIES,
            http_client=_HttpClient(model, stopping),
        )

    def read(self, jpeg: bytes) -> Answer | Extraction:
        """Return the answer for a page or its failure, or raise if no page can be read."""
        try:
            return self._request_within_rate_limit(jpeg)
        except _NotSentError:
            return Extraction("error", message="not sent")
        except _NoReplyError:
            return Extraction("timeout", message=f"no reply in {self._seconds:g} s")
        except openai.APIStatusError as error:
            problem, concerns_all = self._described(error), self._concerns_all_pages(error)
        except openai.APIConnectionError as error:
            cause = self._credentials.hidden_in_message(error.__cause__ or error)
            problem, concerns_all = f"the connection failed: {cause}", True
        except (ValueError, LookupError, AttributeError, TypeError):
            # The client does not validate a reply, so any part may be missing or of another type.
            problem, concerns_all = "the reply is no chat completion", not self._has_answered
            if concerns_all:
                problem += "; check BASE_URL, which often ends in /v1"
        if not concerns_all:
            return Extraction("error", message=problem)
        # Raised out here, it does not carry the server's own words as its context.
        raise InputError(f"{self._model.host}: {problem}")

    def close(self) -> None:
        self._client.close()

    def _request_within_rate_limit(self, jpeg: bytes) -> Answer:
        deadline = time.monotonic() + _MAX_RATE_LIMIT_SECONDS
        while True:
            try:
                return self._request(jpeg)
            except openai.RateLimitError as error:
                # The client gives up after its retries, or at a Retry-After over two minutes.
                pause = _retry_after(error.response)
                if error.code == "insufficient_quota" or time.monotonic() + pause > deadline:
                    raise
                self._stopping.wait(pause)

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
        choice = completion.choices[0]
        if not isinstance(text := choice.message.content or "", str):
            raise TypeError
        self._has_answered = True
        return Answer(
            self._credentials.hidden_in_page(text),
            choice.finish_reason,
            bool(choice.message.refusal),
            *_token_counts(completion.usage),
            # Of the last try alone, so that waiting out a rate limit is not the model's time.
            seconds=raw.elapsed.total_seconds(),
            received=time.time(),
        )

    def _concerns_all_pages(self, error: openai.APIStatusError) -> bool:
        status = error.status_code
        if status < 400 or status in (429, *_STATUSES_FOR_ALL_PAGES) or _is_about_key(error):
            return True
        # Some servers answer an unknown model, or one that takes no images, with 400.
        said = str(error.body)
        names_model = "model" in said.lower() or self._model.model in said
        return status < 500 and names_model and not self._has_answered

    def _described(self, error: openai.APIStatusError) -> str:
        status, body = error.status_code, error.body
        if _is_about_key(error):
            # The server's message tends to quote the two ends of the key.
            if sent := self._credentials.description:
                return f"HTTP {status}: {sent} was not accepted"
            return f"HTTP {status}: it wants a key; set {self._model.key_env or 'key_env'}"
        if status < 400:
            return f"HTTP {status}: a redirect is not followed; give the final address as BASE_URL"
        if isinstance(body, dict):
            # Servers built on FastAPI call it `detail`.
            body = body.get("message") or body.get("detail") or body
        said = self._credentials.hidden_in_message(body or error.response.reason_phrase)
        advice = "; check the model's name and BASE_URL" if status == 404 else ""
        return f"HTTP {status}: {said}{advice}"


def _is_about_key(error: openai.APIStatusError) -> bool:
    # Gemini, for one, answers a wrong key with 400. The error's own message would not do here,
    # since the client fills it only from a body in OpenAI's form.
    return error.status_code == 401 or (
        error.status_code == 400 and bool(_API_KEY.search(str(error.body)))
    )


def _token_counts(usage: CompletionUsage | None) -> tuple[int | None, int | None]:
    """Return the input and the output tokens that a reply counts."""
    if not usage:
        return None, None
    sent, written, total = (
        tokens if isinstance(tokens, int) and tokens >= 0 else None
        for tokens in (usage.prompt_tokens, usage.completion_tokens, usage.total_tokens)
    )
    if sent is None or total is None:
        return sent, written
    # Reasoning is charged as output, but some servers count it only in the total.
    return sent, max(written or 0, total - sent)


def _retry_after(response: httpx2.Response) -> float:
    given = response.headers.get("retry-after", "")
    seconds = float(given) if re.fullmatch(r"\d+(\.\d+)?", given) else 0
    return seconds or _RATE_LIMIT_PAUSE_SECONDS
