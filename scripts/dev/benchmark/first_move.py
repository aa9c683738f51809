"""Run as a script by cold_start.py, in a fresh Python: start MakeMove as Lambda does, and have it play a move.

DynamoDB's replies come from a recording, at botocore's last step before the network.
"""

import sys
import time
from importlib import import_module


def main() -> None:
    module, _, function = sys.argv[1].rpartition(".")
    began = time.process_time()
    handler = getattr(import_module(module), function)
    started = time.process_time()

    # The function has already imported all of these.
    import json
    from types import SimpleNamespace

    from botocore.awsrequest import AWSResponse
    from botocore.httpsession import URLLib3Session

    recording = json.load(sys.stdin)
    replies = iter(recording["replies"])

    def reply(self: object, request: object) -> AWSResponse:
        return AWSResponse("", 200, {}, SimpleNamespace(stream=lambda: [next(replies).encode()]))  # type: ignore[arg-type]

    URLLib3Session.send = reply  # type: ignore[method-assign]
    called = time.process_time()
    response = handler(recording["event"], None)
    answered = time.process_time()
    assert json.loads(response["body"])["Result"] == "SUCCESS", response
    assert next(replies, None) is None, "The move was not played as it was recorded."
    print(1000 * (started - began), 1000 * (answered - called))


if __name__ == "__main__":
    main()
