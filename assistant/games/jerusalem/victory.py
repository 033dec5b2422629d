"""23.16 The bridges, the city, and what they cost."""

from collections.abc import Iterator, Sequence

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.games.jerusalem.armies import ISRAELI, JORDANIAN, is_garrison, is_home_defense
from assistant.games.jerusalem.places import BRIDGES, CITY, COAST, TEL_AVIV, hexes_of
from assistant.games.jerusalem.rulings import PASSING_CAPTURES
from assistant.hexes import Hex
from assistant.rules.modern_battles.bridges import blown
from assistant.rules.modern_battles.objectives import Objective, take, take_occupied
from assistant.rules.modern_battles.scoring import WINS, Verdict, counted, level_words, lost
from assistant.rules.modern_battles.sequence import is_last_phase
from assistant.units import Unit
from protocol.prompts import Mark
from protocol.views import Entry, SideScore

CASE = "23.16"
LEVELS = ("Marginal", "Tactical", "Decisive")
QUARTERS = tuple(Objective(f"Jerusalem {label}", (label,), JORDANIAN) for label in CITY)
DEADLINE, BEARABLE_LOSSES = 6, 6
IN_TIME, ON_THE_COAST = "both-aims-in-time", "turn-on-the-coast"


def capture(play: Play, unit: Unit, path: Sequence[Hex]) -> None:
    take(play, unit, path, QUARTERS, CASE)
    if unit.side == JORDANIAN and not hexes_of(play.now, TEL_AVIV).isdisjoint(path):
        _end(play, "it has entered Tel Aviv")


def take_stock(play: Play) -> None:
    take_occupied(play, QUARTERS, CASE)
    if not is_last_phase(play.now):
        return
    turn = play.state.turn
    if turn <= DEADLINE and _aims_met(play.now) == 2 and not play.now.count(IN_TIME):
        play.note(IN_TIME, turn)
        play.log("Israel has the bridges and the city in time for a Decisive victory.", CASE)
    if _on_the_coast(play.now) and play.now.count(ON_THE_COAST) == turn - 1:
        _end(play, "it has held the coast for two turns running")
    elif _on_the_coast(play.now):
        play.note(ON_THE_COAST, turn)
        play.log("Jordan ends the turn on the coast, and wins if it does so again in the next.", CASE)


def verdict(position: Position, verb: str) -> str:
    aims, losses = _aims_met(position), _losses(position)
    in_time = position.count(IN_TIME) or (aims == 2 and position.state.turn <= DEADLINE)
    level = (len(LEVELS) if in_time else aims) - max(losses - BEARABLE_LOSSES, 0)
    gains = f"{len(blown(position))} of the {BRIDGES} bridges and {len(_taken(position))} of the {len(CITY)} city hexes"
    gains += f", had all of them by turn {DEADLINE}" * bool(in_time)
    return f"{_words(position, level, verb)}: Israel has {gains}, and has lost {counted(losses, 'unit')}."


def side_scores(position: Position) -> Iterator[SideScore]:
    """There are no points to count, only conditions to meet."""
    ends, taken = tuple(end for bridge in blown(position) for end in bridge), _taken(position)
    entries = {
        ISRAELI: (
            Entry(f"Bridges blown, of {BRIDGES}", str(len(blown(position))), CASE, marks=(Mark("hexes", ends),)),
            Entry(f"Jerusalem hexes, of {len(CITY)}", str(len(taken)), CASE, marks=(Mark("hexes", taken),)),
        ),
        JORDANIAN: (
            Entry(
                f"Israeli units destroyed; each over {BEARABLE_LOSSES} costs Israel a level",
                str(_losses(position)),
                CASE,
            ),
            Entry(
                "Units on the coast",
                str(len(_on_the_coast(position))),
                CASE,
                marks=(Mark("hexes", _on_the_coast(position)),),
            ),
        ),
    }
    return (SideScore(side, position.side_name(side), None, entries[side]) for side in position.all_sides)


def _words(position: Position, level: int, verb: str) -> str:
    """Anything short of an Israeli victory is a Decisive one for Jordan."""
    names = [position.side_name(ISRAELI), position.side_name(JORDANIAN)]
    return level_words(level if level > 0 else -len(LEVELS), names, LEVELS, verb)


def _end(play: Play, why: str) -> None:
    play.push(Verdict(f"{_words(play.now, 0, WINS)}: {why}.", CASE))


def _taken(position: Position) -> tuple[Hex, ...]:
    holder = Objective.holder if position.is_on(PASSING_CAPTURES) else Objective.occupier
    return tuple(quarter.hexes[0] for quarter in QUARTERS if holder(quarter, position) == ISRAELI)


def _aims_met(position: Position) -> int:
    return (len(blown(position)) >= BRIDGES) + (len(_taken(position)) == len(CITY))


def _losses(position: Position) -> int:
    """The garrison of Mount Scopus, Israel's only one, counts twice."""
    return sum(1 + is_garrison(unit) for unit in lost(position, [ISRAELI]) if not is_home_defense(unit))


def _on_the_coast(position: Position) -> tuple[Hex, ...]:
    return tuple(unit.location for unit in position.friends(JORDANIAN) if unit.location in hexes_of(position, COAST))
