import ssl
import subprocess

import httpx
import pytest

from croupier.server.address import load_tls
from gamecore.errors import CroupierError


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tls")
    for command in (
        "ecparam -name prime256v1 -genkey -noout -out key",
        "ecparam -name prime256v1 -genkey -noout -out other-key",
        "req -x509 -key key -out cert -subj /CN=croupier -addext subjectAltName=IP:127.0.0.1",
        "pkey -in key -aes256 -passout pass:secret -out locked-key",
        "x509 -in cert -outform der -out der-cert",
    ):
        subprocess.run(["openssl", *command.split()], cwd=folder, check=True, capture_output=True)
    (folder / "cut-cert").write_bytes((folder / "cert").read_bytes()[:200])
    return folder


def test_https(start_server, files):
    server = start_server("--tls-cert", files / "cert", "--tls-key", files / "key")
    welcome = server.output
    assert server.url.startswith("https://127.0.0.1:")
    with pytest.raises(httpx.TransportError):
        httpx.get(server.url.replace("https", "http"), trust_env=False)
    trust = ssl.create_default_context(cafile=files / "cert")
    reply = httpx.post(f"{server.url}/Api/RegisterBot", json={"BotId": "ann"}, verify=trust, trust_env=False)
    assert (reply.json()["Result"], server.output) == ("SUCCESS", welcome)


@pytest.mark.parametrize(
    ("cert", "key", "cause"),
    [
        ("cert", None, "go together"),
        (None, "key", "go together"),
        ("absent", "key", "Can't read --tls-cert .*absent: No such file"),
        ("cert", ".", "Can't read --tls-key .*: Is a directory"),
        ("key", "cert", "--tls-cert takes a certificate in PEM form"),
        ("der-cert", "key", "--tls-cert takes a certificate in PEM form"),
        ("cert", "cert", "--tls-key takes a private key in PEM form"),
        ("cert", "other-key", "is not the key of the certificate"),
        ("cert", "locked-key", "needs a passphrase"),
        ("cut-cert", "key", "Can't use .*cut-cert with"),
    ],
)
def test_a_bad_certificate_or_key_gets_one_clear_line(files, cert, key, cause):
    with pytest.raises(CroupierError, match=cause):
        load_tls(cert and files / cert, key and files / key)
