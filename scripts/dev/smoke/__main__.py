import argparse
import os
import signal
import sys

from croupier.server_url import clean_url
from gamecore.errors import CroupierError

from .run import smoke

parser = argparse.ArgumentParser(
    prog="scripts/smoke", description="Play every game in every protocol against a deployment, and say what failed."
)
parser.add_argument("url", metavar="URL", help="the arena's address")
parser.add_argument("--invite", metavar="CODE", help="one unused invite, where the arena asks for them")
arguments = parser.parse_args()

signal.signal(signal.SIGTERM, signal.default_int_handler)
try:
    sys.exit(0 if smoke(clean_url(arguments.url), arguments.invite) else 1)
except CroupierError as error:
    sys.exit(f"croupier: {error}")
except BrokenPipeError:
    os._exit(1)  # An ordinary exit would try the pipe again, and complain.
except KeyboardInterrupt:
    sys.exit(130)
