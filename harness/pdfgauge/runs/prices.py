"""What a backend charges, as the user states it."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Self

from pydantic import Field, model_validator

from pdfgauge.backends.backend import Backend
from pdfgauge.backends.registry import known_backends, plug_in_with
from pdfgauge.backends.specs import ResolvedBackend
from pdfgauge.corpus.json_record import Record
from pdfgauge.errors import InputError
from pdfgauge.text.urls import without_secrets

_MAX_USD = 1_000_000
_MILLION = 1_000_000
_Usd = Annotated[float, Field(ge=0, le=_MAX_USD)]
_FOR_TOKENS = re.compile(r"\s*in\s*:([^,]+),\s*out\s*:([^,]+)", re.IGNORECASE)
HOW_TO_WRITE = (
    "write LABEL=USD_A_PAGE, as in mine=0.0015, or the USD for a million tokens, "
    "as in mine=in:0.15,out:0.60"
)


class Price(Record):
    """A price in US dollars: for a page, or for a million input and a million output tokens."""

    per_page: _Usd | None = None
    per_million_input: _Usd | None = None
    per_million_output: _Usd | None = None

    @model_validator(mode="after")
    def _has_one_form(self) -> Self:
        for_tokens = self.per_million_input, self.per_million_output
        if for_tokens.count(None) != (0 if self.per_page is None else 2):
            raise ValueError("a price is either for a page, or for both input and output tokens")
        return self

    @property
    def text(self) -> str:
        """The price in words."""
        if self.per_page is not None:
            return f"USD {self.per_page:g} a page"
        return (
            f"USD {self.per_million_input:g} for a million input tokens and "
            f"{self.per_million_output:g} for a million output tokens"
        )

    def cost(
        self, pages: int | None, input_tokens: int | None, output_tokens: int | None
    ) -> float | None:
        """Return the cost in US dollars, or None if what is charged for was not counted."""
        if self.per_page is not None:
            return None if pages is None else pages * self.per_page
        if input_tokens is None or output_tokens is None:
            return None
        sent = input_tokens * (self.per_million_input or 0)
        return (sent + output_tokens * (self.per_million_output or 0)) / _MILLION


GivenPrices = Mapping[str, Price | float | str]


def parse_prices(given: GivenPrices) -> dict[str, Price]:
    """Return the prices by label. Each is a number for a page, or `in:USD,out:USD` for tokens."""
    prices = {}
    for label, value in given.items():
        try:
            prices[label] = value if isinstance(value, Price) else _parse(str(value))
        except ValueError:
            raise InputError(f"--price {without_secrets(label)}={value}: {HOW_TO_WRITE}") from None
    return prices


def prices_by_label(
    backends: Sequence[ResolvedBackend], named: Mapping[str, Price], listed: Mapping[str, Price]
) -> dict[str, Price]:
    """Return the prices of a run's backends, each of which is named by its label or its spec.

    A `named` price must belong to one of them, while a `listed` one need not. Once any backend
    has a price, the built-in extractors that have none are priced at 0.
    """
    labels = {item.given: item.label for item in backends if isinstance(item.given, str)}
    labels |= {item.label: item.label for item in backends}
    for name in named:
        if name not in labels:
            choices = ", ".join(item.label for item in backends)
            problem = f"no such backend in this run; choose from {choices}"
            # A price written as in=1,out=2 leaves a part of itself in the label.
            advice = f"; {HOW_TO_WRITE}" if "=" in name else ""
            raise InputError(f"--price {without_secrets(name)}: {problem}{advice}")
    given = [*listed.items(), *named.items()]
    prices = {labels[name]: price for name, price in given if name in labels}
    free = [item.label for item in backends if prices and _has_no_fee(item.backend)]
    return dict.fromkeys(free, Price(per_page=0)) | prices


def _has_no_fee(backend: Backend) -> bool:
    """Return True for a built-in extractor that runs on this machine. Any other may call out."""
    known = known_backends().get(backend.name)
    is_built_in = known and known.extract is backend.extract and not plug_in_with(known)
    return bool(is_built_in) and backend.is_repeatable


def _parse(text: str) -> Price:
    if tokens := _FOR_TOKENS.fullmatch(text):
        return Price(per_million_input=float(tokens[1]), per_million_output=float(tokens[2]))
    return Price(per_page=float(text))
