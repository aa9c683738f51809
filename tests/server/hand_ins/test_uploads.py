"""The upload route and the files behind it, on a real server."""

import socket
import time

import pytest

from croupier.server.hand_ins.files import FolderFiles
from gamecore.arena.hand_ins.policy import MB
from gamecore.arena.hand_ins.uploads import UPLOAD_MS
from tests.support.server import eventually


class Upload:
    def __init__(self, server, upload_id):
        self.server, self.id, self.files = server, upload_id, FolderFiles(server.data)
        self.url, self.fields = self.files.upload_form(upload_id, MB, 0)

    def send(self, content, fields=None):
        return self.server.http.post(self.url, data=fields or self.fields, files={"file": content}).status_code

    def begin(self, framing):
        """A connection that has sent the form up to the start of its zip."""
        form = (
            f'--b\r\nContent-Disposition: form-data; name="key"\r\n\r\n{self.fields["key"]}\r\n'
            '--b\r\nContent-Disposition: form-data; name="file"\r\n\r\nPK' + "." * 100
        )
        body = f"{len(form):x}\r\n{form}\r\n" if "chunked" in framing else form
        head = f"POST {self.url} HTTP/1.1\r\nHost: x\r\nContent-Type: multipart/form-data; boundary=b\r\n{framing}"
        connection = socket.create_connection(("127.0.0.1", self.server.port), 30)
        connection.sendall(f"{head}\r\n\r\n{body}".encode())
        return connection

    @property
    def arrived(self):
        with self.files.open_upload(self.id) as archive:
            return archive and archive.read()

    @property
    def on_disk(self):
        return len(list((self.server.data / "uploads").glob(f"*{self.id}.*")))


@pytest.fixture
def upload(shared_server):
    return Upload(shared_server, f"1-{time.time_ns()}")


def test_a_zip_arrives_whole_and_a_reader_keeps_the_one_that_it_opened(upload):
    first = (b"\r\n--" + bytes(range(252))) * (MB // 256)
    assert (upload.arrived, upload.send(first)) == (None, 204)
    with upload.files.open_upload(upload.id) as archive:
        assert upload.send(b"second") == 204
        assert (archive.read(), upload.arrived) == (first, b"second")
    upload.files.discard_upload(upload.id)
    assert (upload.on_disk, upload.send(b"third")) == (0, 403)


def test_only_the_forms_own_fields_let_a_zip_in(upload):
    for key in f"{2 * MB}-{upload.id}", f"{MB}-1-2", f"{MB}-../{upload.id}", "é\0", "9" * 5000 + "-1":
        assert upload.send(b"zip", {"key": key}) == 403
    assert upload.send(b"zip", {"other": "field"}) == 400
    assert upload.server.http.post(upload.url, json=upload.fields).status_code == 400
    assert upload.on_disk == 1


def test_a_zip_past_the_limit_is_refused_before_it_has_all_been_sent(upload):
    assert upload.send(bytes(MB + 1)) == 413
    with upload.begin(f"Content-Length: {10**12}") as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"
    with upload.begin("Transfer-Encoding: chunked") as connection:
        connection.sendall(b"%x\r\n%b\r\n" % (MB, bytes(MB)))
        assert connection.recv(12) == b"HTTP/1.1 413"
    assert upload.on_disk == 1


def test_an_upload_that_is_broken_off_leaves_nothing(upload):
    with upload.begin("Content-Length: 5000"):
        eventually(lambda: upload.on_disk == 2)
    eventually(lambda: upload.on_disk == 1)
    assert upload.arrived is None


def test_leftovers_go_once_their_hour_is_up(tmp_path):
    files, now = FolderFiles(tmp_path), time.time_ns() // 10**6
    key = files.upload_form("1-a", MB, now + UPLOAD_MS).fields["key"]
    files.place_for(key, now)[0].touch()
    files.clear_leftovers(now + UPLOAD_MS - 60_000)
    assert len(list(tmp_path.glob("uploads/*"))) == 2
    assert files.place_for(key, now + UPLOAD_MS + 60_000) is None
    files.clear_leftovers(now + UPLOAD_MS + 60_000)
    assert not list(tmp_path.glob("uploads/*"))
