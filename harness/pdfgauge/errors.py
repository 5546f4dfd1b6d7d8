"""Errors that the user can act on. Each carries the command's exit code."""

OUR_FAULT = 4


class PdfgaugeError(Exception):
    exit_code = OUR_FAULT


class InputError(PdfgaugeError, ValueError):
    """Bad usage or input. The message is one line that names the file and the cause."""

    exit_code = 2
