"""23.16 The bridges, the city, and what they cost."""

from collections.abc import Iterator, Sequence

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import Ledger
from assistant.games.jerusalem.armies import ISRAELI, JORDANIAN, is_garrison, is_home_defense
from assistant.games.jerusalem.places import BRIDGES, CITY, COAST, NEW_CITY, TEL_AVIV, hexes_of
from assistant.games.jerusalem.rulings import PASSING_CAPTURES
from assistant.hexes import Hex
from assistant.plurals import counted
from assistant.rules.common.scoring import Verdict, level_words, lost
from assistant.rules.common.sequence import is_last_phase
from assistant.rules.modern_battles.bridges import BLOWN, blown, fates
from assistant.rules.modern_battles.objectives import Objective, holder_ledgers, take, take_occupied
from assistant.units import Unit
from protocol.prompts import Mark
from protocol.views import Entry, SideScore

CASE = "23.16"
LEVELS = ("Marginal", "Tactical", "Decisive")
DECISIVE = len(LEVELS)
QUARTERS = tuple(
    Objective(f"Jerusalem {label}", (label,), ISRAELI if label in NEW_CITY else JORDANIAN) for label in CITY
)
DEADLINE, BEARABLE_LOSSES = 6, 6
IN_TIME, ON_THE_COAST, BREAKTHROUGH = "both-aims-in-time", "turn-on-the-coast", "breakthrough"
BREAKTHROUGHS = {TEL_AVIV: "it has entered Tel Aviv", COAST: "it has held the coast for two turns running"}


def capture(play: Play, unit: Unit, path: Sequence[Hex]) -> None:
    take(play, unit, path, QUARTERS, CASE)
    if unit.side == JORDANIAN and not hexes_of(play.now, TEL_AVIV).isdisjoint(path):
        play.note(BREAKTHROUGH, TEL_AVIV)
        play.push(Verdict(case=CASE))


def take_stock(play: Play) -> None:
    """At the end of each phase, which also takes in whatever was corrected by hand."""
    take_occupied(play, QUARTERS, CASE)
    if is_last_phase(play.now):
        _note_deadline(play)
        _note_coast(play)
    if _breakthrough(play.now):
        play.push(Verdict(case=CASE))


def verdict(position: Position, verb: str) -> str:
    names = [position.side_name(ISRAELI), position.side_name(JORDANIAN)]
    words = level_words(_level(position) or -DECISIVE, names, LEVELS, verb)
    if why := _breakthrough(position):
        return f"{words}: {why}."
    gains = f"{len(blown(position))} of the {BRIDGES} bridges and {len(_taken(position))} of the {len(CITY)} city hexes"
    gains += f", had all of them by turn {DEADLINE}" * _is_in_time(position)
    by_hand = f" Adjustments by hand give it {_by_hand(position):+}." * bool(_by_hand(position))
    return f"{words}: Israel has {gains}, and has lost {counted(_losses(position), 'unit')}.{by_hand}"


def side_scores(position: Position) -> Iterator[SideScore]:
    """The winner's figure is its level. Anything short of an Israeli victory is a Decisive one for Jordan."""
    ends, taken = tuple(end for bridge in blown(position) for end in bridge), _taken(position)
    level, coast = _level(position), _jordanians_in(position, COAST)
    losses = f"Israeli units destroyed; each over {BEARABLE_LOSSES} costs Israel a level"
    entries = {
        ISRAELI: (
            Entry(f"Bridges blown, of {BRIDGES}", str(len(blown(position))), CASE, marks=(Mark("hexes", ends),)),
            Entry(f"Jerusalem hexes, of {len(CITY)}", str(len(taken)), CASE, marks=(Mark("hexes", taken),)),
            Entry(f"All of them by the end of turn {DEADLINE}", "yes" if _is_in_time(position) else "no", CASE),
        ),
        JORDANIAN: (
            Entry(losses, str(_losses(position)), CASE),
            Entry("Units on the coast", str(len(coast)), CASE, marks=(Mark("hexes", coast),)),
        ),
    }
    points = {ISRAELI: level, JORDANIAN: 0 if level else DECISIVE}
    return (SideScore(side, position.side_name(side), points[side], entries[side]) for side in position.all_sides)


