"""20.4 The Contemporary Campaign's Victory Levels, and suing for peace."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import Ledger
from assistant.engine.state import Step
from assistant.games.objective_moscow.levels import (
    ALLIES,
    LEVELS,
    LOST_ALLY_FIRST,
    PLAYS_ON,
    REACHED,
    SUES,
    TWO_PLAYERS,
    WINS_ON_POINTS,
    ally_of,
    fates,
    has_reached,
    has_sued,
    is_over,
    level,
    lost_figures,
    next_check,
    penalty,
    thresholds,
)
from assistant.games.objective_moscow.winning import Victory
from assistant.hexes import Hex
from assistant.rules.common.scoring import WINS, Verdict, note_standing
from assistant.rules.common.sequence import OUT_OF_PLAY, EndPhase, is_last_phase
from assistant.rules.objective_moscow.alliances import SOVIET, US
from assistant.rules.objective_moscow.chapter import Chapter
from assistant.rules.objective_moscow.nations.victory import tally
from assistant.units import Unit
from protocol.prompts import Action, Form, Note, Prompt
from protocol.views import Entry, SideScore

_FATES = {PLAYS_ON: "Plays on", WINS_ON_POINTS: "Has reached its Victory Level", SUES: "Sues for peace"}
_FATE_KEYS = tuple(prefix + side for prefix in (OUT_OF_PLAY, REACHED) for side in ALLIES)
_AT_PEACE = Note("20.4", "Its side has sued for peace, so it neither moves nor attacks.")


def _conclude(play: Play, judged: Mapping[str, str]) -> None:
    for side, fate in judged.items():
        name, standing = play.now.side_name(side), level(play.now, side)
        play.log(f"{name} level: {standing}. {_FATES[fate]}.", "20.4")
    for side, fate in judged.items():
        if fate != PLAYS_ON:
            play.note((OUT_OF_PLAY if fate == SUES else REACHED) + side, play.state.turn)
    if is_over(play.now) or play.state.turn == max(LEVELS):
        note_standing(play)
        play.done(Verdict("20.4"))
    else:
        play.done()


@dataclass(frozen=True)
class CheckLevels(Step, kind="om.check-levels"):
    """It first forgets an earlier check of the same turn, so that a corrected score is judged afresh."""

    def run(self, play: Play) -> None:
        turn = play.state.turn
        play.erase(*(key for key in _FATE_KEYS if play.now.count(key) == turn))
        play.change(standings=tuple(standing for standing in play.state.standings if standing[0] < turn))
        play.require(lost_figures(play.now, turn))
        judged = fates(play.now, turn)
        play.cite(*play.now.deciding(LOST_ALLY_FIRST, lambda position: fates(position, turn)))
        if None in judged.values():
            play.done(JudgeLevels())
        else:
            _conclude(play, {side: fate for side, fate in judged.items() if fate})


@dataclass(frozen=True)
class JudgeLevels(Step, kind="om.judge-levels"):
    def sides(self, position: Position) -> tuple[str, ...]:
        return position.all_sides

    def describe(self, position: Position) -> Prompt:
        turn = position.state.turn
        notes = [
            Note("20.4", f"{position.side_name(side)}: {_needs(position, side, turn)}.")
            for side in fates(position, turn)
        ]
        notes.append(Note("20.4", "A side whose ally sues for peace loses 100 points."))
        text = "They turn on places or figures that nobody has entered, so count them yourselves."
        return Prompt("Check the Victory Levels", text, notes=tuple(notes))

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "levels", "Victory Levels")
        for ally, fate in fates(position, position.state.turn).items():
            filling.choose(ally, position.side_name(ally), _FATES, fate or PLAYS_ON)
        return (filling.form("That is how they stand"),)

    def on_levels(self, play: Play, picks: Picked) -> None:
        play.log("The players check the Victory Levels themselves.", "20.4")
        _conclude(play, {side: picks.one(side) for side in ALLIES if picks.one(side)})


def _needs(position: Position, side: str, turn: int) -> str:
    win, sue = (
        "a figure not entered" if figure is None else f"{figure:+}" for figure in thresholds(position, side, turn)
    )
    return f"wins at {win}, sues for peace at {sue} or less"


class Peace(Chapter):
    switches = (TWO_PLAYERS, LOST_ALLY_FIRST)

    def phase_begins(self, play: Play) -> None:
        """Players who go back by hand to before a check have not yet had its result."""
        play.erase(*(key for key in _FATE_KEYS if (play.now.count(key) or 0) > play.state.turn))

    def closing_steps(self, position: Position) -> Iterator[Step]:
        if position.state.turn in LEVELS and is_last_phase(position):
            yield CheckLevels()

    def mover_bar(self, position: Position, unit: Unit) -> Note | None:
        return _AT_PEACE if has_sued(position, unit.side) else None

    def attack_bar(self, position: Position, unit: Unit, target: Hex) -> Note | None:
        return _AT_PEACE if has_sued(position, unit.side) else None

    def ledgers(self, position: Position) -> Mapping[str, Ledger]:
        deeds = {OUT_OF_PLAY: "sued for peace", REACHED: "reached its Victory Level"}
        return {
            prefix + side: Ledger(f"The turn on which the {position.side_name(side)} side {deed}, or 0")
            for prefix, deed in deeds.items()
            for side in ALLIES
        }

    def ledger_entries(self, position: Position) -> Iterator[Entry]:
        for side in ALLIES:
            name, turn = position.side_name(side), next_check(position)
            if has_sued(position, side):
                yield Entry(f"The {name} side", "Has sued for peace", "20.4", "bad")
            elif has_reached(position, side):
                yield Entry(f"The {name} side", _FATES[WINS_ON_POINTS], "20.4", "good")
            else:
                yield Entry(f"At the end of turn {turn}, the {name} side", _needs(position, side, turn), "20.4")


class ByLevels(Victory):
    """The US and Chinese figures are their levels. The Soviet figure is what it has taken from both."""

    case = "20.4"

    def side_scores(self, position: Position) -> Iterable[SideScore]:
        return [
            _soviet_score(position) if side == SOVIET else _allied_score(position, side) for side in position.all_sides
        ]

    def verdict(self, position: Position, verb: str) -> str | None:
        is_decided = verb == WINS and (is_over(position) or position.state.turn == max(LEVELS))
        judged = {} if is_decided else fates(position, next_check(position))
        if None in judged.values():
            return None
        winners = [side for side in ALLIES if has_reached(position, side) or judged.get(side) == WINS_ON_POINTS]
        when = "" if is_decided else f" of turn {next_check(position)}"
        if len(winners) == len(ALLIES):
            return f"The Chinese side {verb}, and so does the US side: each has reached its Victory Level{when}."
        if winners and not position.is_on(TWO_PLAYERS):
            return f"The {position.side_name(winners[0])} side {verb}: it has reached its Victory Level{when}."
        if all(has_sued(position, side) or judged.get(side) == SUES for side in ALLIES):
            return f"The Soviet side {verb}: both its enemies sue for peace."
        short = f"the {position.side_name(ally_of(winners[0]))} side has not" if winners else "neither enemy has"
        return f"The Soviet side {verb}: {short} reached its Victory Level{when}."

    def after_adjusting(self) -> tuple[Step, ...]:
        return CheckLevels(), EndPhase()


def _allied_score(position: Position, side: str) -> SideScore:
    against = tally(position, SOVIET, side)
    lost = against.least + position.adjustment(SOVIET) * (side == US)
    figure = f"{-lost:+}" if against.is_sure else f"{-lost:+} so far; places not yet entered may add to them"
    entries = [*tally(position, side).entries, Entry("Soviet points against it", figure, "20.4")]
    if penalty(position, side):
        entries.append(Entry("Its ally has sued for peace", f"{-penalty(position, side):+}", "20.4", "bad"))
    return SideScore(side, position.side_name(side), level(position, side).exactly, tuple(entries))


def _soviet_score(position: Position) -> SideScore:
    tallies = {side: tally(position, SOVIET, side) for side in ALLIES}
    entries = [
        replace(entry, text=f"From the {position.side_name(side)} side. {entry.text}")
        for side, count in tallies.items()
        for entry in count.entries
    ]
    if position.adjustment(SOVIET):
        entries.append(Entry("Soviet adjustments count against the US side", case="20.4"))
    total = sum(count.least for count in tallies.values()) + position.adjustment(SOVIET)
    is_sure = all(count.is_sure for count in tallies.values())
    return SideScore(SOVIET, position.side_name(SOVIET), total if is_sure else None, tuple(entries))
