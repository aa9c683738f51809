"""How every public list is paged: `after` and `limit` in, `Next` out."""

import re

from pydantic import Field, field_validator

from gamecore.kit.wire import Integer, PascalModel

from .routes import Lookup

# Short ASCII, so that it is safe in a URL and as a store's key.
_CURSOR = re.compile(r"[A-Za-z0-9._~-]{1,200}")


class PagedLookup(Lookup):
    after: str | None = None
    """The Next of the page before."""
    limit: Integer = Field(default=50, ge=1, le=200)
    """The most entries that the page may have."""

    @field_validator("after")
    @classmethod
    def _is_a_cursor(cls, after: str) -> str:
        if not _CURSOR.fullmatch(after):
            raise ValueError("Send the Next of the page before, as it came")
        return after

    @property
    def after_key(self) -> str | None:
        return self.after and self.after.replace("~", "#")


class Page(PascalModel):
    next: str | None
    """The `after` of the next page. Null on the last."""


def cursor(sort_key: str | None) -> str | None:
    """The Next for a page that ends at this key. Keys join their parts with "#", which would end a URL."""
    return sort_key and sort_key.replace("#", "~")
