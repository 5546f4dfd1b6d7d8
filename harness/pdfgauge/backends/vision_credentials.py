"""The key or login that is sent to a vision model's server, and keeping it out of all text."""

import base64
import os
from urllib.parse import parse_qsl, unquote, urlsplit

from pdfgauge.backends.vision_model import DEFAULT_KEY_ENV, VisionModel
from pdfgauge.errors import InputError
from pdfgauge.text.urls import without_secrets

_HIDDEN = "[hidden]"
_MAX_MESSAGE_CHARACTERS = 300
# A server may echo only a part of a key.
_MIN_SECRET_PART = 8
# Shorter keys, such as "ollama", are words that a page may hold.
_MIN_REAL_KEY = 16


class Credentials:
    """What proves the user to a server: a login in the URL, or else the key in the environment."""

    def __init__(self, model: VisionModel) -> None:
        url, key = urlsplit(model.url), _key_in(model.key_env)
        login = [unquote(part or "") for part in (url.username, url.password)]
        in_query = [value for name, value in parse_qsl(url.query) if _is_secret(name, value)]
        self._secrets = [key, *login, url.password or "", *in_query]
        # A local server ignores the header, but the client insists on one.
        self.authorization, names = "Bearer none", []
        if any(login):
            self._secrets.append(token := base64.b64encode(":".join(login).encode()).decode())
            self.authorization, names = f"Basic {token}", ["the login in BASE_URL"]
        elif key:
            self.authorization, names = f"Bearer {key}", [f"the key in {model.key_env}"]
        if in_query:
            names.append("the key in BASE_URL")
        # What is sent, in words that are safe to show. It is empty if nothing is.
        self.description = " and ".join(names)

    def hidden_in_page(self, text: str) -> str:
        """Return a page's text without any secret that is too long to be there by chance."""
        for secret in self._secrets:
            if len(secret) >= _MIN_REAL_KEY:
                text = text.replace(secret, _HIDDEN)
        return text

    def hidden_in_message(self, message: object) -> str:
        """Return the start of a message, without any word that holds a part of a secret."""
        parts = [
            secret[start : start + _MIN_SECRET_PART]
            for secret in filter(None, self._secrets)
            for start in range(max(len(secret) - _MIN_SECRET_PART, 0) + 1)
        ]
        words = without_secrets(str(message)).split()[:_MAX_MESSAGE_CHARACTERS]
        kept = (
            _HIDDEN if "***" in word or any(part in word for part in parts) else word
            for word in words
        )
        return " ".join(kept)[:_MAX_MESSAGE_CHARACTERS]


def _key_in(variable: str) -> str:
    key = os.environ.get(variable, "").strip()
    if not key and variable not in ("", DEFAULT_KEY_ENV):
        # It is not quoted, since someone may have written the key itself there.
        raise InputError("openai: key_env must name an environment variable that holds a key")
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{variable} holds characters that no key has")
    return key


def _is_secret(name: str, value: str) -> bool:
    return not without_secrets(f"?{name}=x") or len(value) >= _MIN_REAL_KEY
