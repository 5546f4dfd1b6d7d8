"""Removing credentials from URLs before they are shown or stored."""

import re

# A user and password, and any parameter whose name suggests a secret.
_SECRETS = re.compile(
    r"(?<=://)[^/\s]*@|(?<=[?&#;])[^=&#\s]*(?:key|token|secret|pass|pwd|auth|sig|cred|sess|code|jwt)"
    r"[^=&#\s]*=[^&#\s]*&?",
    re.IGNORECASE,
)


def without_secrets(text: str) -> str:
    """Return a URL, or a message that quotes one, without its credentials."""
    return _SECRETS.sub("", text).rstrip("?&#")
