"""What one side sees of a game. Nothing reaches a device but through here."""

from dataclasses import replace
from functools import cache, lru_cache

from assistant.board import Board
from assistant.counters import counters, faces
from assistant.drawing.board import draw_board, is_drawn
from assistant.engine.catching_up import phases_of_a_turn
from assistant.engine.corrections import correction_forms
from assistant.engine.partners import seats_of, side_of
from assistant.engine.position import Position, remembered
from assistant.engine.secrets import ONLOOKER, hidden_from
from assistant.engine.state import Line
from assistant.facts import Fact
from assistant.files.journal import Entry as JournalEntry
from assistant.files.wordings import read_rulebook
from assistant.game import Game
from assistant.match import Match, summary
from assistant.overlays import overlays
from assistant.seating import END_PHASE, forms_for
from assistant.setting import Setting
from assistant.supply_list import supply_sections
from protocol.codec import content_hash, dumps
from protocol.prompts import Action, Form, Mark, Note, Prompt
from protocol.views import Entry, LogLine, Score, Section, TurnRecord, View

LOG_ENTRIES = 60
NEWS_LINES = 8
NOTHING_PICKED = Action("")

_log_line = lru_cache(maxsize=4096)(LogLine)  # views that share their lines are quick to compare


@lru_cache(maxsize=8)
def board_file(setting: Setting) -> tuple[str, bytes]:
    """The board's drawing as JSON, and its content hash."""
    on_the_map = sorted((key, fact) for key, fact in setting.facts.items() if is_drawn(key, fact))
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


def view(match: Match, seat: str, shared: bool = False) -> View:
    """`seat` is "" for a spectator. A device that is `shared` by several sides is shown no secret of the log's."""
    position = match.position
    seen = position_view(position, match.journal.newest(LOG_ENTRIES), seat, "" if shared else side_of(seat))
    tools = (*_undo_forms(match), *_corrections(position)) if seat else ()
    return replace(seen, notices=_undo_notices(match, seat), tools=tools, dice=match.rolled)


def position_view(position: Position, tail: list[tuple[JournalEntry, bool]], seat: str, reader: str) -> View:
    """`tail` is as `Journal.newest` gives it. `seat` gets its forms, and `reader` the log lines meant for it."""
    eyes = side_of(seat) or reader
    return View(
        revision=tail[0][0].revision,
        title=f"{position.game.title_of(position.scenario)}{', quick combat' * position.state.is_quick}",
        board="" if position.state.is_quick else board_file(position.setting)[0],
        prompt=_with_news(_prompt(position, seat), readable(tail[0][0], reader)),
        seat=seat,
        counters=counters(position, eyes),
        faces=faces(position),
        working=position.state.last_combat,
        log=tuple(
            _log_line(line.text, line.case, line.turn, line.die, undone)
            for entry, undone in reversed(tail)
            for line in readable(entry, reader)
        ),
        record=_record(position),
        score=_score(position),
        supply=supply_sections(position, eyes),
        rulebook=rulebook_file(position.game)[0],
        overlays=overlays(position),
    )


def readable(entry: JournalEntry, side: str) -> list[Line]:
    lines = (line if side in (line.audience or [side]) else replace(line, text=line.cover) for line in entry.lines)
    return [line for line in lines if line.text]


@remembered
def _corrections(position: Position) -> tuple[Form, ...]:
    return correction_forms(position, NOTHING_PICKED)


@remembered
def _prompt(position: Position, seat: str) -> Prompt:
    side = side_of(seat)
    if position.step is None:
        return Prompt("The game is over", position.state.verdict)
    prompt, acting = _described(position), position.step.sides(position)
    if side in acting and position.state.turn <= 1 and not position.state.is_quick:
        prompt = replace(prompt, coaching=position.scenario.special.section("coaching").text(position.step.kind, ""))
    if side in acting:
        has_secrets = hidden_from(position, side) != hidden_from(position, ONLOOKER)
        prompt = replace(prompt, forms=forms_for(position, seat), secret=prompt.secret or has_secrets)
        return _with_partners(position, seat, prompt)
    return replace(prompt, text=f"Waiting for {' and '.join(map(position.side_name, acting))}.")


@remembered
def _described(position: Position) -> Prompt:
    return position.state.steps[-1].describe(position)


def _with_partners(position: Position, seat: str, prompt: Prompt) -> Prompt:
    finished = [each for each in seats_of(position, side_of(seat)) if each in position.state.finished]
    if seat in finished and any(form.verb == END_PHASE for form in prompt.forms):
        busy = [position.seats[each] for each in seats_of(position, side_of(seat)) if each not in finished]
        return replace(prompt, text=f"You are done. Waiting for {' and '.join(busy)}.") if busy else prompt
    return replace(prompt, notes=(*(Note("", f"{position.seats[each]} is done.") for each in finished), *prompt.notes))


def _with_news(prompt: Prompt, lines: list[Line]) -> Prompt:
    """What has just happened, so that the players can do the same with the cardboard."""
    notes = [Note(line.case, line.text) for line in lines if line.text != prompt.text][-NEWS_LINES:]
    arrows = [Mark("arrow", line.path) for line in lines if len(line.path) > 1]
    return replace(prompt, notes=(*notes, *prompt.notes), marks=(*arrows, *prompt.marks))


def _undo_forms(match: Match) -> tuple[Form, ...]:
    return *[Form("undo", "Undo")] * bool(match.undoable()), *[Form("redo", "Redo")] * bool(match.redoable())


def _undo_notices(match: Match, seat: str) -> tuple[Prompt, ...]:
    name = match.position.seats.__getitem__
    if seat and match.undo_refused_by not in ("", seat):
        return (Prompt(f"{name(match.undo_refused_by)} refused the undo"),)
    if not match.wanting_undo or not seat:
        return ()
    what = summary([entry for entry, _ in match.undoable()])
    owing = match.must_agree_to_undo()
    if seat in owing:
        title = f"{' and '.join(map(name, sorted(match.wanting_undo)))} asks to undo"
        return (Prompt(title, what, (Form("agree-undo", "Agree"), Form("refuse-undo", "Refuse"))),)
    title = f"Waiting for {' and '.join(map(name, sorted(owing)))} to agree to an undo"
    return (Prompt(title, what, (Form("refuse-undo", "Never mind"),)),)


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
