"""A terminal obeys some characters, so none that came in a name or a file may reach it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO

from protocol.text import plain


class _Plain:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        return self._stream.write(plain(text))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


@contextmanager
def plain_output() -> Iterator[None]:
    """For all that is printed or logged within the block."""
    out, errors = (stream and _Plain(stream) for stream in (sys.stdout, sys.stderr))  # a window may have neither
    with redirect_stdout(out), redirect_stderr(errors):
        yield
