"""The limit that `--max-cost` sets on what one command spends on vision models."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from pdfgauge.backends.extraction import Extraction
from pdfgauge.backends.specs import ResolvedBackend
from pdfgauge.backends.vision_answers import Answer
from pdfgauge.errors import PARTIAL_RESULT, InputError, PdfgaugeError
from pdfgauge.progress import log
from pdfgauge.runs.prices import HOW_TO_WRITE, Price

# Ten pages at 0.1 must fit into 1.
_ROUNDING_USD = 1e-9


class BudgetError(PdfgaugeError):
    """The run stopped at its limit. The same command goes on with it."""

    exit_code = PARTIAL_RESULT


class Budget:
    """A request may start only if the limit holds even when all in flight cost the most."""

    def __init__(
        self, usd: float | None, backends: Sequence[ResolvedBackend], prices: Mapping[str, Price]
    ) -> None:
        self._usd, self._prices, self._spent = usd, prices, 0.0
        self._most_input: Counter[str] = Counter()
        self._uncounted: set[str] = set()
        if usd is None:
            return
        if not 0 <= usd < math.inf:
            raise InputError("--max-cost must be a number of US dollars, 0 or more")
        if not (labels := [resolved.label for resolved in backends if resolved.vision]):
            raise InputError("--max-cost limits only openai: backends, and this run has none")
        if unpriced := [label for label in labels if label not in prices]:
            raise InputError(f"--max-cost needs a --price for {unpriced[0]}; {HOW_TO_WRITE}")
        charging = (label for label, price in prices.items() if price.per_page != 0)
        if others := [label for label in charging if label not in labels]:
            log.warning(f"--max-cost limits only openai: backends, and not {', '.join(others)}")

    def refusal(self, label: str, token_limit: int, requests: int) -> PdfgaugeError | None:
        """Return why so many requests may not be in flight, or None if they may."""
        if self._usd is None:
            return None
        if label in self._uncounted:
            return InputError(f"{label} counts no tokens, so --max-cost needs a price for a page")
        most = self._most_for_a_page(label, token_limit)
        if self._spent + requests * most <= self._usd + _ROUNDING_USD:
            return None
        if not self._spent:
            return BudgetError(
                f"nothing was spent, since one page of {label} may cost USD {most:g}; "
                f"raise --max-cost from {self._usd:g}"
            )
        return BudgetError(
            f"stopped at --max-cost {self._usd:g}: USD {self._spent:g} is spent, and the next page "
            f"of {label} may cost {most:g}; the answers are kept, and the same command goes on"
        )

    def charge(self, label: str, token_limit: int, outcome: Answer | Extraction) -> None:
        if self._usd is None:
            return
        if isinstance(outcome, Answer):
            self._most_input[label] = max(self._most_input[label], outcome.input_tokens or 0)
            cost = self._prices[label].cost(1, outcome.input_tokens, outcome.output_tokens)
            if cost is None:
                self._uncounted.add(label)
            self._spent += cost or 0
        elif outcome.status == "timeout":
            # The server may have finished it, and charged for it.
            self._spent += self._most_for_a_page(label, token_limit)

    def _most_for_a_page(self, label: str, token_limit: int) -> float:
        return self._prices[label].cost(1, self._most_input[label], token_limit) or 0
