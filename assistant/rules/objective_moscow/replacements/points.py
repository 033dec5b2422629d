"""15.1 Replacement Points: what a side has, and what they buy."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from assistant.engine.position import Position, remembered
from assistant.rules.objective_moscow.alliances import SOVIET
from assistant.rules.objective_moscow.chapter import Chapter, chapters
from assistant.rules.objective_moscow.marks import REDUCED
from assistant.rules.objective_moscow.results.reduced import RESTING_SINCE, full_side
from assistant.rules.objective_moscow.units import is_hq, is_land, is_mechanized
from assistant.switches import Ruling
from assistant.units import ELIMINATED, Face, Strength, Unit

MECHANIZED, INFANTRY = "mechanized", "infantry"
KINDS = (MECHANIZED, INFANTRY)
FREE_REPLACEMENT = Ruling(
    "free-replacement",
    "15.1",
    on="A unit with no Attack Strength is replaced for nothing, once its side has received points of its type.",
    off="A unit with no Attack Strength costs one Replacement Point.",
)


@dataclass(frozen=True, eq=False)
class Account:
    side: str
    case: str
    income: Mapping[int, tuple[int, int]]
    """By turn, the mechanized and the infantry points."""
    nation: str = ""
    """The only one whose units the points may buy, if there is such a limit."""

    def key(self, kind: str) -> str:
        return f"replacement-points/{self.side}/{kind}"

    def balance(self, position: Position, kind: str) -> int:
        return position.count(self.key(kind)) or 0

    def serves(self, position: Position, unit: Unit) -> bool:
        """Whether it has ever had points that could buy the unit."""
        is_own = unit.side == self.side and self.nation in ("", unit.nation) and is_land(unit)
        is_rebel = unit.nation == "soviet" and unit.side != SOVIET  # never in supply (16.52), so never placed (15.13)
        return is_own and not is_rebel and position.count(self.key(kind_of(unit))) is not None

    def affords(self, position: Position, unit: Unit, cost: int) -> bool:
        return cost <= self.balance(position, kind_of(unit))


class Banker(Chapter):
    """A chapter that keeps one side's points."""

    def __init__(self, account: Account) -> None:
        self.account = account


def account_of(position: Position) -> Account:
    """The phasing side's."""
    accounts = (chapter.account for chapter in chapters(position) if isinstance(chapter, Banker))
    return next(account for account in accounts if account.side == position.state.phasing)


def both_kinds(points: Iterable[int]) -> str:
    return " and ".join(f"{count} {kind}" for count, kind in zip(points, KINDS, strict=True))


def kind_of(unit: Unit) -> str:
    return MECHANIZED if is_mechanized(unit) else INFANTRY


def cost_of(position: Position, face: Face) -> int:
    attack = face.factors.strength.attack if face.factors.strength else 0
    return attack or int(not position.is_on(FREE_REPLACEMENT))


def rebuilding_cost(position: Position, unit: Unit) -> int | None:
    """None if its front is not known."""
    front = full_side(position, unit)
    return max(cost_of(position, front) - unit.strength.attack, 0) if front else None


@remembered
def pool(position: Position, account: Account) -> list[Unit]:
    """18.3 A counter with no strength at all is no unit, unless it is a headquarters (11.91)."""
    dead = [unit for unit in position.units_in(ELIMINATED) if account.serves(position, unit)]
    return [unit for unit in dead if unit.face.factors.strength != Strength(0, 0) or is_hq(unit)]


def depleted(position: Position, side: str) -> list[Unit]:
    return [unit for unit in position.friends(side) if REDUCED in unit.marks and not unit.is_untried]


def has_rested(position: Position, unit: Unit) -> bool:
    return (position.count(RESTING_SINCE + unit.id) or 0) < position.state.turn
