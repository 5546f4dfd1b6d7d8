"""Fields, such as PAGE and TOC: an instruction, and the result that Word last computed for it."""

import re
from dataclasses import dataclass

from pdfgauge.formats.safe_xml import Element
from pdfgauge.text.characters import ANY_NUMBER, ANY_WORD, ANY_YEAR

LISTINGS = ("TOC", "INDEX", "TOA")
NUMBERS = ("PAGE", "NUMPAGES", "SECTIONPAGES", "PAGEREF", "LISTNUM", "AUTONUM", "AUTONUMLGL")
DATES = ("DATE", "TIME", "PRINTDATE", "SAVEDATE")

_ARGUMENT = re.compile(r'"([^"]*)"|(\S+)')
_DATE_PICTURE = re.compile(r'\\@\s*(?:"([^"]*)"|(\S+))')
_PICTURE_ITEM = re.compile(
    r"'[^']*'|(?P<word>M{3,}|[dD]{3,}|(?i:am/pm)|g+|[EOA]+)|(?P<year>[yY]{4})"
    r"|(?P<number>[dDMyYhHmsSe]+)"
)
_DATE_ITEM = re.compile(r"(?P<word>[^\W\d年月日년월일]+)|(?P<year>\d{4})|(?P<number>\d+)")
_PLACEHOLDERS = {"word": ANY_WORD, "year": ANY_YEAR, "number": ANY_NUMBER}
_FORMAT_SWITCH = re.compile(r"\\\*\s*(roman|alphabetic|arabicdash)", re.IGNORECASE)
_RUBY = re.compile(r"\\o(?:\\a\w)?\(\\s\\up ?\d+\(([^()]*)\)[,;]([^()]*)\)")


@dataclass
class Field:
    # The `fldChar` or `fldSimple` that starts it.
    start: Element
    instruction: str = ""
    has_result: bool = False
    # It is kept only where something else is printed in its place.
    result: str = ""
    # The first word of the instruction in capitals, once that is complete.
    name: str = ""

    def end_instruction(self) -> None:
        self.has_result = True
        self.name = "".join(self.arguments[:1]).partition("\\")[0].upper()

    @property
    def arguments(self) -> list[str]:
        return [quoted or bare for quoted, bare in _ARGUMENT.findall(self.instruction)]

    @property
    def number_format(self) -> str:
        """The format that a switch such as `\\* roman` asks for, if there is one."""
        if not (switch := _FORMAT_SWITCH.search(self.instruction)):
            return ""
        case = "upper" if switch[1][0].isupper() else "lower"
        names = {"roman": f"{case}Roman", "alphabetic": f"{case}Letter"}
        return names.get(switch[1].lower(), "numberInDash")

    @property
    def date_shape(self) -> str:
        """A date's text with placeholders, since the day of printing is unknown."""
        if picture := _DATE_PICTURE.search(self.instruction):
            shape = _PICTURE_ITEM.sub(_placeholder, picture[1] or picture[2] or "")
        else:
            shape = _DATE_ITEM.sub(_placeholder, self.result or "1/1/2000")
        # Without a number, its placeholders would match any words.
        return shape if ANY_NUMBER in shape or ANY_YEAR in shape else self.result

    @property
    def ruby(self) -> tuple[str, str]:
        """The reading and the text under it, which older files set with an EQ field."""
        found = _RUBY.search(self.instruction)
        return (found[1], found[2]) if found else ("", "")


def _placeholder(item: re.Match[str]) -> str:
    """Return what stands for an item of a date. Quoted text stands for itself."""
    return _PLACEHOLDERS.get(item.lastgroup or "") or item[0].strip("'")
