"""Making and checking passwords, keys and codes. They are long and random, so one fast hash protects them."""

import hashlib
import hmac
import json
from random import Random

_SECRET_BYTES = 16


def new_secret(entropy: Random) -> str:
    return entropy.randbytes(_SECRET_BYTES).hex()


def derived_secret(salt: str, *parts: str | None) -> str:
    """A secret that can be made again, but only from the same salt and all the same parts."""
    return hmac.digest(salt.encode(), json.dumps(parts).encode(), "sha256")[:_SECRET_BYTES].hex()


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def matches(secret: str, expected_digest: str) -> bool:
    return hmac.compare_digest(digest(secret), expected_digest)
