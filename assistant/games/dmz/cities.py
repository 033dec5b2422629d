"""22.19: who holds Seoul, Uijongbu and Chorwon in the invasion."""

from collections.abc import Iterator, Sequence

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import Ledger
from assistant.games.dmz.armies import NORTH, SOUTH, is_commando, is_invasion
from assistant.games.dmz.places import SEOUL
from assistant.games.dmz.rulings import CITIES_ARE_MANNED, COMMANDOS_TAKE_NOTHING
from assistant.hexes import Hex
from assistant.rules.common.scoring import Verdict
from assistant.rules.modern_battles.objectives import Objective, holder_ledgers, take
from assistant.units import Unit
from protocol.prompts import Mark

CASE = "22.19"
CHORWON = Objective("Chorwon", ("3608",), SOUTH)
CITIES = (Objective("Uijongbu", ("0823",), SOUTH), CHORWON)
SEOUL_ENTERED, ENTERED = "seoul-entered", "yes"


def counts(position: Position, unit: Unit) -> bool:
    """For victory."""
    return not is_commando(unit) or not position.is_on(COMMANDOS_TAKE_NOTHING)


def seoul(position: Position) -> tuple[Hex, ...]:
    return tuple(sorted(position.board.place(SEOUL) or ()))


def has_seoul_fallen(position: Position) -> bool:
    return position.word(SEOUL_ENTERED) == ENTERED


def occupier(position: Position, city: Objective) -> str:
    return next((unit.side for unit in position.stacks.get(city.hexes[0], ()) if counts(position, unit)), "")


def holder(position: Position, city: Objective) -> str:
    """The side that is in it, or was last in it."""
    return occupier(position, city) or city.holder(position)


def held(position: Position, side: str) -> list[Objective]:
    return [city for city in CITIES if holder(position, city) == side]


def occupied(position: Position, side: str) -> list[Objective]:
    manned_only = position.is_on(CITIES_ARE_MANNED)
    return [city for city in held(position, side) if occupier(position, city) or not manned_only]


def capture(play: Play, unit: Unit, path: Sequence[Hex]) -> None:
    if not is_invasion(play.now):
        return
    in_seoul = unit.side == NORTH and any(label in path for label in seoul(play.now))
    passed = [city for city in CITIES if city.hexes[0] in path]
    if is_commando(unit) and (in_seoul or passed):
        play.cite(play.now.citing(COMMANDOS_TAKE_NOTHING))
    if not counts(play.now, unit):
        return
    take(play, unit, path, passed, CASE)
    for city in passed:
        play.erase(city.key)  # the players' word was about who had been there before
    if in_seoul:
        play.note(SEOUL_ENTERED, ENTERED)
        play.push(Verdict(case=CASE))


def capture_occupied(play: Play) -> None:
    """For what the players have put right by hand."""
    if has_seoul_fallen(play.now):
        play.push(Verdict(case=CASE))
    for label in (*seoul(play.now), *(city.hexes[0] for city in CITIES)):
        for unit in play.now.stacks.get(label, ())[:1]:
            if counts(play.now, unit):
                capture(play, unit, [label])


def ledgers(position: Position) -> dict[str, Ledger]:
    entered = Ledger("The North has entered Seoul", {ENTERED: "Yes", "no": "No"})
    return holder_ledgers(position, CITIES) | {SEOUL_ENTERED: entered} if is_invasion(position) else {}


def marks(position: Position) -> Iterator[Mark]:
    yield Mark("hexes", seoul(position), "warn", "Seoul")
    for city in CITIES:
        yield Mark("hexes", city.hexes, "good", position.side_name(holder(position, city)))
