"""A vision model behind an OpenAI-compatible endpoint, as its spec describes it."""

import hashlib
import math
import re
import shlex
from dataclasses import dataclass, field
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from pdfgauge.backends.backend import Options
from pdfgauge.errors import InputError
from pdfgauge.files import encode, read_text
from pdfgauge.text.urls import without_secrets

DEFAULT_PROMPT = (
    "Transcribe all the text on this page as Markdown, in reading order and in its own language. "
    "Mark headings with #, and write tables as Markdown tables, or as HTML if cells are merged. "
    "Do not translate, correct, summarize or describe anything. Reply with the transcription "
    "alone, and with nothing if the page has no text."
)
DEFAULT_KEY_ENV = "OPENAI_API_KEY"
_DEFAULT_DPI = 150
_DEFAULT_PARALLEL = 16
_DEFAULT_TOKEN_LIMIT = 4096

# A model's name may itself hold an @.
_TARGET = re.compile(r"(\S+?)@(https?://\S+)(.*)", re.DOTALL | re.IGNORECASE)
_FORM = "write openai:MODEL@BASE_URL, as in openai:my-model@http://localhost:8000/v1"
_RANGES = {
    "dpi": (30, 600),
    "max_tokens": (1, 1_000_000),
    "max_completion_tokens": (1, 1_000_000),
    "temperature": (0, 2),
    "parallel": (1, 256),
}
_SETTINGS = (*_RANGES, "prompt", "prompt_file", "key_env")


@dataclass(frozen=True)
class VisionModel:
    model: str
    url: str = field(repr=False)
    prompt: str
    dpi: int
    # The request's own parameters: the token limit, and any temperature.
    parameters: dict[str, float]
    parallel: int
    # The name of the variable that holds the key. It is empty if no key is to be sent.
    key_env: str

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc.rpartition("@")[2]

    @property
    def is_local(self) -> bool:
        """True if the server is on this machine."""
        name = urlsplit(self.url).hostname or ""
        try:
            return ip_address(name).is_loopback
        except ValueError:
            return name == "localhost"

    @property
    def is_exposed(self) -> bool:
        """True if requests cross a network without encryption."""
        return urlsplit(self.url).scheme == "http" and not self.is_local

    @property
    def token_limit(self) -> int:
        return int(self.parameters.get("max_tokens") or self.parameters["max_completion_tokens"])

    @property
    def identity(self) -> tuple[object, ...]:
        """All that an answer depends on. A new key or a new pdfgauge must not mean paying again."""
        url = without_secrets(self.url).rstrip("/")
        return url, self.model, self.prompt, self.dpi, sorted(self.parameters.items())

    @property
    def options(self) -> Options:
        """The settings that are shown beside its scores. A prompt is shown as its hash."""
        digest = hashlib.sha256(encode(self.prompt)).hexdigest()[:8]
        prompt = "default" if self.prompt == DEFAULT_PROMPT else digest
        return {"dpi": self.dpi, **self.parameters, "prompt": prompt}


def parse_vision_model(spec: str) -> VisionModel:
    """Parse what follows `openai:`. No message quotes it, since it may hold credentials."""
    if not (parts := _TARGET.fullmatch(spec)) or "://" in parts[1]:
        raise InputError(f"openai: {_FORM}")
    model, url, rest = parts.groups()
    if not _is_base_url(url):
        raise InputError(f"openai: BASE_URL is not valid; {_FORM}")
    given = _settings(rest)
    numbers = {name: _number(name, given[name]) for name in _RANGES if name in given}
    dpi = int(numbers.pop("dpi", _DEFAULT_DPI))
    parallel = int(numbers.pop("parallel", _DEFAULT_PARALLEL))
    if not numbers.keys() & {"max_tokens", "max_completion_tokens"}:
        # OpenAI's newer models reject the old name, which other servers are surer to know.
        is_openai = urlsplit(url).hostname == "api.openai.com"
        numbers["max_completion_tokens" if is_openai else "max_tokens"] = _DEFAULT_TOKEN_LIMIT
    if "prompt_file" in given:
        given["prompt"] = read_text(Path(given["prompt_file"]).expanduser(), option="a BOM")
    if not (prompt := given.get("prompt", DEFAULT_PROMPT).replace("\r\n", "\n").strip()):
        raise InputError("openai: the prompt is empty")
    key_env = given.get("key_env", DEFAULT_KEY_ENV)
    return VisionModel(model, url, prompt, dpi, numbers, parallel, key_env)


def _is_base_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
        # An unescaped / or # in a password would turn its start into the host.
        is_split_right = "@" not in parts.path + parts.query and not parts.fragment
        return bool(parts.hostname) and parts.port != 0 and is_split_right and url.isprintable()
    except ValueError:
        return False


def _settings(text: str) -> dict[str, str]:
    try:
        pairs = [word.partition("=") for word in shlex.split(text)]
    except ValueError as error:
        raise InputError(f"openai: cannot split the settings into words: {error}") from None
    if not all(name in _SETTINGS and sign for name, sign, _ in pairs):
        raise InputError(f"openai: after the URL, write NAME=VALUE with {', '.join(_SETTINGS)}")
    given = {name: value for name, _, value in pairs}
    for first, second in (("prompt", "prompt_file"), ("max_tokens", "max_completion_tokens")):
        if first in given and second in given:
            raise InputError(f"openai: give {first} or {second}, not both")
    return given


def _number(name: str, text: str) -> float:
    (lowest, highest), is_whole = _RANGES[name], name != "temperature"
    try:
        number = int(text) if is_whole else float(text)
    except ValueError:
        number = math.nan
    if not lowest <= number <= highest:
        kind = "whole number" if is_whole else "number"
        raise InputError(f"openai: {name} must be a {kind} from {lowest} to {highest:,}")
    return number
