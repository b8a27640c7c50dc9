"""A stand-in for the detector's weights, and a server on this machine that hands them out, well or badly."""

import hashlib
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from processing.vision.room import weights

CONTENT = bytes(range(256)) * 8192


def pin_stand_in(monkeypatch, folder):
    """Makes CONTENT the pinned file, and `folder` the model folder."""
    monkeypatch.setattr(weights, "SHA256", hashlib.sha256(CONTENT).hexdigest())
    monkeypatch.setattr(weights, "SIZE_BYTES", len(CONTENT))
    monkeypatch.setenv("AURA_MODEL_DIR", str(folder))
    return folder


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.headers)
        with suppress(OSError):  # The client may have given up.
            self._answer(self.server.manner)

    def _answer(self, manner):
        if manner == "silent":
            self.server.ending.wait()
            return
        if manner == "refusing":
            self.send_error(403)
            return
        is_redirect = manner == "redirecting" and self.path != "/elsewhere"
        self.send_response(302 if is_redirect else 200)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        if manner == "trickling":
            while not self.server.ending.wait(0.05):
                self.wfile.write(b".")
        elif manner == "endless":
            while not self.server.ending.is_set():
                self.wfile.write(CONTENT)
        elif not is_redirect:
            self.wfile.write({"cut off": CONTENT[:-1], "wrong": CONTENT[::-1]}.get(manner, CONTENT))

    def log_message(self, *arguments):
        pass


@contextmanager
def model_server(monkeypatch):
    """A server that AURA_MODEL_URL names. Set its `manner`, and read its `requests`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.manner, server.requests, server.ending = "good", [], threading.Event()
        monkeypatch.setenv("AURA_MODEL_URL", f"http://127.0.0.1:{server.server_port}/model.safetensors")
        monkeypatch.setenv("AURA_MODEL_DOWNLOAD", "1")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.ending.set()
            server.shutdown()
