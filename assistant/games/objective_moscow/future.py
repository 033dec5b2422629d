"""22.6, 22.7 The 1998 Campaign: the garrison of Korea, and the conquest of the Soviet Union."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.engine.rules import Ledger
from assistant.games.objective_moscow.levels import ALLIES, TWO_PLAYERS, ally_of
from assistant.games.objective_moscow.winning import Victory
from assistant.hexes import Hex
from assistant.maybe import NO, YES, Maybe, all_of, known
from assistant.rules.common.hooks import Way
from assistant.rules.objective_moscow.alliances import CHINESE, KOREA, SOVIET, US, on_the_ground
from assistant.rules.objective_moscow.chapter import Chapter, Closure
from assistant.rules.objective_moscow.geography import MAJOR_AIRBASE, MAJOR_PORT, MINOR_AIRBASE, MINOR_PORT, URBAN
from assistant.rules.objective_moscow.marks import LAND
from assistant.rules.objective_moscow.nations.capture import MOSCOW, Taken, holds_moscow, taken
from assistant.rules.objective_moscow.nations.territory import inside, is_drawn, outside, sites
from assistant.rules.objective_moscow.units import is_on_the_ground
from assistant.switches import Switch
from assistant.units import Unit
from protocol.prompts import Mark, Note, Tone
from protocol.views import Entry, SideScore

KOREA_INVADED = "korea-invaded"
GARRISON = 7
US_CITIES, NORTH_EAST_BONUS, PORTS, AIRBASES = 40, 5, 2, 5
LEFT_IN_THE_WEST, LEFT_ON_AN_EASTERN_MAP = 40, 6
USSR = ("ussr",)


def _is_invaded(position: Position) -> bool:
    return position.word(KOREA_INVADED) == "yes"


@remembered
def _garrison(position: Position) -> frozenset[str]:
    stacks = on_the_ground(position)
    labels = inside(position, *KOREA) & stacks.keys()
    return frozenset(unit.id for label in labels for unit in stacks[label] if unit.nation == "chinese")


class KoreanGarrison(Chapter):
    why = Note("22.6", "Seven Chinese land units stay in Korea until a Soviet unit has entered it.")

    def landmarks(self, position: Position) -> Iterable[str]:
        return KOREA

    def closures(self, position: Position, unit: Unit) -> Iterator[Closure]:
        is_bound = unit.nation == "chinese" and not _is_invaded(position) and is_drawn(position, *KOREA)
        if is_bound and unit.id in _garrison(position) and len(_garrison(position)) <= GARRISON:
            yield Closure(outside(position, *KOREA), self.why)

    def party_bar(self, position: Position, units: Sequence[Unit], end: Hex) -> Note | None:
        if _is_invaded(position) or not is_drawn(position, *KOREA) or end in inside(position, *KOREA):
            return None
        staying = _garrison(position).difference(unit.id for unit in units)
        return self.why if len(staying) < min(GARRISON, len(_garrison(position))) else None

    def entered(self, play: Play, unit: Unit, path: Sequence[Hex], way: Way) -> None:
        is_invader = unit.side == SOVIET and is_on_the_ground(unit) and not _is_invaded(play.now)
        if is_invader and not inside(play.now, *KOREA).isdisjoint(path):
            play.note(KOREA_INVADED, "yes")
            play.log("A Soviet unit has entered Korea, so its Chinese garrison may leave.", "22.6")

    def reminders(self, position: Position) -> Iterator[Note]:
        is_moving = (position.state.phasing, position.state.phase) == (CHINESE, LAND) and not _is_invaded(position)
        if is_moving and (not is_drawn(position, *KOREA) or len(_garrison(position)) < GARRISON):
            yield self.why

    def ledgers(self, position: Position) -> Mapping[str, Ledger]:
        return {KOREA_INVADED: Ledger("A Soviet unit has entered Korea", {"yes": "Yes", "no": "No"})}


@dataclass(frozen=True)
class Condition:
    text: str
    figure: str
    is_met: Maybe
    hexes: tuple[Hex, ...] = ()

    @property
    def entry(self) -> Entry:
        tone: Tone = "good" if self.is_met.surely else "warn" if self.is_met.possibly else "info"
        return Entry(self.text, self.figure, "22.7", tone, (Mark("hexes", self.hexes, tone),) if self.hexes else ())


@dataclass(frozen=True)
class Aims:
    cities: int | None
    conditions: tuple[Condition, ...]
    bonuses: tuple[Condition, ...] = ()

    @property
    def are_met(self) -> bool | None:
        return all_of(condition.is_met for condition in self.conditions).value


@remembered
def _soviet_units(position: Position) -> Counter[str]:
    """On each sheet."""
    stacks = on_the_ground(position).items()
    return Counter(label[:2] for label, stack in stacks for unit in stack if unit.nation == "soviet")


def _worn_down(position: Position, most: int, *sheets: str) -> Condition:
    left = sum(_soviet_units(position)[sheet] for sheet in sheets)
    return Condition(f"At most {most} Soviet land units on {' and '.join(sheets)}", str(left), known(left <= most))


def _in_words(fact: Maybe) -> str:
    return {True: "Yes", False: "No", None: "Not known"}[fact.value]


def _north_east(position: Position) -> Maybe:
    def holds(count: int, *kinds: str) -> Maybe:
        major, minor = (taken(position, US, kind, USSR, "NE") for kind in kinds)
        return Taken(major.hexes + minor.hexes, major.is_all and minor.is_all).at_least(count)

    is_cleared = _worn_down(position, LEFT_ON_AN_EASTERN_MAP, "NE").is_met
    return is_cleared & holds(PORTS, MAJOR_PORT, MINOR_PORT) & holds(AIRBASES, MAJOR_AIRBASE, MINOR_AIRBASE)


def _us_aims(position: Position) -> Aims:
    held, bonus, moscow = taken(position, US, URBAN, USSR), _north_east(position), holds_moscow(position, US)
    least = len(held.hexes) + NORTH_EAST_BONUS * bonus.surely + position.adjustment(US)
    is_sure = held.is_all and bonus.value is not None
    is_enough = YES if least >= US_CITIES else NO if is_sure else Maybe(None)
    conditions = (
        Condition(f"{US_CITIES} Soviet urban hexes", f"{'at least ' * (not is_sure)}{least}", is_enough, held.hexes),
        _worn_down(position, LEFT_IN_THE_WEST, "NW", "SW"),
        Condition(
            "All of Moscow", _in_words(moscow), moscow, tuple(label for label in MOSCOW if label in position.board)
        ),
    )
    north_east = Condition(
        f"The NE map is won, which counts as {NORTH_EAST_BONUS} urban hexes", _in_words(bonus), bonus
    )
    return Aims(least if is_sure else None, conditions, (north_east,))


def _chinese_aims(position: Position) -> Aims:
    held, (siberian, doubtful) = taken(position, CHINESE, URBAN, USSR, "SE"), sites(position, URBAN, USSR, "SE")
    least = len(held.hexes) + position.adjustment(CHINESE)
    is_enough = Maybe(None if doubtful else True) if least >= len(siberian) else Maybe(False if held.is_all else None)
    figure = f"{least} of {'at least ' * bool(doubtful)}{len(siberian)}" if siberian or not doubtful else "Not known"
    every_city = Condition("Every Soviet urban hex on SE", figure, is_enough, tuple(sorted(siberian)))
    return Aims(least if held.is_all else None, (every_city, _worn_down(position, LEFT_ON_AN_EASTERN_MAP, "SE")))


@remembered
def _aims(position: Position, side: str) -> Aims:
    return _us_aims(position) if side == US else _chinese_aims(position)


def _captured(position: Position) -> frozenset[Hex]:
    return frozenset(label for side in ALLIES for label in taken(position, side, URBAN, USSR).hexes)


class ByConquest(Victory):
    measure = "Soviet urban hexes"
    case = "22.7"

    @property
    def switches(self) -> tuple[Switch, ...]:
        return (TWO_PLAYERS,)

    def side_scores(self, position: Position) -> Iterator[SideScore]:
        for side in ALLIES:
            aims = _aims(position, side)
            entries = tuple(condition.entry for condition in (*aims.conditions, *aims.bonuses))
            yield SideScore(side, position.side_name(side), aims.cities, entries)
        labels, doubtful = sites(position, URBAN, USSR, "")
        is_sure = not doubtful and all(taken(position, side, URBAN, USSR).is_all for side in ALLIES)
        kept = len(labels) - len(_captured(position)) + position.adjustment(SOVIET)
        yield SideScore(SOVIET, position.side_name(SOVIET), kept if is_sure else None)

    def verdict(self, position: Position, verb: str) -> str | None:
        met = {side: _aims(position, side).are_met for side in ALLIES}
        if position.is_on(TWO_PLAYERS) and False in met.values():
            return f"The Soviet side {verb}: the US and Chinese sides have not both met their aims."
        if None in met.values():
            return None
        match [side for side in ALLIES if met[side]]:
            case []:
                return f"The Soviet side {verb}, with a decisive victory: neither enemy has met its aims."
            case [side]:
                name, other = position.side_name(side), position.side_name(ally_of(side))
                return f"The {name} side {verb}. The Soviet side is second, with a marginal victory over the {other}."
            case _:
                return f"The Chinese side {verb}, and so does the US side: each has met its aims."

    def objectives(self, position: Position) -> Iterator[Mark]:
        captured = _captured(position)
        if captured:
            yield Mark("hexes", tuple(sorted(captured)), "warn", "Captured")
        if rest := sites(position, URBAN, USSR, "").sure - captured:
            yield Mark("hexes", tuple(sorted(rest)))
