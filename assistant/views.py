"""What one side sees of a game. Nothing reaches a device but through here."""

from dataclasses import replace
from functools import cache, lru_cache

from assistant.board import Board
from assistant.drawing.board import draw_board
from assistant.drawing.counters import draw_face
from assistant.engine.catching_up import phases_of_a_turn
from assistant.engine.corrections import correction_forms
from assistant.engine.position import Position, remembered
from assistant.engine.rules import UNSUPPLIED
from assistant.engine.state import Line, bottom_first
from assistant.engine.transition import step_forms
from assistant.facts import Fact, holds_on_every_map
from assistant.files.journal import Entry as JournalEntry
from assistant.files.wordings import read_rulebook
from assistant.game import Game
from assistant.match import Match, summary
from assistant.overlays import overlays, supply_marks
from assistant.setting import Setting
from assistant.supply import SupplyLine
from assistant.units import Unit
from protocol.codec import content_hash, dumps
from protocol.prompts import Action, Form, Mark, Note, Prompt, Tone
from protocol.views import Counter, Entry, LogLine, Score, Section, TurnRecord, View

LOG_ENTRIES = 60
NEWS_LINES = 8
NOTHING_PICKED = Action("")

_drawn_face = lru_cache(maxsize=4096)(draw_face)


@lru_cache(maxsize=8)
def board_file(setting: Setting) -> tuple[str, bytes]:
    """The board's drawing as JSON, and its content hash."""
    on_the_map = sorted((key, fact) for key, fact in setting.facts.items() if not holds_on_every_map(key))
    return _drawn_board(setting.game, tuple(on_the_map))


@lru_cache(maxsize=8)
def _drawn_board(game: Game, facts: tuple[tuple[str, Fact], ...]) -> tuple[str, bytes]:
    """A full map is slow to draw, and stays the same when a chart's cell is entered or the game is opened again."""
    content = dumps(draw_board(game, Board(dict(facts)))).encode()
    return content_hash(content), content


@cache
def rulebook_file(game: Game) -> tuple[str, bytes]:
    """The same for its rules in our words."""
    content = dumps(read_rulebook(game)).encode()
    return content_hash(content), content


def view(match: Match, side: str, shared: bool = False) -> View:
    """`side` is "" for a spectator. A device that is `shared` by several sides is shown nobody's secrets."""
    position = match.position
    seen = position_view(position, match.journal.newest(LOG_ENTRIES), side, "" if shared else side)
    tools = (*_undo_forms(match), *correction_forms(position, NOTHING_PICKED)) if side else ()
    return replace(seen, notices=_undo_notices(match, side), tools=tools, dice=match.rolled)


def position_view(position: Position, tail: list[tuple[JournalEntry, bool]], side: str, reader: str) -> View:
    """`tail` is as `Journal.newest` gives it. `side` gets its forms, and `reader` the log lines meant for it."""
    faces = {_face_key(position, unit): unit for unit in position.state.units.values()}
    return View(
        revision=tail[0][0].revision,
        title=f"{position.game.title_of(position.scenario)}{', quick combat' * position.state.is_quick}",
        board="" if position.state.is_quick else board_file(position.setting)[0],
        prompt=_with_news(_prompt(position, side), readable(tail[0][0], reader)),
        seat=side,
        counters=_counters(position),
        faces={key: _drawn_face(position.game, unit.face, _band(position, unit)) for key, unit in faces.items()},
        working=position.state.last_combat,
        log=tuple(
            LogLine(line.text, line.case, line.turn, line.die, undone)
            for entry, undone in reversed(tail)
            for line in readable(entry, reader)
        ),
        record=_record(position),
        score=_score(position),
        supply=_supply(position),
        rulebook=rulebook_file(position.game)[0],
        overlays=overlays(position),
    )


def readable(entry: JournalEntry, side: str) -> list[Line]:
    return [line for line in entry.lines if not line.audience or side in line.audience]


@remembered
def _prompt(position: Position, side: str) -> Prompt:
    if position.step is None:
        return Prompt("The game is over", position.state.verdict)
    prompt, acting = position.step.describe(position), position.step.sides(position)
    if side in acting and position.state.turn <= 1 and not position.state.is_quick:
        prompt = replace(prompt, coaching=position.scenario.special.section("coaching").text(position.step.kind, ""))
    if side in acting:
        return replace(prompt, forms=step_forms(position, side, NOTHING_PICKED))
    return replace(prompt, text=f"Waiting for {' and '.join(map(position.side_name, acting))}.")


