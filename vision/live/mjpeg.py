"""A phone's camera app, which serves one JPEG after another in a single HTTP response."""

from base64 import b64encode
from collections.abc import Iterator
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection, parse_headers
from urllib.parse import SplitResult, quote, unquote, urlsplit

from assistant.errors import BadInput
from vision.live.feed import SILENCE, Feed, Lost, Shots

CONNECTIONS: dict[str, type[HTTPConnection]] = {"http": HTTPConnection, "https": HTTPSConnection}
LARGEST = 32 * 2**20  # bytes in a frame: room for any phone, and a bound on what a broken stream can claim
NOT_A_STREAM = "does not serve MJPEG at that address (it often ends in /video)"
EXAMPLE = "a phone's camera has an address like http://192.168.1.20:8080/video"


def stream(address: str) -> Feed:
    try:
        url = urlsplit(address)
        if url.scheme not in CONNECTIONS or not url.hostname:
            raise BadInput(EXAMPLE)
        url.hostname.encode("idna")
        _connection(url)
    except (ValueError, HTTPException):
        raise BadInput(EXAMPLE) from None
    return Feed(f"the camera at {url.netloc.rpartition('@')[2]}", lambda: _shots(url))


def _connection(url: SplitResult) -> HTTPConnection:
    """Direct, because a proxy that is set for the internet cannot reach a phone on the table."""
    return CONNECTIONS[url.scheme](url.hostname or "", url.port, timeout=SILENCE)


def _shots(url: SplitResult) -> Shots:
    connection = _connection(url)
    target = url._replace(scheme="", netloc="", fragment="").geturl() or "/"
    try:
        connection.request("GET", quote(target, safe="/?&=%:+,;@"), headers=_credentials(url))
        with connection.getresponse() as response:
            yield from _parts(response, _boundary(response))
    except (OSError, HTTPException):
        raise Lost("does not answer") from None
    finally:
        connection.close()
    raise Lost("has stopped sending pictures")


def _credentials(url: SplitResult) -> dict[str, str]:
    if url.username is None:
        return {}
    return {"Authorization": "Basic " + b64encode(unquote(f"{url.username}:{url.password or ''}").encode()).decode()}


def _boundary(response: HTTPResponse) -> bytes:
    """Without its dashes, because apps disagree about whether the header includes the two that start a line."""
    if response.status == 401:
        raise Lost("wants a password (http://name:password@...)")
    boundary = response.headers.get_boundary()
    if response.status != 200 or not boundary:
        raise Lost(NOT_A_STREAM)
    return boundary.strip("-").encode()


def _parts(body: HTTPResponse, boundary: bytes) -> Iterator[bytes]:
    ended = _up_to(body, boundary) is None
    while not ended:
        length = parse_headers(body).get("Content-Length", "").strip()
        sized = length.isdecimal() and int(length) <= LARGEST
        if sized:  # then the frame need not wait for the start of the next
            yield body.read(int(length))
        rest = _up_to(body, boundary)
        if rest and not sized:
            yield rest
        ended = rest is None


def _up_to(body: HTTPResponse, boundary: bytes) -> bytes | None:
    """What comes before the next boundary, or None if the stream ends first."""
    part = bytearray()
    while len(part) <= LARGEST and (line := body.readline(LARGEST)):
        if line.rstrip().endswith(b"--" + boundary):
            return bytes(part + line.rstrip().removesuffix(boundary).rstrip(b"-"))
        part += line
    return None
