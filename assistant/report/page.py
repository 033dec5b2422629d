"""What the report says: the result, the score, the dice, and each turn with its map and its combats."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from assistant.drawing.board import draw_board
from assistant.engine.state import Line, State
from assistant.files.journal import Entry
from assistant.match import Match
from assistant.report.markup import Content, Markup, tag
from assistant.report.pictures import definition, map_picture, score_chart
from assistant.views import position_view, readable, view
from protocol.prompts import Working
from protocol.views import View

NOTHING_RUNS = "default-src 'none'; style-src 'unsafe-inline'"


@dataclass
class Turn:
    end: tuple[Entry, State] | None = None
    combats: list[tuple[str, Working]] = field(default_factory=list)
    """Each with the side that attacked."""
    lines: list[tuple[Line, bool]] = field(default_factory=list)
    """Each with whether it was undone."""


def report(match: Match, players: Sequence[tuple[str, str]] = ()) -> str:
    """It gets passed round, so it tells no side's secrets until the game is over. `players` are sides and names."""
    now, turns = view(match, ""), _turns(match)
    head = [
        Markup('<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'),
        Markup(f'<meta http-equiv="Content-Security-Policy" content="{NOTHING_RUNS}">'),
        tag("title", now.title),
        tag("style", Markup(Path(__file__).with_name("style.css").read_text(encoding="utf-8"))),
    ]
    body = [
        tag("h1", now.title),
        tag("p", f"{match.journal.file.stem}. {_progress(now)}", class_="quiet"),
        (tag("p", f"{side}: {name}", class_="quiet") for side, name in players),
        tag("p", now.score.verdict, class_="verdict"),
        tag("nav", (tag("a", _name(number), href=f"#turn-{number}") for number in turns)),
        tag("section", _score(match, now)),
        tag("section", _dice(match, now)),
        _turn_sections(match, turns),
    ]
    return f"<!doctype html>\n{tag('html', tag('head', head), tag('body', body), lang='en')}\n"


def _turns(match: Match) -> dict[int, Turn]:
    turns: dict[int, Turn] = {}
    before = State()
    for entry, undone, state in match.journal.history():
        for line in entry.lines if match.position.state.verdict else readable(entry, ""):
            turns.setdefault(line.turn, Turn()).lines.append((line, undone))
        if not undone and not entry.undoes:
            turns.setdefault(state.turn, Turn()).end = entry, state
            # The state holds only the newest combat, and two in a row can be just alike.
            fought = state.last_combat
            if fought and (fought != before.last_combat or any(fought.result in line.text for line in entry.lines)):
                turns[state.turn].combats.append((entry.side, fought))
        before = state
    return {number: turn for number, turn in sorted(turns.items()) if turn.end}


def _turn_sections(match: Match, turns: dict[int, Turn]) -> Iterator[Markup]:
    position = match.position
    ends = {
        number: position_view(replace(position, state=turn.end[1]), [(turn.end[0], False)], "", "")
        for number, turn in turns.items()
        if turn.end
    }
    drawings = {key: drawing for seen in ends.values() for key, drawing in seen.faces.items()}
    faces = {key: f"face-{index}" for index, key in enumerate(drawings)}
    board = None if position.state.is_quick else draw_board(position.game, position.board)
    if board:
        drawn = [definition("board", board.drawing), *(definition(faces[key], drawings[key]) for key in faces)]
        yield tag("svg", tag("defs", drawn), class_="definitions", aria_hidden="true")
    for number, turn in turns.items():
        title = f"The map at the end of {_name(number).lower()}"
        picture = [map_picture(board, "board", ends[number].counters.values(), faces, title)] if board else []
        yield tag("section", tag("h2", _name(number)), picture, _combats(match, turn), _log(turn), id=f"turn-{number}")


def _score(match: Match, now: View) -> Iterator[Content]:
    score, position = now.score, match.position
    yield tag("h2", f"Score, in {score.measure}")
    if score.history:
        yield score_chart(score, [position.game.colour_of(side) for side in position.scenario.sides])
    for side in score.sides:
        yield tag("h3", f"{side.name}: {'not known' if side.points is None else side.points}")
        yield _table((), ((entry.text, entry.value, tag("span", entry.case, class_="case")) for entry in side.entries))


def _dice(match: Match, now: View) -> Iterator[Content]:
    rows: list[Sequence[Content]] = []
    for tally in now.dice.tallies:
        for kind, counts in (("Hexsight", tally.hosted), ("Own die", tally.real)):
            if total := sum(counts):
                bars = ([tag("meter", value=count, max=max(counts)), f" {count}"] for count in counts)
                mean = sum(face * count for face, count in enumerate(counts, 1)) / total
                rows.append([match.position.side_name(tally.side), kind, *bars, f"{mean:.2f}"])
    yield tag("h2", "Dice")
    yield _table(("Side", "Rolled by", *"123456", "Mean"), rows) if rows else tag("p", "None has been rolled.")
    yield tag("p", "Rolls that were undone count too.", class_="quiet") if rows else ""


def _combats(match: Match, turn: Turn) -> Content:
    def row(side: str, fought: Working) -> Sequence[Content]:
        strengths = " against ".join(f"{total:g}" for total in (fought.attack, fought.defense) if total is not None)
        strengths = "" if fought.attack is None else strengths
        what = tag("details", tag("summary", fought.title), tag("ul", (tag("li", str(why)) for why in fought.reasons)))
        return (
            match.position.side_name(side),
            what,
            strengths,
            f"{fought.table} {fought.heading}",
            str(fought.die or "none"),
            fought.result,
        )

    headings = ("Rolled by", "Combat", "Strengths", "Column", "Die", "Result")
    return _table(headings, (row(*combat) for combat in turn.combats)) if turn.combats else ""


def _log(turn: Turn) -> Markup:
    def item(line: Line, undone: bool) -> Markup:
        return tag("li", tag("del", line.text) if undone else line.text, " ", tag("span", line.case, class_="case"))

    return tag("details", tag("summary", "Everything that happened"), tag("ul", (item(*each) for each in turn.lines)))


def _table(headings: Sequence[str], rows: Iterable[Sequence[Content]]) -> Markup:
    head = [tag("tr", (tag("th", heading) for heading in headings))] if headings else []
    return tag(
        "div", tag("table", head, (tag("tr", (tag("td", cell) for cell in row)) for row in rows)), class_="scroll"
    )


def _progress(now: View) -> str:
    record = now.record
    return (
        f"The game ended in turn {record.turn}."
        if now.score.final
        else f"{_name(record.turn)}, of {record.turns} turns."
    )


def _name(turn: int) -> str:
    return f"Turn {turn}" if turn else "Set-up"
