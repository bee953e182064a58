"""A webhook and a mail server on loopback, which keep what they are sent."""

import email
import email.policy
import json
import socketserver
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler

SECRET = "s3cret-token"


class Webhook(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if not self.server.refusing:
            self.server.received.append(body)
        self.send_response(503 if self.server.refusing else 200)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass


class Mail(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            if line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                text = b"".join(iter(self.rfile.readline, b".\r\n"))
                self.server.received.append(
                    email.message_from_bytes(text, policy=email.policy.SMTP)
                )
            self.wfile.write(b"250 ok\r\n")


class Endless(socketserver.BaseRequestHandler):
    """It answers a byte at a time, so that no socket ever times out."""

    def handle(self):
        with suppress(OSError):
            while not self.server.closing.wait(0.2):
                self.request.sendall(b"H")


@contextmanager
def receiving(handler):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), handler) as server:
        server.received, server.refusing, server.closing = [], False, threading.Event()
        place = f"127.0.0.1:{server.server_address[1]}"
        mail = f"mailto://{place}?from=audit@room.invalid&to={SECRET}@room.invalid"
        server.url = mail if handler is Mail else f"json://{place}/{SECRET}"
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
            thread.join()


def titles(webhook):
    """Of what has arrived since the last call."""
    arrived, webhook.received = webhook.received, []
    return [one["title"].removeprefix("handaudit: ") for one in arrived]
