"""A loopback proxy that loses some requests and some replies."""

import time
from collections import Counter
from contextlib import suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random
from threading import Thread


class LossyProxy(ThreadingHTTPServer):
    """A loss closes the connection or, if `silent`, leaves it open. Each reply takes `delay_s` longer."""

    request_queue_size = 128

    def __init__(self, port, share, *, silent=False, delay_s=0):
        super().__init__(("127.0.0.1", 0), _Forwarder)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.target_port, self.share, self.silent = port, share, silent
        self.random, self.fates, self.delay_s, self.bodies = Random(1), [], delay_s, []
        Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    @property
    def counts(self):
        return Counter(self.fates)

    def close(self):
        self.shutdown()
        self.server_close()


class _Forwarder(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.bodies.append(body)
        if self._loses("request"):
            return
        upstream = HTTPConnection("127.0.0.1", self.server.target_port)
        upstream.request(self.command, self.path, body)
        response = upstream.getresponse()
        reply = response.read()
        upstream.close()
        time.sleep(self.server.delay_s)
        if self._loses("reply"):
            return
        with suppress(ConnectionError):  # The client may have timed out.
            self.send_response_only(response.status)
            self.send_header("Content-Length", str(len(reply)))
            self.end_headers()
            self.wfile.write(reply)

    def do_GET(self):
        self.do_POST()

    def _loses(self, what):
        if self.server.random.random() >= self.server.share:
            return False
        self.server.fates.append((self.path.removeprefix("/Api/"), what))
        self.close_connection = True
        if self.server.silent:
            self.rfile.read()
        return True
