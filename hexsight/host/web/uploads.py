"""Taking in the body of a request. A large one waits on disk, so that many at once cannot fill the memory."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from tempfile import SpooledTemporaryFile
from typing import IO

from aiohttp import BodyPartReader, web
from aiohttp.http_exceptions import HttpProcessingError

from assistant.errors import BadInput, reading
from protocol.limits import LARGEST_PHOTO, STALL_SECONDS, too_large

IN_MEMORY = 1 << 20
LONGEST_FIELD, MOST_FIELDS = 1000, 8


@asynccontextmanager
async def body(request: web.Request, what: str, largest: int) -> AsyncIterator[IO[bytes]]:
    _check(request.content_length or 0, what, largest)
    with SpooledTemporaryFile(IN_MEMORY) as file:
        with _arriving():
            await _copy(request.content.readany, file, what, largest)
        yield file


@asynccontextmanager
async def photo_form(request: web.Request) -> AsyncIterator[tuple[dict[str, str], IO[bytes] | None]]:
    """Its short fields, and its photo. aiohttp's own reader would hold a stranger's fields of any size in memory."""
    _check(request.content_length or 0, "That photo", LARGEST_PHOTO)
    if request.content_type != "multipart/form-data":
        raise web.HTTPBadRequest(text="That is not the form of the photo page.")
    fields: dict[str, str] = {}
    with SpooledTemporaryFile(IN_MEMORY) as file:
        photo = None
        with _arriving():
            parts = await request.multipart()
            for _ in range(MOST_FIELDS):
                if not isinstance(part := await asyncio.wait_for(parts.next(), STALL_SECONDS), BodyPartReader):
                    break
                if part.name == "photo" and part.filename and not photo:
                    await _copy(lambda: part.read_chunk(IN_MEMORY), photo := file, "That photo", LARGEST_PHOTO)
                else:
                    with SpooledTemporaryFile(IN_MEMORY) as text:
                        await _copy(part.read_chunk, text, "A field of that form", LONGEST_FIELD)
                        fields[part.name or ""] = text.read().decode(errors="replace")
        yield fields, photo


async def _copy(read: Callable[[], Awaitable[bytes]], file: IO[bytes], what: str, largest: int) -> None:
    while chunk := await asyncio.wait_for(read(), STALL_SECONDS):
        _check(file.tell() + len(chunk), what, largest)
        with reading("The host could not keep the upload"):
            file.write(chunk)
            file.flush()
    file.seek(0)


def _check(size: int, what: str, largest: int) -> None:
    if size > largest:
        raise web.HTTPRequestEntityTooLarge(largest, size, text=too_large(what, largest))


@contextmanager
def _arriving() -> Iterator[None]:
    try:
        yield
    except TimeoutError:
        raise web.HTTPRequestTimeout(text=f"Nothing more came for {STALL_SECONDS} s.") from None
    # aiohttp has no one error for a broken form.
    except (ConnectionError, HttpProcessingError, web.RequestPayloadError, ValueError, RuntimeError) as error:
        raise BadInput("What was sent is damaged or cut short.") from error
