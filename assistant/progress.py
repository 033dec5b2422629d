"""How a long step says how far it has got, without knowing who listens."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from protocol.prompts import Progress

_listener: ContextVar[Callable[[Progress], None]] = ContextVar("listener", default=lambda progress: None)


def report(text: str, share: float | None = None) -> None:
    _listener.get()(Progress(text, share))


@contextmanager
def listening(hear: Callable[[Progress], None]) -> Iterator[None]:
    token = _listener.set(hear)
    try:
        yield
    finally:
        _listener.reset(token)