def _with_news(prompt: Prompt, lines: list[Line]) -> Prompt:
    """What has just happened, so that the players can do the same with the cardboard."""
    notes = [Note(line.case, line.text) for line in lines if line.text != prompt.text][-NEWS_LINES:]
    arrows = [Mark("arrow", line.path) for line in lines if len(line.path) > 1]
    return replace(prompt, notes=(*notes, *prompt.notes), marks=(*arrows, *prompt.marks))


def _undo_forms(match: Match) -> tuple[Form, ...]:
    return *[Form("undo", "Undo")] * bool(match.undoable()), *[Form("redo", "Redo")] * bool(match.redoable())


def _undo_notices(match: Match, side: str) -> tuple[Prompt, ...]:
    if side and match.undo_refused_by not in ("", side):
        return (Prompt(f"{match.position.side_name(match.undo_refused_by)} refused the undo"),)
    if not match.wanting_undo or not side:
        return ()
    name, what = match.position.side_name, summary([entry for entry, _ in match.undoable()])
    owing = match.must_agree_to_undo()
    if side in owing:
        title = f"{' and '.join(map(name, sorted(match.wanting_undo)))} asks to undo"
        return (Prompt(title, what, (Form("agree-undo", "Agree"), Form("refuse-undo", "Refuse"))),)
    title = f"Waiting for {' and '.join(map(name, sorted(owing)))} to agree to an undo"
    return (Prompt(title, what, (Form("refuse-undo", "Never mind"),)),)


@remembered
def _counters(position: Position) -> dict[str, Counter]:
    stacks = (bottom_first(position.state, stack) for stack in position.stacks.values())
    levels = {unit.id: level for stack in stacks for level, unit in enumerate(stack)}
    return {unit.id: _counter(position, unit, levels.get(unit.id, 0)) for unit in position.state.units.values()}


def _counter(position: Position, unit: Unit, level: int) -> Counter:
    badges = tuple(badge for badge in position.rules.badges if badge in unit.marks)
    place = (unit.location, "") if unit.on_map else ("", position.rules.whereabouts(position, unit))
    return Counter(position.name(unit), unit.side, _face_key(position, unit), *place, badges, level)


def _band(position: Position, unit: Unit) -> str:
    return position.scenario.side(unit.side).colour


def _face_key(position: Position, unit: Unit) -> str:
    return f"{unit.face.key}/{unit.side}" if _band(position, unit) else unit.face.key


@remembered
def _record(position: Position) -> TurnRecord:
    state = position.state
    phase = "Game over" if state.verdict else position.phase_name
    sections = (*position.rules.record(position), *_switches(position))
    phases = tuple(position.name_of_phase(*each) for each in phases_of_a_turn(position))
    return TurnRecord(
        state.turn, position.scenario.turns, phase, sections, phases, position.rules.arrival_turns(position)
    )


def _switches(position: Position) -> tuple[Section, ...]:
    """Only those that are not as usual, because those are the ones that a player may forget."""
    unusual = [switch for switch in position.rules.switches if position.is_on(switch) != switch.is_usually_on]
    entries = tuple(Entry(switch.text(position.is_on(switch)), case=switch.case) for switch in unusual)
    return (Section("Options and changed rulings", entries),) if entries else ()


@remembered
def _score(position: Position) -> Score:
    return position.rules.score(position)


@remembered
def _supply(position: Position) -> tuple[Section, ...]:
    sections = []
    for side in position.all_sides:
        lines = [(unit, position.rules.supply_line(position, unit)) for unit in position.friends(side)]
        entries = [_supply_entry(position, unit, line) for unit, line in lines if line]
        if len(entries) > 1 and len({(line, UNSUPPLIED in unit.marks) for unit, line in lines}) == 1:
            entries = [_for_the_whole_side(position, lines[0][0], entries)]
        sections.append(
            Section(position.side_name(side), tuple(sorted(entries, key=lambda entry: entry.tone == "good")))
        )
    return tuple(section for section in sections if section.entries)


def _for_the_whole_side(position: Position, first: Unit, entries: list[Entry]) -> Entry:
    marks = tuple(dict.fromkeys(mark for entry in entries for mark in entry.marks))
    return replace(entries[0], text=entries[0].text.replace(position.name_at(first), "Every unit"), marks=marks)


def _supply_entry(position: Position, unit: Unit, line: SupplyLine) -> Entry:
    """The line as it runs now, beside the status that holds for this phase."""
    supplied = UNSUPPLIED not in unit.marks
    tone: Tone = "warn" if line.open != supplied else "good" if supplied else "bad"
    text = f"{position.name_at(unit)} {line.text}" + ", which counts from the next phase" * (
        line.open == (not supplied)
    )
    marks = supply_marks(unit, line, tone)
    return Entry(text, "In supply" if supplied else "Out of supply", position.rules.supply_case, tone, tuple(marks))
