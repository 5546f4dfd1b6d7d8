"""The signs at the ends of a text that show what it is: bullets, numbers, labels and full stops."""

import regex

from pdfgauge.text.characters import PRIVATE_USE_CLASS

_CJK_NUMBER = "[一二三四五六七八九十百零〇]{1,4}"
_ORDINAL = r"(?:\d{1,3}|[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5}|[\p{Arabic}\p{Hebrew}а-я가나다라마바사])"
# The others may also be a cell's whole value, such as a tick.
_SURE_BULLETS = "•◦▪●■‣・➢►"
_CAPTION_WORD = (
    r"(?:(?i:fig(?:ure|ura)?|tab(?:le|elle|leau|la|ella|ela|el)?|abb(?:ildung)?|chart|exhibit"
    r"|listing|algorithm|scheme|plate|photo|map|gráfico|cuadro|рис(?:унок)?|таблица)\.?"
    r"|[図图圖表]|図表|그림|표|(?:ال)?(?:جدول|شكل)|شکل|איור|טבלה|तालिका|चित्र|ตารางที่|รูปที่)"
)
NOTE_LABEL = r"(?i:sources?|notes?|quelle|fuente|注|出典) ?[:：]"

BULLET = regex.compile(
    rf"[{_SURE_BULLETS}▫○□◆◇⁃･▶▸➣➤✓✔❖]|[-–−*∗·∙→⇒{PRIVATE_USE_CLASS}](?= )|o(?= \p{{Lu}})"
)
ENUMERATOR = regex.compile(
    rf"(?:\(?{_ORDINAL}\)|{_ORDINAL}\.)(?= )|[(（](?:{_ORDINAL}|{_CJK_NUMBER})[)）]"
    rf"|(?:\d{{1,3}}|{_CJK_NUMBER})[、．）](?!\d)|[①-⑳]|\d{{1,3}}[.)](?=\p{{Lo}})"
)
# A font's bullet may be mapped to any sign.
_SIGN = regex.compile(r"[\p{Sm}\p{So}§¨Ø](?= )")
# These two match a segment that stands apart from its text.
LONE_BULLET = regex.compile(rf"[{_SURE_BULLETS}\p{{Co}}]")
LONE_MARKER = regex.compile(
    r"[^\w\s]|o|\p{Co}|[(\[（]?(?:\d{1,3}|\p{L}|[ivxIVX]+)[.)\]）]|[.(\[](?:\d{1,3}|\p{L})\)?"
    r"|\d{1,2}(?:\.\d{1,2}){2,}\.?|\[[\w+]{1,12}\]"
)
# The groups run from the outermost kind of section to the innermost.
SECTION_NUMBER = regex.compile(
    rf"(?P<part>(?i:part|teil|partie|parte) (?:\d+|[IVX]+)\b|第 ?(?:\d+|{_CJK_NUMBER}) ?[部編编篇])"
    r"|(?P<chapter>(?i:chapter|appendix|annex|kapitel|anhang|chapitre|annexe|cap[ií]tulo|глава)"
    rf" (?:\d+|[IVX]+|[A-Z])\b|[第제] ?(?:\d+|{_CJK_NUMBER}) ?[章장]|(?:الفصل|الباب|פרק) "
    rf"|{_CJK_NUMBER}、|[IVX]{{1,4}}\. )"
    r"|(?P<decimal>(?:\d{1,2}|[A-Z](?=\.\d))(?:[.．]\d{1,2})*(?:[.)．]? |[.．、]?(?=\p{Lo})))"
    rf"|(?P<section>[第제] ?(?:\d+|{_CJK_NUMBER}) ?[節节条절조]|(?:المبحث|المادة) |§ ?\d+|[A-Z]\. "
    rf"|[(（]{_CJK_NUMBER}[)）])"
    rf"|(?P<clause>[(（]{_ORDINAL}[)）])"
)
# A label and a number, but not the start of a sentence such as "Table 2 shows".
CAPTION = regex.compile(
    _CAPTION_WORD
    + r" ?(?>\(?(?:[A-Z]{1,2}[.-]?)?\d+(?:[-–.]\d+)*[a-z]?\)?|[IVX]+\b|(?<=\p{Lu})(?=[.:] ))"
    r"(?:$| ?[.:：．|–—-]|\s[^\p{Ll}(のにはをで所])"
)
# A line that ends a table, or stands outside it though inside its border.
CAPTION_OR_NOTE = regex.compile(rf"{_CAPTION_WORD} ?\p{{L}}?[-.]?\d|{NOTE_LABEL}")
CONTENTS_ENTRY = regex.compile(r"(?r)(?:[.·…_] ?){4} ?(?:\d{1,4}|[ivxlc]{1,6})$")
_SENTENCE_END = regex.compile(r"[.!?:。．！？：؟۔।…][\p{Pe}\p{Pf}\"'“]*(?:\d{1,2}|[⁰¹²³⁴-⁹]+)?$")


def list_marker(text: str) -> str:
    """Return the bullet or the number that a text starts with, if more follows it."""
    found = BULLET.match(text) or ENUMERATOR.match(text) or _SIGN.match(text)
    return found[0] if found and found.end() < len(text) else ""


def ends_sentence(text: str) -> bool:
    return not text[-1:].isalpha() and bool(_SENTENCE_END.search(text[-6:]))
