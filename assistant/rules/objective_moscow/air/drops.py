"""13.2 Airborne units."""

from collections.abc import Iterator, Mapping, Sequence

from assistant.engine.forms import Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.hexes import Hex
from assistant.maybe import NO, YES, Maybe, known
from assistant.rules.common.hooks import Way
from assistant.rules.common.marks import MOVED
from assistant.rules.objective_moscow import chapter
from assistant.rules.objective_moscow.air import airfields, bases
from assistant.rules.objective_moscow.air.conditions import Condition, holds
from assistant.rules.objective_moscow.air.routes import flight_path, hexes_in_range, in_range
from assistant.rules.objective_moscow.alliances import SOVIET, held_against
from assistant.rules.objective_moscow.geography import EASTERN_SHEETS, SEA, WESTERN_SHEETS, hexes_of
from assistant.rules.objective_moscow.marks import AIRBORNE, DROPPED
from assistant.rules.objective_moscow.strategic import capacity, grid
from assistant.rules.objective_moscow.strategic.means import Means, in_supply, stopping
from assistant.units import Location, Unit
from protocol.prompts import Note

_SHEETS_FROM = {grid.EASTERN_USA: WESTERN_SHEETS, grid.WESTERN_USA: EASTERN_SHEETS}
_UNKNOWN = Maybe(None)


class Airdrop(Means):
    name, label = "airdrop", "Airdrop"

    def suits(self, position: Position, unit: Unit) -> bool:
        return unit.face.type == "airborne"

    def starting(self, position: Position, unit: Unit) -> Iterator[Condition]:
        if unit.on_map:
            yield Condition(airfields.is_airbase(position, unit.location), Note("13.21", "It is not at an airbase."))
        else:
            from_home = unit.nation == "american" and unit.location in _SHEETS_FROM
            yield Condition(known(from_home), Note("13.26", "Only US units drop from a box, and only from the USA."))
        if limit := capacity.drops(position, unit.side):
            yield limit.allows(position)
        if unit.side == SOVIET and capacity.by_air(position, SOVIET).used(position):
            yield Condition(NO, Note("13.25", "Soviet-allied units have used Air Transport in this Game-Turn."))
        yield in_supply(position, unit, "13.21")

    def places(self, position: Position, unit: Unit) -> Sequence[Location]:
        return [label for label in position.board.neighbours if label != unit.location]

    def ends(self, position: Position, unit: Unit) -> Mapping[Location, Maybe]:
        """Most of the map may be within range, so only the hexes that hold units get the whole test."""
        board, closures = position.board, chapter.closures(position, unit)
        found = _within_reach(position, unit)
        for label in found.keys() & hexes_of(position, None):
            found[label] = _UNKNOWN
        for label in found.keys() & position.stacks:
            found[label] = holds(self.arriving(position, unit, label))
        barred = {unit.location, *hexes_of(position, SEA)}
        barred.update(*(filter(closure.hexes.__contains__, board.neighbours) for closure in closures))
        return {label: legal for label, legal in found.items() if label not in barred and legal.value is not False}

    def arriving(self, position: Position, unit: Unit, place: Location) -> Iterator[Condition]:
        yield Condition(~position.setting.terrain_in(place, [SEA]), Note("5.32", f"{place} is an all-sea hex."))
        if bar := bases.target_bar(position, unit, place):
            yield Condition(NO, bar)
        else:
            too_far = Note("13.24" if unit.on_map else "13.26", f"It cannot reach {place} from where it is.")
            yield Condition(_reaches(position, unit, place), too_far)
        if place not in held_against(position, unit.side):
            yield from stopping(position, unit, place)
        elif bar := chapter.attack_bar(position, unit, place):
            yield Condition(NO, bar)

    def path(self, position: Position, unit: Unit, end: Hex) -> Sequence[Hex]:
        return flight_path(position, unit, end)

    def hints(self, position: Position, unit: Unit) -> list[Note]:
        limit = capacity.drops(position, unit.side)
        stakes = Note("13.22", "On the enemy, it is lost unless the hex is cleared. Elsewhere, it may not attack.")
        return [stakes, *([limit.tally(position)] if limit else [])]

    def carry(self, play: Play, unit: Unit, place: Location, picks: Picked) -> None:
        if limit := capacity.drops(play.now, unit.side):
            limit.spend(play)
        play.log(f"{grid.name_at(play.now, unit)} takes off to drop on {place}.", "13.21")
        play.move(unit, unit.location, DROPPED, MOVED)
        bases.take_off(play, unit, place)


def _reaches(position: Position, unit: Unit, label: Hex) -> Maybe:
    if unit.on_map:
        return in_range(position, unit, unit.location, label)
    return YES if label.startswith(_SHEETS_FROM.get(unit.location, ())) else NO


def _within_reach(position: Position, unit: Unit) -> dict[Hex, Maybe]:
    """As `_reaches`, for the whole map at once."""
    if unit.on_map:
        return hexes_in_range(position, unit)
    sheets = _SHEETS_FROM.get(unit.location, ())
    return {label: YES for label in position.board.neighbours if label.startswith(sheets)}


def come_down(play: Play, unit: Unit) -> None:
    """Its combat is over: it lands if the hex is clear of the enemy, and is lost otherwise (13.22). May push steps."""
    unit = play.now.unit(unit.id)
    if not unit.on_map or AIRBORNE not in unit.marks:
        return
    if unit.location in held_against(play.now, unit.side):
        chapter.eliminate(play, unit, "13.22", "the enemy still holds the hex that it dropped on")
        return
    play.log(f"{play.now.name(unit)} lands in {unit.location}.", "13.22")
    play.unmark([unit], AIRBORNE)
    chapter.travel(play, unit, [unit.location], Way.DROP)


def attack_bar(position: Position, unit: Unit, target: Hex) -> Note | None:
    if DROPPED in unit.marks and target != unit.location:
        return Note("13.22", f"{position.name_at(unit)} was dropped, so it attacks only an enemy in its own hex.")
    return None
