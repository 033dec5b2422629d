"""The demo with no window. It plays as any device does: it sees views, and sends actions."""

from collections.abc import Iterable
from pathlib import Path

from assistant.errors import Illegal, reading
from hexsight.questions import working_lines
from protocol.client import Connection
from protocol.prompts import Action, Field, Form, Picks
from protocol.views import View


async def play(connection: Connection, out: Path) -> None:
    await _accept_photo(connection, out / "annotated.jpg")
    await _act(connection, "end-phase")
    await _act(connection, "table", {"table": ("mobile",)})
    await _fight(connection, "garrison")
    await _act(connection, "end-phase")
    _say("Supply", _supply(connection.view))
    score = connection.view.score
    _say("Score", [*(f"{side.name}: {side.points}" for side in score.sides), score.verdict])


async def _accept_photo(connection: Connection, file: Path) -> None:
    notice = connection.view.notices[0]
    picture = await connection.host.file(notice.picture)
    with reading(file):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(picture)
    _say(notice.title, [notice.text, *map(str, notice.notes), f"The annotated picture is {file}"])
    await _act(connection, "accept-photo")


async def _fight(connection: Connection, defender: str) -> None:
    """Each side throws in everything that it is offered."""
    await _act(connection, "attack", await _everything(connection, "attack", {"on": (defender,)}))
    await _act(connection, "fire", await _everything(connection, "fire", {}))
    await _act(connection, "draw")
    before = len(connection.view.log)
    await _act(connection, "roll")
    if working := connection.view.working:
        _say(working.title, working_lines(working))
    while (verb := connection.view.prompt.forms[0].verb) != "attack":
        await _act(connection, verb, await _first_choices(connection, verb))
    _say("Retreat and advance", (f"{line.case:>6}  {line.text}" for line in connection.view.log[before + 2 :]))


async def _everything(connection: Connection, verb: str, picks: Picks) -> Picks:
    fields = (await _preview(connection, verb, picks)).fields
    return {field.name: (str(field.most),) if field.kind == "number" else _offered(field) for field in fields} | picks


async def _first_choices(connection: Connection, verb: str) -> Picks:
    picks: Picks = {}
    while not (form := await _preview(connection, verb, picks)).ready:
        field = next((field for field in form.fields if not field.value), form.fields[-1])
        picks[field.name] = (*field.value, next(value for value in _offered(field) if value not in field.value))
    return picks


def _offered(field: Field) -> tuple[str, ...]:
    return tuple(option.value for option in field.options)


async def _preview(connection: Connection, verb: str, picks: Picks) -> Form:
    reply = await connection.preview(Action(verb, picks))
    if reply.form is None:
        raise Illegal(reply.refusal)
    return reply.form


async def _act(connection: Connection, verb: str, picks: Picks | None = None) -> None:
    if refusal := (await connection.act(Action(verb, picks or {}))).refusal:
        raise Illegal(refusal)


def _supply(view: View) -> Iterable[str]:
    for side in view.supply:
        troubled = [entry for entry in side.entries if entry.tone != "good"]
        yield f"{side.title}: {len(side.entries) - len(troubled)} of {len(side.entries)} units are in supply."
        yield from (f"  {entry.text} ({entry.case})" for entry in troubled)


def _say(title: str, lines: Iterable[str]) -> None:
    print("\n  ".join([f"\n{title}", *lines]))
