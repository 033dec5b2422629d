"""Advice for a first game, which the player can put away."""

from collections.abc import Callable, Iterator
from functools import partial

from mobile.panels.cases import prose
from mobile.panels.parts import Part, group, part


class Coach:
    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._read: set[str] = set()
        self._silent = False

    @property
    def hushed(self) -> bool:
        return self._silent or bool(self._read)

    def card(self, advice: str) -> Iterator[Part]:
        if advice and not self._silent and advice not in self._read:
            answers = [
                part("Push", text="No more tips", look="quiet", action=self._silence),
                part("Push", text="Got it", look="plain", action=partial(self._dismiss, advice)),
            ]
            yield group("Coaching", [part("CoachHead"), *prose("Advice", advice), group("Buttons", answers)])

    def recall(self) -> None:
        self._read, self._silent = set(), False
        self._on_change()

    def _dismiss(self, advice: str) -> None:
        self._read.add(advice)
        self._on_change()

    def _silence(self) -> None:
        self._silent = True
        self._on_change()
