"""Footnotes and endnotes, and the marks that Word numbers them with."""

from collections import Counter

from pdfgauge.formats.docx.elements import attribute, child, children, integer, is_set
from pdfgauge.formats.docx.number_formats import format_number
from pdfgauge.formats.docx.numbering import number_format
from pdfgauge.formats.safe_xml import Element

# Where numbers start again on each page, none is expected to be higher.
_MAX_NOTES_ON_PAGE = 20


class Notes:
    """The notes of one kind, which is "footnote" or "endnote"."""

    def __init__(self, kind: str, root: Element | None, settings: Element | None) -> None:
        self._kind = kind
        self._unread = {attribute(note, "id"): note for note in children(root, kind)}
        self._defaults = child(settings, f"{kind}Pr")
        self._counts: Counter[Element | None] = Counter()

    def take(self, reference: Element) -> Element | None:
        """Return the note that is referred to, unless it was taken before."""
        return self._unread.pop(attribute(reference, "id"), None)

    def next_mark(self, reference: Element, section: Element | None) -> list[str]:
        """Count the note, and return each mark that it may be printed with."""
        if is_set(reference, "customMarkFollows"):
            return []
        own = child(section, f"{self._kind}Pr")
        usual = "decimal" if self._kind == "footnote" else "lowerRoman"
        name = number_format(own) or number_format(self._defaults) or usual
        start = integer(child(own, "numStart"), integer(child(self._defaults, "numStart"), 1))
        restart = attribute(child(own, "numRestart"))
        before = self._counts[section] if restart == "eachSect" else self._counts.total()
        self._counts[section] += 1
        if restart != "eachPage":
            return [format_number(start + before, name)]
        # A note can be the nth on its page for at most one in n notes.
        places = (place for place in range(1, _MAX_NOTES_ON_PAGE) if (before + 1) % place == 0)
        return [format_number(start + place - 1, name) for place in places]
