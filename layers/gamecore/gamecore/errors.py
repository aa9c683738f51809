"""The error that the command line shows as one line."""


class CroupierError(Exception):
    """The message names the cause and, where there is one, the next step."""
