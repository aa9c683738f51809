"""What the parts have to say besides their figures."""

import sys


def say(text: str) -> None:
    """Standard output is for the figures alone."""
    print(text, file=sys.stderr, flush=True)