def objectives(position: Position) -> Iterator[Mark]:
    for quarter in QUARTERS:
        holder = _holder(position, quarter)
        yield Mark("hexes", quarter.hexes, "good", position.side_name(holder) if holder else "empty")
    for bridge, fate in fates(position).items():
        yield Mark("hexes", bridge, "good", BLOWN) if fate == BLOWN else Mark("hexes", bridge, "warn", "bridge")
    for place, label in {COAST: "coast", TEL_AVIV: "Tel Aviv"}.items():
        yield Mark("hexes", tuple(sorted(hexes_of(position, place))), "bad", label)


def ledgers(position: Position) -> dict[str, Ledger]:
    breakthroughs = {"none": "No", TEL_AVIV: "It entered Tel Aviv", COAST: "It held the coast for two turns"}
    return holder_ledgers(position, QUARTERS) | {
        IN_TIME: Ledger(f"Israel had the bridges and the city by turn {DEADLINE}", {"yes": "Yes", "no": "No"}),
        ON_THE_COAST: Ledger("The last turn that Jordan ended on the coast, or 0"),
        BREAKTHROUGH: Ledger("Jordan has won outright", breakthroughs),
    }


def _note_deadline(play: Play) -> None:
    if _is_in_time(play.now) and play.now.word(IN_TIME) != "yes":
        play.note(IN_TIME, "yes")
        play.log("Israel has the bridges and the city in time for a Decisive victory.", CASE)


def _note_coast(play: Play) -> None:
    turn, last = play.state.turn, play.now.count(ON_THE_COAST)
    if not _jordanians_in(play.now, COAST):
        return
    if last and last == turn - 1:
        play.note(BREAKTHROUGH, COAST)
    else:
        play.note(ON_THE_COAST, turn)
        play.log("Jordan ends the turn on the coast, and wins if it does so again in the next.", CASE)


def _level(position: Position) -> int:
    """Israel's, where 0 is defeat."""
    earned = DECISIVE if _is_in_time(position) else _aims_met(position)
    level = earned - max(_losses(position) - BEARABLE_LOSSES, 0) + _by_hand(position)
    return 0 if _breakthrough(position) else min(max(level, 0), DECISIVE)


def _by_hand(position: Position) -> int:
    return position.adjustment(ISRAELI) - position.adjustment(JORDANIAN)


def _breakthrough(position: Position) -> str:
    return BREAKTHROUGHS.get(TEL_AVIV if _jordanians_in(position, TEL_AVIV) else position.word(BREAKTHROUGH), "")


def _is_in_time(position: Position) -> bool:
    return position.word(IN_TIME) == "yes" or (_aims_met(position) == 2 and position.state.turn <= DEADLINE)


def _holder(position: Position, quarter: Objective) -> str:
    return quarter.occupier(position) or (quarter.holder(position) if position.is_on(PASSING_CAPTURES) else "")


def _taken(position: Position) -> tuple[Hex, ...]:
    return tuple(quarter.hexes[0] for quarter in QUARTERS if _holder(position, quarter) == ISRAELI)


def _aims_met(position: Position) -> int:
    return (len(blown(position)) >= BRIDGES) + (len(_taken(position)) == len(CITY))


def _losses(position: Position) -> int:
    """The garrison of Mount Scopus, Israel's only one, counts twice."""
    return sum(1 + is_garrison(unit) for unit in lost(position, [ISRAELI]) if not is_home_defense(unit))


def _jordanians_in(position: Position, place: str) -> tuple[Hex, ...]:
    return tuple(unit.location for unit in position.friends(JORDANIAN) if unit.location in hexes_of(position, place))
