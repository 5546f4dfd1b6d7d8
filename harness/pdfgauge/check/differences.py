"""How the other outputs differ from the best one."""

from collections.abc import Iterator, Mapping, Sequence

from pdfgauge.check.ocr_reference import OcrReference
from pdfgauge.check.order_evidence import Parting, by_page, order_evidence, parting
from pdfgauge.check.verdicts import NEAR, Candidate, OrderDispute, OrderReading
from pdfgauge.scoring.scorer import score
from pdfgauge.text.cleanup import clean
from pdfgauge.text.symptoms import reversal_against

# Only these differences from the best output are reported: in smaller ones either may be right.
_ORDER_FAULTS = ("columns-interleaved", "vertical-read-across", "out-of-order", "words-reversed")
_CONTENT_FAULTS = (
    *("letters-reversed", "words-reversed", "text-doubled", "words-glued"),
    *("cells-glued", "text-missing", "text-added", "characters-wrong"),
    *("page-missing", "passage-missing"),
)
# Evidence settles a difference of order only if it bears on this share of it.
_DECISIVE_SHARE, _OCR_SHARE = 0.2, 0.5


def damage_against_best(
    candidate: Candidate, best: Candidate, texts: Mapping[str, str], ocr_text: str
) -> dict[str, str]:
    """Return an example of each kind of damage that the evidence on content or order bears out."""
    text, best_text = texts[candidate.backend], texts[best.backend]
    kinds: tuple[str, ...] = ()
    if _excess(candidate.content_loss, best.content_loss) >= NEAR:
        kinds += _CONTENT_FAULTS
    if _excess(candidate.order_loss, best.order_loss) >= NEAR:
        kinds += _ORDER_FAULTS
    findings = score(clean(best_text), text).findings if kinds else []
    examples = {finding.kind: finding.example for finding in findings if finding.kind in kinds}
    examples |= dict(reversal_against(ocr_text, text))
    if ocr_text and candidate.loss - best.loss >= NEAR / 2:
        # OCR loses table cells and vowelled words, which the best output may have right.
        examples |= dict(reversal_against(f"{ocr_text}\n{best_text}", text))
    return examples


def order_disputes(
    candidates: Sequence[Candidate],
    texts: Mapping[str, str],
    references: Mapping[int, OcrReference],
) -> Iterator[OrderDispute]:
    """Yield the places where a backend has another order than the best, which may be right too.

    `references` is keyed by the pages' numbers.
    """
    best, *rivals = candidates
    pages = {label: by_page(text, len(references)) for label, text in texts.items()}
    for index, (number, reference) in enumerate(references.items()):
        own = pages[best.backend][index]
        agreeing, others = [best.backend], list[tuple[str, OrderDispute]]()
        for rival in rivals:
            label, text = rival.backend, pages[rival.backend][index]
            parted = parting(own, text, reference)
            if not parted or parted.share < NEAR:
                agreeing += [label] if rival.loss - best.loss < NEAR else []
            elif rival.loss - best.loss < max(
                NEAR, _open_lead(own, text, parted, reference) / len(references)
            ):
                alike = (known for first, known in others if _is_alike(first, text, reference))
                if known := next(alike, None):
                    known.readings[1].backends.append(label)
                else:
                    readings = map(OrderReading, (agreeing, [label]), parted.excerpts)
                    others.append((text, OrderDispute(number, list(readings), parted.box)))
        yield from (dispute for _, dispute in others)


def _open_lead(own: str, other: str, parted: Parting, reference: OcrReference) -> float:
    """Return the lead that settles a page's order. It is larger if Tesseract reads the other's."""
    first, second = (order_evidence(text, [reference]).against_ocr for text in (own, other))
    return max(_DECISIVE_SHARE * parted.share, _OCR_SHARE * (first - second))


def _is_alike(first: str, second: str, reference: OcrReference) -> bool:
    parted = parting(first, second, reference)
    return not parted or parted.share < NEAR


def _excess(loss: float | None, best: float | None) -> float:
    return (loss or 0) - (best or 0)
