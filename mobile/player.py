"""What a player's touches do: which form is open, when it is previewed, and when it is sent. It needs no Kivy.

Touches wait in a queue, so that each meets the form that the one before it led to, however slow the network.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from mobile.cells import Cursor
from mobile.drafts import Draft, Spot
from mobile.guide import is_guided
from protocol.client import Connection
from protocol.drawing import Point
from protocol.messages import Reply
from protocol.prompts import Action, Form, Mark, Note, Picks
from protocol.views import View

Edit = Callable[[Draft], Draft | None]
Job = Callable[[], Awaitable[None]]
Step = tuple[str, ...]


@dataclass(frozen=True)
class Refusal:
    notes: tuple[Note, ...]
    override: Action | None = None
    """What to send if the players accept the breaches."""
    marks: tuple[Mark, ...] = ()


def step_of(view: View) -> Step:
    """Picks last as long as this stays the same."""
    return view.seat, view.prompt.title, *(form.verb for form in view.prompt.forms)


def _task_of(view: View) -> Step:
    """A run of strokes or of a chart's keys goes on while this stays the same, whatever else comes on offer."""
    return view.prompt.title, *(form.verb for form in view.prompt.forms[:1])


def forms_of(view: View) -> dict[str, Form]:
    noticed = [form for notice in view.notices for form in notice.forms]
    return {form.verb: form for form in (*view.prompt.forms, *noticed, *view.tools)}


