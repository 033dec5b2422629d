"""Yes, no, or not known until the owner has looked at the map."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NoReturn

from assistant.facts import Need


@dataclass(frozen=True)
class Maybe:
    value: bool | None
    ask: Callable[[], Iterable[Need]] = tuple
    """Questions are dear to word and seldom put, so they wait until they are wanted."""

    @property
    def surely(self) -> bool:
        return self.value is True

    @property
    def possibly(self) -> bool:
        return self.value is not False

    @property
    def needs(self) -> list[Need]:
        return list(self.ask()) if self.value is None else []

    def __bool__(self) -> NoReturn:
        raise TypeError("say surely or possibly, so that the unknown is never taken for an answer")

    def __invert__(self) -> "Maybe":
        return self if self.value is None else known(not self.value)

    def __and__(self, other: "Maybe") -> "Maybe":
        return other if self.value else all_of((self, other))

    def __or__(self, other: "Maybe") -> "Maybe":
        return self if self.value else any_of((self, other))


YES, NO = Maybe(True), Maybe(False)


def known(value: bool) -> Maybe:
    return YES if value else NO


def all_of(parts: Iterable[Maybe]) -> Maybe:
    unknown = []
    for part in parts:
        if part.value is False:
            return NO
        if part.value is None:
            unknown.append(part)
    return Maybe(None, lambda: [need for part in unknown for need in part.needs]) if unknown else YES


def any_of(parts: Iterable[Maybe]) -> Maybe:
    return ~all_of(~part for part in parts)
