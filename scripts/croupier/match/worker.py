"""The program of a process in the pool."""

import sys
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from gamecore.errors import CroupierError
from gamecore.runner.process import BotProcess


def serve(connection: Connection) -> None:
    def run(function: Any, task: Any) -> None:
        try:
            result = function(task)
        except CroupierError as error:
            result = error
        except Exception:
            traceback.print_exc()
            result = CroupierError("the match stopped on the error above, which is Croupier's own")
        connection.send(result)

    # Tasks run on another thread, so that this one notices at once when the connection closes.
    runner = ThreadPoolExecutor(1)
    try:
        with suppress(EOFError, ConnectionError):
            while True:
                runner.submit(run, *connection.recv())
    except Exception:
        traceback.print_exc()
    finally:
        BotProcess.kill_all_and_exit()


if __name__ == "__main__":
    serve(Connection(int(sys.argv[1])))
