"""How a truth spells what markup leaves open, such as the sign of a bullet."""

import re
from functools import cached_property

# The markers of list items, since markup does not say which sign is printed.
BULLET, EMPTY_BOX, TICKED_BOX = "•", "☐", "☑"

_SIGNS = {
    BULLET: re.compile(r"^[ \t]*([-*•◦▪●■–・])[ \t]", re.MULTILINE),
    EMPTY_BOX: re.compile(r"([☐□❏❑]|\[ \])"),
    TICKED_BOX: re.compile(r"([☑☒✅✓✔]|\[[xX]\])"),
}
_SMALL_FORMS = {
    "sup": dict(zip("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻", strict=True)),
    "sub": dict(zip("0123456789+-−", "₀₁₂₃₄₅₆₇₈₉₊₋₋", strict=True)),
}
_SMALL_RUN = re.compile("[⁰¹²³⁴-⁹⁺⁻]+|[₀-₉₊₋]+")
_LABEL = re.compile(r"(?<![\w.-])([\w.-]++) ?:")
_BEFORE_SIGN = re.compile(r"(?=(\S ?[^\w\s]))")
_ENCLOSED = (r"<[^<>\s]+>", r"\([^()\n]+\)", r"\$[^$\n]+\$")


class Spelling:
    """The spelling of the truth that an output is read for. `truth` is None for a truth itself."""

    def __init__(self, truth: str | None = None) -> None:
        self._truth = truth

    def small(self, tag: str, text: str) -> str:
        """Return the text of a `sup` or `sub` in small characters, unless the truth has none."""
        forms = _SMALL_FORMS[tag]
        if not set(text) <= forms.keys():
            return text
        small = "".join(map(forms.__getitem__, text))
        return small if self._truth is None or small in self._small_runs else text

    def marker(self, marker: str) -> str:
        """Return a list item's number as it is, or the truth's sign for a bullet or box, if any."""
        return self._signs.get(marker, marker)

    def prints(self, enclosed: str) -> bool:
        """Return whether the truth has this text with its brackets or dollar signs."""
        return enclosed in self._enclosed

    def may_print_label(self, word: str) -> bool:
        """Return False only if the truth is known, and lacks this word before a colon."""
        return not self._truth or word in self._labels

    def spaces_operator(self, before: str, operator: str, *, default: bool) -> bool:
        """Return whether the truth has a space between this character and this operator."""
        spaced, tight = (f"{before}{space}{operator}" in self._operators for space in (" ", ""))
        return default if spaced == tight else spaced

    @cached_property
    def _labels(self) -> set[str]:
        return set(_LABEL.findall(self._truth or ""))

    @cached_property
    def _operators(self) -> set[str]:
        return set(_BEFORE_SIGN.findall(self._truth or ""))

    @cached_property
    def _small_runs(self) -> str:
        return " ".join(set(_SMALL_RUN.findall(self._truth or "")))

    @cached_property
    def _signs(self) -> dict[str, str]:
        return {
            marker: found[1] if (found := pattern.search(self._truth or "")) else ""
            for marker, pattern in _SIGNS.items()
        }

    @cached_property
    def _enclosed(self) -> set[str]:
        return {text for pattern in _ENCLOSED for text in re.findall(pattern, self._truth or "")}
