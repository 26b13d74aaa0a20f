"""A stand-in for a push service, on loopback, with the keys of the browsers that it serves."""

import json
import secrets
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_encode


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service = self.server
        key, secret = service.browsers[self.path]
        body = self.rfile.read(int(self.headers["Content-Length"]))
        message = json.loads(http_ece.decrypt(body, private_key=key, auth_secret=secret))
        service.received.append(message | {"path": self.path, "headers": self.headers})
        service.answering.wait(60)
        if status := service.answers.pop(0) if service.answers else 201:
            self.send_response(status)
            if service.retry_after:
                self.send_header("Retry-After", service.retry_after)
            self.send_header("Location", self.path)
            self.send_header("Content-Length", "0")
            self.end_headers()

    def log_message(self, *line):
        pass


class PushService(ThreadingHTTPServer):
    """`answers` holds its next statuses. With None it takes the push and hangs up."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.browsers, self.received, self.answers = {}, [], []
        self.retry_after, self.answering = "", threading.Event()
        self.answering.set()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def stop(self):
        self.answering.set()
        self.shutdown()
        self.server_close()

    def subscription(self):
        key, secret = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        path = f"/send/{len(self.browsers)}"
        self.browsers[path] = key, secret
        point = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        return {
            "endpoint": self.url + path,
            "p256dh": urlsafe_base64_encode(point),
            "auth": urlsafe_base64_encode(secret),
        }
