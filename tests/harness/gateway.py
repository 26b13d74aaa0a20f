"""A proxy on loopback before a private site, which can fail or pretend to be another release."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx

from tests.harness.site import Service

NOT_PASSED = {"accept-encoding", "if-none-match", "connection", "content-length", "cache-control"}


class Gateway(Service):
    """`state` is "up", "stopped", "hanging" or "bad gateway". It carries no sockets.

    Browsers may keep nothing from it, so what works without it is the service worker's doing.
    """

    def __init__(self, site_url: str) -> None:
        self.site_url, self.state = site_url, "up"
        self.renamed = ("", "")
        self.closing = threading.Event()

    def start(self) -> None:
        handler = type("Handler", (_Handler,), {"gateway": self})
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
        self.server.handle_error = lambda *_: None  # type: ignore[method-assign]
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        self.transport = httpx.HTTPTransport()
        threading.Thread(target=self.server.serve_forever, daemon=True).start()

    def stop(self) -> None:
        self.closing.set()
        self.server.shutdown()
        self.server.server_close()
        self.transport.close()

    def upgrade(self, old_folder: str, new_folder: str) -> None:
        """The static files move to another folder, and the old one is gone."""
        self.renamed = (old_folder, new_folder)


class _Handler(BaseHTTPRequestHandler):
    gateway: Gateway

    def do_GET(self) -> None:
        state, (old, new) = self.gateway.state, self.gateway.renamed
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if state == "hanging":
            self.gateway.closing.wait(120)
        elif state == "bad gateway":
            self.send_error(502)
        elif state == "up" and old and self.path.startswith(old):
            self.send_error(404)
        elif state == "up":
            self._relay(body, old, new)

    do_POST = do_GET  # noqa: N815 - the base class looks it up by this name

    def _relay(self, body: bytes, old: str, new: str) -> None:
        headers = [pair for pair in self.headers.items() if pair[0].lower() not in NOT_PASSED]
        address = self.gateway.site_url + self.path.replace(new, old)
        request = httpx.Request(self.command, address, headers=headers, content=body)
        answer = self.gateway.transport.handle_request(request)
        content = answer.read().replace(old.encode(), new.encode())
        self.send_response(answer.status_code)
        for name, value in answer.headers.multi_items():
            if name not in {*NOT_PASSED, "transfer-encoding"}:
                self.send_header(name, value)
        self.send_header("Cache-Control", "no-store")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *args: object) -> None:
        """Requests are not logged."""
