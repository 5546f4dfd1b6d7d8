"""The metrics, in the order of their columns."""

METRICS = ("cer", "cer_strict", "wer", "search_recall", "value_recall", "row_recall", "token_ratio")
