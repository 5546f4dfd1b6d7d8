"""Encoding grapheme clusters as single characters, so that each counts as one edit."""

import sys

import regex

from pdfgauge.scoring.line_breaks import MARKERS, OPTIONAL_SPACE

_CLUSTER = regex.compile(r"\X")
# A break before a combining mark is dropped, or it would split a cluster.
_BREAK_IN_CLUSTER = regex.compile(rf"{OPTIONAL_SPACE}(?=[\p{{GCB=Extend}}\p{{GCB=SpacingMark}}])")


def encode_clusters(truth: str, output: str) -> tuple[str, str]:
    """Return both marked texts with a spare code point in place of each longer cluster."""
    split = [_CLUSTER.findall(_BREAK_IN_CLUSTER.sub("", text)) for text in (truth, output)]
    used = set(truth) | set(output) | set(MARKERS)
    spare = (chr(code) for code in range(sys.maxunicode, 0, -1) if chr(code) not in used)
    clusters = dict.fromkeys(cluster for text in split for cluster in text if len(cluster) > 1)
    names = dict(zip(clusters, spare, strict=False))
    first, second = ("".join([names.get(cluster, cluster) for cluster in text]) for text in split)
    return first, second
