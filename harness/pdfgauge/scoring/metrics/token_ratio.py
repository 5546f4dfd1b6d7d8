"""`token_ratio`: the number of tokens in the output over the number in the truth."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from pdfgauge.errors import InputError
from pdfgauge.files import read_text
from pdfgauge.scoring.comparison import Comparison
from pdfgauge.scoring.metrics.metric import Metric, ShownIn

if TYPE_CHECKING:
    from tokenizers import CompiledTokenizer


@cache
def load_tokenizer(file_or_model: str) -> "CompiledTokenizer":
    try:
        from tokenizers import Tokenizer
    except ImportError:
        raise InputError("token_ratio needs the `tokens` extra: pip install tokenizers") from None
    path = Path(file_or_model)
    # A mistyped file name must not be sent to the model hub.
    is_file = path.exists() or path.suffix.lower() == ".json"
    definition = read_text(path) if is_file else None
    try:
        if definition is None:
            tokenizer = Tokenizer.from_pretrained(file_or_model)
        else:
            tokenizer = Tokenizer.from_str(definition)
        tokenizer.truncation = tokenizer.padding = None
        return tokenizer.compile()
    except Exception as error:  # The hub's client has errors of many kinds.
        cause = str(error).strip().partition("\n")[0]
        raise InputError(f"{file_or_model}: not a tokenizer file or model ({cause})") from None


def token_ratio(comparison: Comparison) -> float | None:
    if not comparison.tokenizer:
        return None
    tokenizer = load_tokenizer(comparison.tokenizer)
    truth, output, _ = comparison.alignment(comparison.strict)
    # Lone surrogates cannot cross into the library.
    in_truth, in_output = (
        len(tokenizer.encode(text.encode("utf-8", "replace").decode(), add_special_tokens=False))
        for text in (truth, output)
    )
    return in_output / in_truth if in_truth else None


METRIC = Metric(
    name="token_ratio",
    title="Token ratio",
    short_title="tokens",
    measure=token_ratio,
    higher_is_better=False,
    shown_in=ShownIn.TERMINAL | ShownIn.SUMMARY_JSON,
    needs_tokenizer=True,
)
