"""What the games' victory conditions have in common, and the end of a game."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.rules.common.hooks import hooks
from assistant.switches import Topic
from assistant.units import ELIMINATED, Unit
from protocol.prompts import Action, Form, Prompt
from protocol.views import Entry, SideScore

WINS, WOULD_WIN = "wins", "would win now"
DRAW = "draw"


def leader_words(counts: Mapping[str, int], verb: str) -> str:
    """The start of a sentence, which the caller ends with what was counted."""
    ranked = sorted(counts, key=counts.__getitem__, reverse=True)
    figures = " to ".join(str(counts[name]) for name in ranked)
    if counts[ranked[0]] == counts[ranked[1]]:
        return f"{draw_words(verb)}, at {figures}"
    return f"The {ranked[0]} side {verb}, by {figures}"


def level_words(level: int, names: Sequence[str], levels: Sequence[str], verb: str) -> str:
    """Levels above 0 are the first side's, and those below the second's. None goes past the last of `levels`."""
    if not level:
        return draw_words(verb)
    kind = levels[min(abs(level), len(levels)) - 1]
    return f"The {names[level < 0]} side {verb}, with {'an' if kind[0].lower() in 'aeiou' else 'a'} {kind} victory"


def draw_words(verb: str) -> str:
    return "A draw" if verb == WINS else "It would be a draw now"


def lost(position: Position, nations: Collection[str]) -> list[Unit]:
    return [unit for unit in position.units_in(ELIMINATED) if unit.nation in nations]


def note_standing(play: Play) -> None:
    """At the end of a turn, for the chart."""
    figures = tuple(side.points for side in play.now.rules.score(play.now).sides)
    play.change(standings=(*play.state.standings, (play.state.turn, figures)))


def side_scores(position: Position) -> tuple[SideScore, ...]:
    """Each side's entries end with its adjustments, which a game counts in its own figures."""
    bare = [SideScore(side, position.side_name(side), position.adjustment(side)) for side in position.all_sides]
    scores = bare if position.state.is_quick else hooks(position).side_scores(position)
    return tuple(replace(score, entries=(*score.entries, *_adjustments(position, score.side))) for score in scores)


def verdict(position: Position, verb: str) -> str | None:
    if position.state.is_quick:
        points = {position.side_name(side): position.adjustment(side) for side in position.all_sides}
        return hooks(position).verdict_by_points(points, verb) or f"{leader_words(points, verb)} points."
    return hooks(position).verdict(position, verb)


def _adjustments(position: Position, side: str) -> Iterator[Entry]:
    for made in position.state.adjustments:
        if made.side == side:
            yield Entry(f"{made.note or 'Adjusted by hand'} (turn {made.turn})", f"{made.amount:+}", made.case)


@dataclass(frozen=True)
class Verdict(Step, kind="verdict"):
    """The end of the game. If it turns on places that were never entered, the players say who has won."""

    case: str = ""
    """Of the rule that ends the game early."""

    def run(self, play: Play) -> None:
        if words := verdict(play.now, WINS):
            play.cite(*play.now.deciding(Topic.SCORE, lambda position: verdict(position, WINS)))
            self._end(play, words)

    def sides(self, position: Position) -> tuple[str, ...]:
        return position.all_sides

    def describe(self, position: Position) -> Prompt:
        return Prompt("Who has won?", "The result turns on parts of the map that nobody has entered.")

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "winner", "Winner")
        filling.choose("side", "Winner", {side.id: side.name for side in position.scenario.sides} | {DRAW: "A draw"})
        return (filling.form("End the game"),)

    def on_winner(self, play: Play, picks: Picked) -> None:
        side = picks.one("side")
        words = "A draw" if side == DRAW else f"The {play.now.side_name(side)} side wins"
        self._end(play, f"{words}, by the players' own count.")

    def _end(self, play: Play, words: str) -> None:
        play.unmark(play.state.units.values(), *play.now.rules.phase_marks)
        play.change(verdict=words, steps=())
        play.log(words, self.case or hooks(play.now).cases.verdict)
