"""A backend for hand-ins that keeps its files in memory, and notes when it was asked to wake."""

from contextlib import nullcontext
from io import BytesIO

from gamecore.arena.hand_ins.backend import UploadForm


class MemoryBackend:
    def __init__(self):
        self.files, self.uploads, self.kept, self.wakes = self, {}, {}, []

    def require_sandbox(self):
        pass

    def wake(self, at):
        self.wakes.append(at)

    def upload_form(self, upload_id, max_bytes, expires_at):
        return UploadForm("/upload", {"key": upload_id})

    def open_upload(self, upload_id):
        return nullcontext(BytesIO(self.uploads[upload_id]) if upload_id in self.uploads else None)

    def discard_upload(self, upload_id):
        self.uploads.pop(upload_id, None)

    def keep(self, sha256, archive):
        archive.seek(0)
        self.kept[sha256] = archive.read()

    def open(self, sha256):
        return BytesIO(self.kept[sha256])