class Player:
    """`run()` does the work, and `view_changed()` must follow each change of the connection."""

    def __init__(
        self, connection: Connection, on_change: Callable[[], None], on_done: Callable[[Reply], None] = lambda _: None
    ) -> None:
        self.connection = connection
        self.refusal: Refusal | None = None
        self.draft = self._usual()
        self.inspected: Spot | None = None
        """Where the last tap fell, if no field took it."""
        self.cursor = Cursor()
        self._on_change, self._on_done = on_change, on_done
        self._seen = self.view
        self._jobs: asyncio.Queue[tuple[Callable[[], bool], Job]] = asyncio.Queue()

    @property
    def view(self) -> View:
        return self.connection.view

    @property
    def untouched(self) -> bool:
        """The prompt's first form is open, and nothing has been picked in it."""
        draft, forms = self.draft, self.view.prompt.forms
        return not draft or (not draft.picks and bool(forms) and draft.form.verb == forms[0].verb)

    async def run(self) -> None:
        while True:
            is_still_meant, job = await self._jobs.get()
            if is_still_meant():  # or a second tap on "End phase" would end the next phase too
                await job()
                self._on_change()
            self._jobs.task_done()

    async def settled(self) -> None:
        await self._jobs.join()

    def view_changed(self) -> None:
        before, self._seen, self.inspected = self._seen, self.view, None
        if step_of(before) != step_of(self.view) and not self._is_at_a_tool(before.seat):
            self.draft, self.refusal = self._usual(), None
        elif not self.draft or self.draft.form.verb not in forms_of(self.view):
            self.draft = self._usual()
        elif self.untouched:
            self.draft = replace(self.draft, form=self.view.prompt.forms[0])
        elif before != self.view:
            self._queue(self._refresh)
        self._on_change()

    def tap(self, spot: Spot) -> None:
        self._queue(partial(self._tap, spot))

    def press(self, verb: str) -> None:
        """Send a form that has no fields, or open one that has."""
        self._queue(partial(self._press, verb))

    def toggle(self, verb: str, name: str, value: str) -> None:
        self._queue(partial(self._edit, verb, lambda draft: draft.toggled(name, value), may_send=True))

    def enter(self, verb: str, name: str, values: Sequence[str]) -> None:
        """What is being typed passes through values that are not meant, so this never sends the form."""
        self._queue(partial(self._edit, verb, lambda draft: draft.with_values(name, values), may_send=False))

    def give(self, verb: str, name: str, values: Sequence[str]) -> None:
        """A whole value at once, such as an upload."""
        self._queue(partial(self._edit, verb, lambda draft: draft.with_values(name, values), may_send=True))

    def draw(self, points: Sequence[Point]) -> None:
        if self.draft:
            edit = partial(self._edit, self.draft.form.verb, lambda draft: draft.stroked(points), may_send=True)
            self._queue(edit, _task_of)

    def point(self, cursor: Cursor) -> None:
        self.cursor = cursor
        self._on_change()

    def put(self, verb: str, name: str, value: str) -> None:
        """Press a key of a chart's keypad. It fills the cell that is due once the keys before it have been answered."""
        cursor, self.cursor = self.cursor, Cursor(self.cursor.start)
        self._queue(partial(self._put, verb, name, value, cursor), _task_of)

    def add(self, verb: str, amount: int | None, name: str) -> None:
        self._queue(partial(self._edit, verb, lambda draft: draft.adding(name, amount), may_send=False))

    def finish(self, verb: str, name: str, value: str) -> None:
        """Make a last pick, and send the form with it."""
        self.enter(verb, name, [value])
        self.submit(verb)

    def aim(self, name: str) -> None:
        self._queue(partial(self._aim, name))

    def submit(self, verb: str) -> None:
        self._queue(partial(self._submit, verb))

    def override(self) -> None:
        self._queue(self._override)

    def cancel(self) -> None:
        """Dismiss the refusal, or else drop the picks and return to the prompt's first form."""
        if not self.refusal:
            self.draft = self._usual()
        self.refusal = self.inspected = None
        self._on_change()

    def _is_at_a_tool(self, seat: str) -> bool:
        """A half-made correction outlasts the step, which the other player may end at any moment."""
        view, draft = self.view, self.draft
        return bool(seat and seat == view.seat and draft and any(tool.verb == draft.form.verb for tool in view.tools))

    def _queue(self, job: Job, subject: Callable[[View], Step] = step_of) -> None:
        before = subject(self.view)
        # Touches made while offline are dropped: played back minutes later, they would surprise everyone.
        if self.connection.online:
            self._jobs.put_nowait((lambda: subject(self.view) == before, job))

    def _usual(self) -> Draft | None:
        forms = self.view.prompt.forms
        return Draft(forms[0]) if forms else None

    async def _tap(self, spot: Spot) -> None:
        before = self.draft
        for edited in before.tapped(spot) if before else ():
            form = await self._preview(edited)
            if not form:
                return
            if before and before.took(edited, form):
                await self._take(edited.previewed(form), may_send=True)
                return
        self.inspected = spot

    async def _put(self, verb: str, name: str, value: str, cursor: Cursor) -> None:
        fields = self.draft.form.fields if self.draft else ()
        if cell := next((cursor.cell(field.chart) for field in fields if field.name == name and field.chart), None):
            await self._edit(verb, lambda draft: draft.with_values(name, (cell.id, value)), may_send=True)
        if self.refusal:
            self.cursor = replace(cursor, typed="")

    async def _press(self, verb: str) -> None:
        offered = forms_of(self.view).get(verb)
        if offered and not offered.fields:
            await self._send(Action(verb), offered.marks)
        elif offered:
            in_lobby = not self.view.seats and not is_guided(self.view)  # whose forms all ask for the same game
            await self._open(offered, self.draft.picks if self.draft and in_lobby else {})

    async def _open(self, offered: Form, picks: Picks) -> None:
        """With those of the picks that it takes."""
        if form := await self._preview(Draft(offered, picks)):
            taken = {each.name: each.value for each in form.fields if each.name in picks and each.value}
            await (self._take(Draft(form, taken), may_send=False) if taken == picks else self._open(offered, taken))

    async def _edit(self, verb: str, edit: Edit, *, may_send: bool) -> None:
        offered = forms_of(self.view).get(verb)
        start = self.draft if self.draft and self.draft.form.verb == verb else Draft(offered) if offered else None
        edited = edit(start) if start else None
        if edited and (form := await self._preview(edited)):
            await self._take(edited.previewed(form), may_send=may_send)

    async def _take(self, draft: Draft, *, may_send: bool) -> None:
        before, self.draft = self.draft, draft
        self.refusal = self.inspected = None
        if may_send and draft.form.ready and not draft.form.submit:
            await self._send(draft.action, draft.form.marks)
            if self.refusal and self.draft is draft:
                self.draft = before  # without the pick that sent it, or the next pick would send it again

    async def _aim(self, name: str) -> None:
        self.draft = self.draft and self.draft.aiming(name)

    async def _submit(self, verb: str) -> None:
        if self.draft and self.draft.form.verb == verb and self.draft.form.ready:
            await self._send(self.draft.action, self.draft.form.marks)

    async def _override(self) -> None:
        if self.refusal and self.refusal.override:
            await self._send(self.refusal.override, self.refusal.marks)

    async def _refresh(self) -> None:
        if (draft := self.draft) and not self.untouched:
            form = await self._preview(draft)
            self.draft = draft.previewed(form) if form else self._usual()

    async def _preview(self, draft: Draft) -> Form | None:
        """None if the host refuses, or if the game has moved on meanwhile."""
        step = step_of(self.view)
        reply = await self.connection.preview(draft.action)
        if step != step_of(self.view):
            return None
        if reply.refusal:
            self.refusal = Refusal(reply.refusal)
        return reply.form

    async def _send(self, action: Action, marks: tuple[Mark, ...]) -> None:
        self.inspected = None
        reply = await self.connection.act(action)
        if reply.refusal:
            accepted = tuple(dict.fromkeys(action.overrides + reply.refusal))
            override = replace(action, overrides=accepted) if reply.overridable else None
            self.refusal = Refusal(reply.refusal, override, marks)
        else:
            self.draft, self.refusal = self._usual(), None
            self._on_done(reply)
