"""What AWS bills for, and its list prices in us-east-1."""

from collections import Counter
from typing import Literal

Billed = Literal["requests", "invocations", "lambda_ms", "read_units", "write_units", "transitions", "log_bytes"]
Usage = Counter[Billed]

_GB_SECOND = {"arm64": 13.33e-6, "x86_64": 16.67e-6}
TENANT_GB = 0.000167  # For each new machine. It is a second-hand figure.
_ALARM_MONTH = 0.10


def dollars(usage: Usage, memory_mb: int, architecture: str) -> dict[Billed, float]:
    prices: dict[Billed, float] = {
        "requests": 1.00e-6,
        "invocations": 0.20e-6,
        "lambda_ms": _GB_SECOND[architecture] * memory_mb / 1024 / 1000,
        "read_units": 0.125e-6,
        "write_units": 0.625e-6,
        "transitions": 25e-6,
        "log_bytes": 0.50 / 2**30,
    }
    return {billed: usage[billed] * price for billed, price in prices.items()}


def idle_dollars_a_month(resource_types: list[str]) -> float:
    """Of the kinds of resource in the template, only an alarm is billed with no calls and no data."""
    return _ALARM_MONTH * resource_types.count("AWS::CloudWatch::Alarm")
