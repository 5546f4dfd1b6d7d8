"""The errors that skip a fixture or stop generation."""

from pdfgauge.errors import InputError


class UnsuitableError(Exception):
    """These factors cannot be combined, such as a vertical layout with Arabic. Suites skip them."""


class FixtureError(InputError):
    """A fixture would not show its truth. Generation stops."""
