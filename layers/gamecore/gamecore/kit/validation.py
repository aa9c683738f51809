"""Checking plain data against a type, with pydantic."""

from collections.abc import Callable
from functools import cache
from typing import Any

from pydantic import TypeAdapter

adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)
