"""Which overlays are switched on, and the host's answers for them. It needs no Kivy."""

from collections.abc import Callable
from dataclasses import dataclass

from mobile.tasks import Tasks
from protocol.client import Connection
from protocol.prompts import Action, Mark, Note
from protocol.views import OVERLAY, View


@dataclass(frozen=True)
class Overlay:
    label: str
    pattern: int
    """Its place in the menu."""
    marks: tuple[Mark, ...]
    hints: tuple[Note, ...] = ()


class Overlays:
    """The last answers stay up until newer ones have come, so that nothing flickers at a move."""

    def __init__(self, tasks: Tasks, on_change: Callable[[], None]) -> None:
        self.chosen: frozenset[str] = frozenset()
        self.shown: tuple[Overlay, ...] = ()
        self.busy = False
        self._tasks, self._on_change = tasks, on_change
        self._wanted: tuple[View, frozenset[str], tuple[str, ...]] | None = None

    def toggle(self, value: str) -> None:
        self.chosen ^= {value}
        self._on_change()

    def follow(self, view: View, connection: Connection | None, units: tuple[str, ...]) -> None:
        """The host answers for the present alone, so a past view comes with no connection and gets no overlays."""
        if not connection or not self.chosen:
            self._wanted, self.shown = None, ()
        elif self._wanted != (view, self.chosen, units):
            self._wanted = view, self.chosen, units
            if not self.busy:
                self.busy = True
                self._tasks.start(self._ask(connection))

    async def _ask(self, connection: Connection) -> None:
        asked = None
        try:
            while self._wanted and self._wanted is not asked:
                asked = self._wanted
                answers = await _answers(connection, *asked)
                self.shown = answers if self._wanted else ()
                self._on_change()
        finally:
            self.busy = False


async def _answers(
    connection: Connection, view: View, chosen: frozenset[str], units: tuple[str, ...]
) -> tuple[Overlay, ...]:
    """One question for each, since an answer does not say which of its marks belong to which."""
    answers = []
    for pattern, option in enumerate(view.overlays):
        if option.value in chosen:
            reply = await connection.preview(Action(OVERLAY, {"show": (option.value,), "unit": units}))
            marks, hints = (reply.form.marks, reply.form.hints) if reply.form else ((), reply.refusal)
            answers.append(Overlay(option.label, pattern, marks, hints))
    return tuple(answers)
