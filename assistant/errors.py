"""One exception for each kind of mistake."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from protocol.prompts import Note


class BadInput(Exception):
    """A file, option or action that cannot be used. The message is one line that names the cause."""


class Illegal(Exception):
    """The rules forbid it. Players may override these breaches, unless the action is `Impossible`."""

    def __init__(self, breaches: Iterable[Note]) -> None:
        self.breaches = tuple(breaches)
        super().__init__("; ".join(map(str, self.breaches)))


class Impossible(Illegal):
    """An action that has no meaning in this position, so that no agreement can allow it."""

    def __init__(self, text: str, case: str = "") -> None:
        super().__init__([Note(case, text)])


@contextmanager
def reading(source: Path | str) -> Iterator[None]:
    """Put the name of a file, or of a part of one, before whatever goes wrong while it is used."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{source}: {error}") from error
    except OSError as error:
        raise BadInput(f"{source}: {(error.strerror or str(error)).lower()}") from error
