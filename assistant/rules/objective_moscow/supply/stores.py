"""Two ways to keep what has been worked out."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from assistant.hexes import Hex

T = TypeVar("T")


class ByHex(dict[Hex, T]):
    """Works out each hex's entry when it is first wanted. After that it costs no more than a look-up."""

    def __init__(self, find: Callable[[Hex], T]) -> None:
        self._find = find

    def __missing__(self, label: Hex) -> T:
        found = self[label] = self._find(label)
        return found


class Recent(Generic[T]):
    """Keeps the last few things asked for."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._kept: dict[Hashable, T] = {}

    @property
    def latest(self) -> T | None:
        return next(reversed(self._kept.values()), None)

    def newest(self, count: int) -> list[T]:
        return list(self._kept.values())[-count:]

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        found = self._kept.pop(key, None)
        found = self._kept[key] = make() if found is None else found
        if len(self._kept) > self._size:
            del self._kept[next(iter(self._kept))]
        return found

    def clear(self) -> None:
        self._kept.clear()
