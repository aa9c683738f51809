"""Hand-ins' zips in S3."""

import hashlib
import shutil
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from tempfile import TemporaryFile
from typing import IO, Any

from botocore.config import Config
from botocore.exceptions import ClientError

from gamecore.arena.hand_ins.backend import LostZip, UploadForm
from gamecore.aws import error_code, retrying
from gamecore.clock import Clock

# A new bucket redirects from its global address for a day, and neither a browser nor a client follows that.
S3_CONFIG = Config(
    signature_version="s3v4",
    read_timeout=10,
    s3={"addressing_style": "virtual", "us_east_1_regional_endpoint": "regional"},
)
MAX_ZIP_BYTES = 200 << 20  # Whatever the host allows: a call must copy it out and in again within 29 s.


class S3Files:
    def __init__(self, connect: Callable[[], Any], bucket: str, clock: Clock) -> None:
        self._client = cache(connect)
        self._bucket = bucket
        self._clock = clock

    def upload_form(self, upload_id: str, max_bytes: int, expires_at: int) -> UploadForm:
        form = self._client().generate_presigned_post(
            self._bucket,
            _upload_key(upload_id),
            Conditions=[["content-length-range", 0, min(max_bytes, MAX_ZIP_BYTES)]],
            ExpiresIn=(expires_at - self._clock.now()) // 1000,
        )
        return UploadForm(form["url"], form["fields"])

    def open_upload(self, upload_id: str) -> AbstractContextManager[IO[bytes] | None]:
        return self._copy_of(_upload_key(upload_id))

    def discard_upload(self, upload_id: str) -> None:
        retrying(
            self._clock, "S3", lambda _: self._client().delete_object(Bucket=self._bucket, Key=_upload_key(upload_id))
        )

    def keep(self, sha256: str, archive: IO[bytes]) -> None:
        checksum = b64encode(bytes.fromhex(sha256)).decode()  # S3 refuses other bytes.

        def attempt(in_doubt: bool) -> None:
            archive.seek(0)
            self._client().put_object(
                Bucket=self._bucket, Key=_version_key(sha256), Body=archive, ChecksumSHA256=checksum
            )

        retrying(self._clock, "S3", attempt)

    @contextmanager
    def open(self, sha256: str) -> Iterator[IO[bytes]]:
        with self._copy_of(_version_key(sha256)) as archive:
            if archive is None or hashlib.file_digest(archive, "sha256").hexdigest() != sha256:  # type: ignore[call-overload]
                raise LostZip(f"{_version_key(sha256)} in the bucket {self._bucket} is missing or damaged.")
            archive.seek(0)
            yield archive

    @contextmanager
    def _copy_of(self, key: str) -> Iterator[IO[bytes] | None]:
        """Read once, since whoever has an upload's form can replace its object at any time."""
        with TemporaryFile() as copy:

            def attempt(in_doubt: bool) -> bool:
                copy.seek(copy.truncate(0))
                try:
                    shutil.copyfileobj(self._client().get_object(Bucket=self._bucket, Key=key)["Body"], copy, 1 << 20)
                except ClientError as error:
                    if error_code(error) != "NoSuchKey":
                        raise
                    return False
                copy.seek(0)
                return True

            yield copy if retrying(self._clock, "S3", attempt) else None


def _upload_key(upload_id: str) -> str:
    return f"uploads/{upload_id}"


def _version_key(sha256: str) -> str:
    return f"versions/{sha256}.zip"
