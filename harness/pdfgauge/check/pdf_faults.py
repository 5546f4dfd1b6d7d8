"""Whether the PDF itself is at fault."""

from collections import Counter
from collections.abc import Iterator

import regex

from pdfgauge.check.evidence import Evidence
from pdfgauge.check.ocr_reference import SURE_PAGE, OcrReference
from pdfgauge.check.verdicts import Remark
from pdfgauge.text.cleanup import repair_characters
from pdfgauge.text.display import page_list
from pdfgauge.text.findings import quote
from pdfgauge.text.folding import fold_compatible
from pdfgauge.text.symptoms import examine

OCR = "use OCR"
OCR_FAILED = "ocr-failed"
WRONG_TEXT_LAYER = "text-layer-wrong"

_LETTER = regex.compile(r"\p{L}")
# A sound text layer has over 0.95 of the letters that OCR is sure of; a permuted one about half.
_AGREEMENT = 0.75
_MIN_SURE_LETTERS = 40
_JUNK_SHARE = 0.4


def faults(evidence: Evidence) -> Iterator[Remark]:
    preflight = evidence.file.preflight
    if preflight.is_locked:
        tried = "none of those given opens it" if evidence.file.passwords else "give it"
        yield Remark("password", "It needs a password", remedy=f"{tried} with --password")
        return
    if preflight.damage:
        yield Remark(
            "damaged", f"It cannot be opened: {preflight.damage}", remedy="get another copy"
        )
        return
    if evidence.ocr_failure:
        yield Remark(OCR_FAILED, f"Tesseract failed on it: {evidence.ocr_failure}")
    if preflight.needs_password:
        yield Remark("password", "It needs its password, in your own code too")
    if not preflight.with_text and not preflight.without_text:
        yield Remark("blank", "Its pages are blank")
    every = (
        "" if preflight.looked_at == preflight.pages else f" (of {preflight.looked_at} looked at)"
    )
    if preflight.without_text and not preflight.with_text:
        pages = _numbers(preflight.without_text)
        yield Remark("scan", "It is a scan, with no text layer", remedy=OCR, pages=pages)
    elif pages := _numbers(preflight.without_text):
        message = f"Scanned, or a picture with no text layer: {page_list(pages)}{every}"
        yield Remark("scanned-pages", message, remedy=OCR, pages=pages)
    if pages := _numbers(preflight.with_hidden_text):
        message = f"A scan whose text is that of an earlier OCR: {page_list(pages)}{every}"
        yield Remark("scan-with-text-layer", message, pages=pages)
    yield from _text_layer(evidence) if preflight.with_text else ()


def agrees(testimony: OcrReference, texts: list[str]) -> bool:
    """Whether some text has the letters of the page, in any order."""
    return not _lacking(testimony, texts)


def _text_layer(evidence: Evidence) -> Iterator[Remark]:
    wrong, partial, example = [], [], None
    for place, page in enumerate(evidence.pages):
        texts = evidence.texts_of_page(place)
        written = [text for text in texts if text.strip()]
        testimony = evidence.references.get(place)
        if testimony and testimony.confidence >= SURE_PAGE and _lacking(testimony, texts):
            if _is_part_of(testimony, texts):
                partial.append(page + 1)
                continue
            example = f"{quote(max(texts, key=len))} for {quote(testimony.text)}"
        elif not written or not all(map(_is_junk, written)):
            continue
        wrong.append(page + 1)
        example = example or quote(written[0])
    if wrong:
        message = (
            f"Its text layer disagrees with the page, for every backend tried: {page_list(wrong)}"
        )
        yield Remark(WRONG_TEXT_LAYER, message, None, example, OCR, wrong)
    if partial:
        message = f"Much of the text is in pictures, not in the text layer: {page_list(partial)}"
        yield Remark("text-in-pictures", message, remedy=OCR, pages=partial)


def _lacking(testimony: OcrReference, texts: list[str]) -> bool:
    seen = _letters(testimony.sure_text)
    shares = [(seen & _letters(text)).total() / seen.total() for text in texts] if seen else []
    return seen.total() >= _MIN_SURE_LETTERS and max(shares, default=1) < _AGREEMENT


def _is_part_of(testimony: OcrReference, texts: list[str]) -> bool:
    """Whether the little that the text layer has is right."""
    seen = "".join(testimony.text.split()).casefold()
    for text in texts:
        letters = "".join(repair_characters(text).split()).casefold()
        pieces = [letters[start : start + 4] for start in range(0, len(letters) - 3, 4)]
        if pieces and 2 * sum(piece in seen for piece in pieces) > len(pieces):
            return True
    return False


def _is_junk(text: str) -> bool:
    kinds = ("unmapped-glyphs", "characters-wrong")
    return sum(each.share for each in examine(text) if each.kind in kinds) > _JUNK_SHARE


def _letters(text: str) -> Counter[str]:
    return Counter(_LETTER.findall(fold_compatible(repair_characters(text)).casefold()))


def _numbers(indices: list[int]) -> list[int]:
    return [index + 1 for index in indices]
