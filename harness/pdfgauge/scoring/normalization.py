"""The normalizations that turn a raw text into the marked text that is compared."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from pdfgauge.corpus.truth import Truth
from pdfgauge.scoring.leaders import blank_leaders
from pdfgauge.scoring.line_breaks import OPTIONAL_HYPHEN, LoneLines, mark_breaks
from pdfgauge.scoring.optional_parts import drop_optional
from pdfgauge.scoring.repeated_heads import repeated_heads
from pdfgauge.scoring.settings import Profile
from pdfgauge.text.characters import BIDI_MARKS, QUARTER_EM_SPACE, SOFT_HYPHEN, TATWEEL
from pdfgauge.text.cleanup import repair_characters
from pdfgauge.text.fast_replacement import Replacer
from pdfgauge.text.folding import drop_ornaments, fold_compatible, straighten_quotes

# A truth and an output.
TextPair = tuple[str, str]

_drop_tatweel_and_bidi_marks = Replacer(dict.fromkeys(TATWEEL + BIDI_MARKS, ""))


@dataclass(frozen=True)
class Normalization:
    """Two transforms of a text: one before its line breaks are marked, and one after."""

    before_layout: Callable[[str], str]
    after_layout: Callable[[str], str] = str
    forgives_layout: bool = True

    def lines(self, text: str, truth: str = "") -> str:
        """Normalize a text, keeping its lines. For an output, `truth` is its normalized truth."""
        text = self.before_layout(text)
        return blank_leaders(text, truth) if self.forgives_layout else text

    def unmarked(self, truth: Truth, output: str) -> TextPair:
        """Normalize both texts, keeping their lines, and drop the output's optional parts."""
        truth_text = self.lines(truth.text)
        output = self.lines(output, truth_text)
        if self.forgives_layout:
            output = drop_optional(truth.optional, truth_text, output, self.lines)
            heads = repeated_heads(truth_text, output)
            output = drop_optional(heads, truth_text, output, str, keep_first=True)
        return truth_text, output

    def mark(self, truth: str, output: str, lone_lines: LoneLines = LoneLines.SPACED) -> TextPair:
        return self.mark_truth(truth), self._mark(output, lone_lines)

    def mark_truth(self, truth: str) -> str:
        # Like a line break beside CJK text, such a gap reads as a space or as nothing.
        marked = self._mark(truth.replace(QUARTER_EM_SPACE, "\n"), LoneLines.LAYOUT)
        # A soft hyphen that was copied into a truth is not on the page, unless a line breaks there.
        return marked.replace(SOFT_HYPHEN, OPTIONAL_HYPHEN) if self.forgives_layout else marked

    def _mark(self, text: str, lone_lines: LoneLines) -> str:
        if not self.forgives_layout:
            return " ".join(text.split())
        return self.after_layout(mark_breaks(text, lone_lines))


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _cleaned(text: str) -> str:
    return _composed(straighten_quotes(drop_ornaments(repair_characters(text))))


def _simple_recipe(text: str) -> str:
    return _drop_tatweel_and_bidi_marks(unicodedata.normalize("NFKC", text))


NORMALIZED = {
    Profile.DEFAULT: Normalization(_cleaned, fold_compatible),
    Profile.SIMPLE: Normalization(_simple_recipe, forgives_layout=False),
}
STRICT = {
    Profile.DEFAULT: Normalization(_composed),
    Profile.SIMPLE: Normalization(_composed, forgives_layout=False),
}
