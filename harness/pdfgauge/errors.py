"""Errors that the user can act on. Each carries the command's exit code."""

REGRESSION = 1
NOT_COMPARABLE = 3
OUR_FAULT = 4
PARTIAL_RESULT = 5
# What a shell reports of a program that SIGPIPE has ended.
CLOSED_PIPE = 141


class PdfgaugeError(Exception):
    exit_code = OUR_FAULT


class InputError(PdfgaugeError, ValueError):
    """Bad usage or input. The message is one line that names the file and the cause."""

    exit_code = 2


class NotComparableError(PdfgaugeError):
    """A run cannot be compared with a baseline, or cannot serve as one."""

    exit_code = NOT_COMPARABLE
