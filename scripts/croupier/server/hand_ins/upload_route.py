"""What S3 does in the stack: taking a zip from a multipart form, a piece at a time."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

from multipart import MultipartError, MultipartSegment, PushMultipartParser, parse_options_header

from gamecore import monitoring
from gamecore.arena.hand_ins.policy import MB
from gamecore.protocols.responses import CORS_HEADERS, json_response

from ..gateway import Reply, reply_of
from .files import KEY_FIELD, FolderFiles

MAX_FORM_BYTES = 16 * 1024  # All but the zip.
_HOW = "Send a multipart form with StartSubmission's UploadFields, and last the zip as `file`."

Event: TypeAlias = MultipartSegment | bytes | None  # A part's head, a piece of it, or its end.


class _Refused(Exception):
    def __init__(self, status: int, code: str, sentence: str) -> None:
        self.reply = reply_of(json_response(json.dumps({"error": sentence, "code": code}), status))


class UploadRoute:
    def __init__(self, files: FolderFiles) -> None:
        self._files = files
        self._arriving: dict[Path, object] = {}  # The latest sending of each form. Only one at a time takes up disk.

    async def __call__(self, headers: Mapping[str, str], body: AsyncIterator[bytes]) -> Reply:
        """It may answer before it has read all of the body."""
        try:
            events = _events(headers.get("content-type", ""), body)
            place = self._files.place_for(await _key_before_file(events), time.time_ns() // 1_000_000)
            if place is None:
                raise _Refused(403, "unknown_upload", "That form is unknown, used or expired. Call StartSubmission.")
            path, max_bytes = place
            _require_size(int(headers.get("content-length", 0)) - MAX_FORM_BYTES, max_bytes)
            await self._save(events, path, max_bytes)
        except _Refused as refusal:
            return refusal.reply
        except MultipartError:
            return _Refused(400, "invalid_form", f"The form is damaged or cut short. {_HOW}").reply
        except OSError as error:
            monitoring.logger().warning("Outage", extra={"call": "Upload", "cause": error.strerror})
            return _Refused(503, "try_again", "The arena can't store the zip. Send the form again.").reply
        return Reply(204, tuple(CORS_HEADERS.items()))

    async def _save(self, events: AsyncIterator[Event], path: Path, max_bytes: int) -> None:
        """The disk is left to threads, as it can keep a write waiting."""
        self._arriving[path] = sending = object()
        partial, size = path.with_suffix(f".{id(sending)}"), 0
        try:
            with partial.open("wb") as file:
                while isinstance(piece := await anext(events), bytes):
                    _require_size(size := size + len(piece), max_bytes)
                    if self._arriving.get(path) is not sending:
                        raise _Refused(409, "sent_again", "The same form has been sent again since.")
                    await asyncio.to_thread(file.write, piece)
            async for event in events:
                if event:
                    raise _Refused(400, "invalid_form", f"Something follows the zip. {_HOW}")
            await asyncio.to_thread(partial.replace, path)
        finally:
            if self._arriving.get(path) is sending:
                del self._arriving[path]
            with suppress(OSError):
                await asyncio.to_thread(partial.unlink)


async def _events(content_type: str, body: AsyncIterator[bytes]) -> AsyncIterator[Event]:
    kind, options = parse_options_header(content_type)
    if kind != "multipart/form-data":
        raise _Refused(400, "invalid_form", f"The body is not a form. {_HOW}")
    silent_bytes = 0
    with PushMultipartParser(options.get("boundary", ""), max_segment_count=16) as parser:
        async for chunk in body:
            silent_bytes += len(chunk)
            for event in parser.parse(chunk):
                silent_bytes = 0
                yield event
            if parser.closed:
                return
            if silent_bytes > MAX_FORM_BYTES:  # The parser would pass over any amount before the first part.
                raise MultipartError


async def _key_before_file(events: AsyncIterator[Event]) -> str:
    name, key, size = None, b"", 0
    async for event in events:
        if isinstance(event, MultipartSegment):
            if (name := event.name) == "file" and key:
                return key.decode(errors="replace").strip()
        elif event:
            if name == "file" or (size := size + len(event)) > MAX_FORM_BYTES:
                break
            key += event if name == KEY_FIELD else b""
    raise _Refused(400, "invalid_form", f"The form needs `{KEY_FIELD}` and then `file`. {_HOW}")


def _require_size(size: int, max_bytes: int) -> None:
    if size > max_bytes:
        raise _Refused(413, "too_large", f"The zip is over the limit of {max_bytes // MB} MB.")
