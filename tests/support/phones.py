"""A real MJPEG server on loopback, as a phone's camera app runs."""

import queue
import threading
from base64 import b64encode
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np

from calibration.pictures import encode_picture

HANG_UP = None


def grey(level):
    return np.full((48, 64, 3), level, np.uint8)


class Phone(ThreadingHTTPServer):
    """Streams whatever is put in `shots`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Streaming)
        self.shots = queue.Queue()
        self.address = f"http://127.0.0.1:{self.server_port}"

    def send(self, *levels):
        for level in levels:
            self.shots.put(encode_picture(grey(level)))


class Streaming(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path == "/":
            return self.send_error(404)
        if self.path == "/locked" and self.headers["Authorization"] != "Basic " + b64encode(b"me:s@me").decode():
            return self.send_error(401)
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=--shot")
        self.end_headers()
        with suppress(ConnectionError):
            for shot in iter(self.server.shots.get, HANG_UP):
                length = b"" if self.path == "/unsized" else b"Content-Length: %d\r\n" % len(shot)
                self.wfile.write(b"--shot\r\nContent-Type: image/jpeg\r\n" + length + b"\r\n" + shot + b"\r\n")
        return None

    def log_message(self, *_):
        pass


@contextmanager
def streaming_phone():
    with Phone() as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shots.put(HANG_UP)
            server.shutdown()
