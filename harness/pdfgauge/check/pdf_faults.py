"""Finding faults of the PDF itself, which no choice of backend can cure."""

from collections import Counter
from collections.abc import Callable, Iterator

import regex

from pdfgauge.check.evidence import Evidence
from pdfgauge.check.ocr_reference import SURE_PAGE, OcrReference
from pdfgauge.check.verdicts import Remark
from pdfgauge.text.characters import without_spaces
from pdfgauge.text.cleanup import repair_characters
from pdfgauge.text.display import page_list
from pdfgauge.text.findings import quote
from pdfgauge.text.folding import fold_compatible
from pdfgauge.text.symptoms import Symptom

OCR = "use OCR"
OCR_FAILED = "ocr-failed"
WRONG_TEXT_LAYER = "text-layer-wrong"

# This is `text.symptoms.examine`, with a cache.
Examiner = Callable[[str], list[Symptom]]

_LETTER = regex.compile(r"\p{L}")
# A sound text layer has over 0.95 of the letters that OCR is sure of; a permuted one about half.
_MIN_AGREEMENT = 0.75
_MIN_SURE_LETTERS = 40
_JUNK_SHARE = 0.4


def faults(evidence: Evidence, symptoms_of: Examiner) -> Iterator[Remark]:
    preflight = evidence.file.preflight
    if preflight.is_locked:
        tried = "none of those given opens it" if evidence.file.passwords else "give it"
        yield Remark("password", "It needs a password", remedy=f"{tried} with --password")
        return
    if preflight.damage:
        message = f"It cannot be opened: {preflight.damage}"
        yield Remark("damaged", message, remedy="get another copy")
        return
    if evidence.ocr_failure:
        yield Remark(OCR_FAILED, f"Tesseract failed on it: {evidence.ocr_failure}")
    if preflight.needs_password:
        yield Remark("password", "It needs its password, in your own code too")
    if not preflight.with_text and not preflight.without_text:
        yield Remark("blank", "Its pages are blank")
    is_whole = preflight.looked_at == preflight.pages
    scope = "" if is_whole else f" (of {preflight.looked_at} looked at)"
    if preflight.without_text and not preflight.with_text:
        pages = _page_numbers(preflight.without_text)
        yield Remark("scan", "It is a scan, with no text layer", remedy=OCR, pages=pages)
    elif pages := _page_numbers(preflight.without_text):
        message = f"Scanned, or a picture with no text layer: {page_list(pages)}{scope}"
        yield Remark("scanned-pages", message, remedy=OCR, pages=pages)
    if pages := _page_numbers(preflight.with_hidden_text):
        message = f"A scan whose text is that of an earlier OCR: {page_list(pages)}{scope}"
        yield Remark("scan-with-text-layer", message, pages=pages)
    yield from _text_layer(evidence, symptoms_of) if preflight.with_text else ()


def agrees(reference: OcrReference, texts: list[str]) -> bool:
    """Return True if one of the texts has the OCR reference's letters, in any order."""
    return not _lacks_letters(reference, texts)


def _text_layer(evidence: Evidence, symptoms_of: Examiner) -> Iterator[Remark]:
    wrong, partial, example = [], [], None
    for place, page in enumerate(evidence.pages):
        texts = evidence.texts_of_page(place)
        written = [text for text in texts if text.strip()]
        reference = evidence.references.get(place)
        if reference and reference.confidence >= SURE_PAGE and _lacks_letters(reference, texts):
            if _is_partial(reference, texts):
                partial.append(page + 1)
                continue
            example = f"{quote(max(texts, key=len))} for {quote(reference.text)}"
        elif not written or not all(_is_junk(symptoms_of(text)) for text in written):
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


def _lacks_letters(reference: OcrReference, texts: list[str]) -> bool:
    seen = _letters(reference.sure_text)
    shares = [(seen & _letters(text)).total() / seen.total() for text in texts] if seen else []
    return seen.total() >= _MIN_SURE_LETTERS and max(shares, default=1) < _MIN_AGREEMENT


def _is_partial(reference: OcrReference, texts: list[str]) -> bool:
    """Return True if what little the text layer holds is also in the OCR reference."""
    seen = without_spaces(reference.text).casefold()
    for text in texts:
        letters = "".join(repair_characters(text).split()).casefold()
        pieces = [letters[start : start + 4] for start in range(0, len(letters) - 3, 4)]
        if pieces and 2 * sum(piece in seen for piece in pieces) > len(pieces):
            return True
    return False


def _is_junk(symptoms: list[Symptom]) -> bool:
    kinds = ("unmapped-glyphs", "characters-wrong")
    return sum(symptom.share for symptom in symptoms if symptom.kind in kinds) > _JUNK_SHARE


def _letters(text: str) -> Counter[str]:
    return Counter(_LETTER.findall(fold_compatible(repair_characters(text)).casefold()))


def _page_numbers(indices: list[int]) -> list[int]:
    return [index + 1 for index in indices]
