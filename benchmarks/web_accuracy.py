"""F1 of the main content on real pages: web_accuracy.py FOLDER

FOLDER holds NAME.html and NAME.txt for pages of scrapinghub/article-extraction-benchmark, whose
measure this is. Every third page in the order of names is one that nothing was tuned to.
"""

import re
import sys
from collections import Counter
from pathlib import Path
from statistics import mean

import trafilatura

import pdfgauge

SHINGLE_WORDS = 4


def shingles(text: str) -> Counter[tuple[str, ...]]:
    """Count the runs of four words. A shorter text is one run."""
    words = re.findall(r"\w+", text)
    starts = range(max(len(words) - SHINGLE_WORDS, 0) + 1) if words else ()
    return Counter(tuple(words[start : start + SHINGLE_WORDS]) for start in starts)


def f1_precision_recall(truths: list[str], outputs: list[str]) -> tuple[float, float, float]:
    """Return the F1 of the mean precision and the mean recall, and those two."""
    pairs = list(zip(map(shingles, truths), map(shingles, outputs), strict=True))
    precision = mean((true & found).total() / found.total() for true, found in pairs if found)
    recall = mean((true & found).total() / true.total() for true, found in pairs if true)
    return 2 * precision * recall / (precision + recall), precision, recall


def without_headline(page: Path) -> str:
    """Return our text without its first block if that is a heading, as the truths have none."""
    blocks = pdfgauge.extract(page).blocks
    body = blocks[1:] if blocks and blocks[0].role == "heading" else blocks
    return "\n".join(block.text for block in body)


def by_trafilatura(page: Path) -> str:
    """Call trafilatura as that benchmark does."""
    return trafilatura.extract(page.read_text("utf-8"), include_comments=False) or ""


def trafilatura_without_headline(page: Path) -> str:
    """Give trafilatura the same favour: drop its first line if that is the headline."""
    first, _, rest = (text := by_trafilatura(page)).partition("\n")
    blocks = pdfgauge.extract(page).blocks
    is_headline = blocks and blocks[0].role == "heading" and first.split() == blocks[0].text.split()
    return rest if is_headline else text


READERS = {
    "Ours, without the headline": without_headline,
    "Ours, as it is": lambda page: pdfgauge.extract(page).text,
    "trafilatura, without the headline": trafilatura_without_headline,
    "trafilatura, as it is": by_trafilatura,
}

if __name__ == "__main__":
    pages = sorted(Path(sys.argv[1]).glob("*.html"))
    truths = [page.with_suffix(".txt").read_text("utf-8") for page in pages]
    columns = "F1 | Precision | Recall"
    print(f"| Reader | All {len(pages)}: {columns} | Untuned {len(pages[2::3])}: {columns} |")
    print("|---" + "|--:" * 6 + "|")
    for name, read in READERS.items():
        outputs = list(map(read, pages))
        scores = f1_precision_recall(truths, outputs)
        scores += f1_precision_recall(truths[2::3], outputs[2::3])
        print(f"| {name} | {' | '.join(f'{score:.3f}' for score in scores)} |", flush=True)
