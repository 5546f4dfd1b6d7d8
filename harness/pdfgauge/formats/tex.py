"""Simple TeX in a line of text: symbols, fonts, raised and lowered text, and fractions."""

import re
import unicodedata
from collections.abc import Callable
from html import escape

from pdfgauge.formats.spelling import Spelling

MAX_FORMULA_LENGTH = 300

_CONTENT = rf"((?:\\[^\n]|[^$\\\n]){{1,{MAX_FORMULA_LENGTH}}}?)"
# As in pandoc, a dollar sign before a digit ends no formula.
FORMULA = re.compile(rf"\$\$\n?{_CONTENT}\n?\$\$|\${_CONTENT}\$(?![0-9])|\\\({_CONTENT}\\\)")

_SURELY_TEX = re.compile(r"[\\^]|_[{0-9]")
# Without a command or a script, a formula has no word in it, and no space or operator at its end.
_PLAIN_FORMULA = re.compile(r"(?!.*(?:[A-Za-z]{3}| [a-z]{2} ))(?![\s,./])[ -~]*[A-Za-z0-9)\]'%]")
# Two words in a row are the text between two prices.
_PROSE = re.compile(r"(?<![\\\w])[^\W\d_]{2,} [^\W\d_]{2,}")
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\s+|.")


def _table(pairs: str) -> dict[str, str]:
    return {f"\\{pair[:-1]}": pair[-1] for pair in pairs.split()}


_OPERATORS = {sign: sign for sign in "+-=<>"} | _table(
    "times× cdot· div÷ pm± mp∓ le≤ leq≤ leqslant≤ ge≥ geq≥ geqslant≥ ne≠ neq≠ lt< gt> ll≪ gg≫ "
    "approx≈ sim∼ simeq≃ equiv≡ propto∝ in∈ notin∉ subset⊂ subseteq⊆ cup∪ cap∩ mid| "
    "to→ rightarrow→ leftarrow← leftrightarrow↔ Rightarrow⇒"
)
_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon phi chi psi omega"
)
_LETTERS = {
    name: unicodedata.lookup(f"GREEK SMALL LETTER {name.replace('lambda', 'lamda')}")
    for name in _GREEK.split()
}
_SYMBOLS = (
    {f"\\{form}{name}": letter for name, letter in _LETTERS.items() for form in ("", "var")}
    | {
        f"\\{form}{name.title()}": letter.upper()
        for name, letter in _LETTERS.items()
        for form in ("", "var")
    }
    | {f"\\{name}": name for name in ("sin", "cos", "tan", "log", "ln", "exp", "min", "max")}
    | {f"\\{sign}": sign for sign in "%$&#_{}"}
    | dict.fromkeys(("~", "\\ ", "\\,", "\\:", "\\;", "\\quad", "\\qquad"), " ")
    | dict.fromkeys(("\\!", "\\left", "\\right", "\\rm", "\\bf", "\\it", "\\displaystyle"), "")
    | _table(
        "ellℓ infty∞ circ∘ degree° prime′ ast* star⋆ dagger† ddagger‡ bullet• "
        "ldots… dots… cdots⋯ partial∂ nabla∇ sum∑ prod∏ int∫ sqrt√ forall∀ exists∃ S§ pounds£ "
        "uparrow↑ downarrow↓ checkmark✓ square□ langle⟨ rangle⟩"
    )
)
_MATH_FONTS = ("\\mathrm", "\\mathbf", "\\mathit", "\\mathsf", "\\mathtt", "\\boldsymbol")
_TEXT_FONTS = ("\\text", "\\textrm", "\\textbf", "\\textit", "\\mbox", "\\operatorname")
_RAISED_SIGNS = {"∘": "°", "°": "°", "′": "′"}


class _NotSimpleError(Exception):
    """The formula has an unknown command or unbalanced braces."""


def formula_html(
    found: re.Match[str], prints: Callable[[str], bool], spelling: Spelling | None = None
) -> str | None:
    """Return the HTML for a match of `FORMULA`, or None if it is text or is not simple.

    `prints` says whether the page shows a text with its brackets or dollar signs.
    """
    content = found[1] or found[2] or found[3]
    if _PROSE.search(content.partition("{")[0]):
        return None
    if not _SURELY_TEX.search(content):
        follows_amount = found.string[found.start() - 1 : found.start()].isdigit()
        is_printed = prints(f"({content})" if found[3] else found[0])
        bare = content if found[2] else content.strip()
        if follows_amount or is_printed or not _PLAIN_FORMULA.fullmatch(bare):
            return None
    return simple_html(content, spelling)


def simple_html(content: str, spelling: Spelling | None = None) -> str | None:
    """Return the HTML for what is surely TeX, or None if it is not simple."""
    return _Formula(content, spelling or Spelling()).html()


class _Formula:
    def __init__(self, content: str, spelling: Spelling) -> None:
        self._tokens = iter([*_TOKEN.findall(content), "}"])
        self._spelling = spelling

    def html(self) -> str | None:
        try:
            html = self._group(is_text=False)
        except _NotSimpleError:
            return None
        return None if next(self._tokens, "") else html

    def _group(self, *, is_text: bool) -> str:
        """Read up to the closing brace. Outside text, spaces count only at operators and commas."""
        html, follows_space = "", False
        for token in self._tokens:
            if token == "}":
                return html
            if token.isspace():
                html += " " if is_text or html.endswith(",") else ""
            elif token in _OPERATORS and html and not is_text:
                # TeX ignores the spaces round an operator, so the truth decides.
                sign = _OPERATORS[token]
                is_spaced = self._spelling.spaces_operator(html[-1], sign, default=follows_space)
                html += f" {escape(sign)} " if is_spaced else escape(sign)
            else:
                html += self._atom(token, is_text=is_text)
            follows_space = token.isspace()
        raise _NotSimpleError

    def _atom(self, token: str, *, is_text: bool) -> str:
        if token == "{":
            return self._group(is_text=is_text)
        if token in _MATH_FONTS or token in _TEXT_FONTS:
            return self._argument(is_text=token in _TEXT_FONTS)
        if token == "^":
            raised = self._argument()
            return _RAISED_SIGNS.get(raised, f"<sup>{raised}</sup>")
        if token == "_":
            return f"<sub>{self._argument()}</sub>"
        if token == "\\frac":
            return f"{self._argument()}/{self._argument()}"
        text = _SYMBOLS.get(token, _OPERATORS.get(token, token))
        if text.startswith("\\") or token in ("#", "&"):
            raise _NotSimpleError
        return escape(text)

    def _argument(self, *, is_text: bool = False) -> str:
        token = next((token for token in self._tokens if not token.isspace()), "}")
        if token in ("}", "^", "_"):
            raise _NotSimpleError
        return self._atom(token, is_text=is_text)
