"""15.0 Nuclear Weapons: their stocks, their reach, and the plots.

A plot lies in the ledger, which no view shows, until it goes off.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import Ledger
from assistant.engine.state import Step
from assistant.facts import Need, figure_key
from assistant.games.bundeswehr.armies import NATO
from assistant.games.bundeswehr.rulings import LARGE_WEAPONS, NUCLEAR_WEAPONS
from assistant.hexes import Hex
from assistant.needs import figure_need
from assistant.units import Unit
from protocol.prompts import Note
from protocol.views import Entry

NOTHING = "none"
BEGUN, YES = "nuclear/begun", "yes"
STOCKS_ASKED = "nuclear/stocks-asked"


class Blast(NamedTuple):
    """How far from the impact hex a weapon attacks at +12, and at -2 (15.1)."""

    inner: int
    outer: int


STOCKED = {"5kt": Blast(0, 2), "20kt": Blast(1, 4), "50kt": Blast(2, 7)}
BLASTS = STOCKED | {"100kt": Blast(3, 10), "200kt": Blast(4, 13)}

Shot = tuple[Hex, str]
"""An impact hex and a weapon."""


def used_key(side: str, weapon: str) -> str:
    return f"nuclear/used/{side}/{weapon}"


def stock_entries(position: Position) -> Iterator[Entry]:
    for side in position.all_sides if position.is_on(NUCLEAR_WEAPONS) else ():
        for weapon in STOCKED:
            left = _unexploded(position, side, weapon)
            text = f"{position.side_name(side)} {weapon} weapons not yet detonated"
            yield Entry(text, "?" if left is None else str(left), "15.42")


def ledgers(position: Position) -> Iterator[tuple[str, Ledger]]:
    """The plots are not among them, because either side may open a ledger."""
    if position.is_on(NUCLEAR_WEAPONS):
        for side, weapon in product(position.all_sides, STOCKED):
            yield used_key(side, weapon), Ledger(f"{position.side_name(side)} {weapon} weapons spent")
        if _soviets_must_begin(position):
            yield BEGUN, Ledger("Have the Soviets used a nuclear weapon?", {YES: "Yes", "no": "No"})


def may_plot(position: Position, side: str) -> bool:
    """This turns only on what everyone knows."""
    waits = side == NATO and _soviets_must_begin(position) and position.word(BEGUN) != YES
    return not waits and position.state.turn < position.scenario.turns and bool(arsenal(position, side, []))


def _soviets_must_begin(position: Position) -> bool:
    """18.26"""
    return position.scenario.special.flag("soviets_go_nuclear_first", False)


def _unexploded(position: Position, side: str, weapon: str) -> int | None:
    """What anyone can count. None where there is no limit, or the players keep to it themselves."""
    stock = position.setting.value(figure_key(f"{side}-{weapon}"))
    return stock - (position.count(used_key(side, weapon)) or 0) if isinstance(stock, int) else None


def plot_key(side: str, turn: int) -> str:
    return f"nuclear/plot/{side}/{turn}"


def plotted(position: Position, side: str, turn: int) -> list[Shot]:
    shots = position.word(plot_key(side, turn)).replace(NOTHING, "").split()
    return [(label, weapon) for label, _, weapon in (shot.partition(":") for shot in shots)]


def keep_plot(play: Play, side: str, turn: int, shots: Iterable[Shot]) -> None:
    play.note(plot_key(side, turn), " ".join(map(":".join, shots)) or NOTHING)


def arsenal(position: Position, side: str, waiting: list[Shot]) -> dict[str, int | None]:
    weapons = BLASTS if position.is_on(LARGE_WEAPONS) else STOCKED
    taken = Counter(weapon for _, weapon in waiting)
    stocks = {weapon: _unexploded(position, side, weapon) for weapon in weapons}
    left = {weapon: None if stock is None else stock - taken[weapon] for weapon, stock in stocks.items()}
    return {weapon: count for weapon, count in left.items() if count is None or count > 0}


@dataclass(frozen=True)
class FindStocks(Step, kind="bundeswehr.find-stocks"):
    """Before anyone plots, because a question that came later would give a plot away."""

    def run(self, play: Play) -> None:
        if not play.now.count(STOCKS_ASKED) and not play.require(_stock_needs(play.now)):
            play.log("The players keep count of those weapons themselves.", "15.42")
        play.note(STOCKS_ASKED, 1)
        play.done()


def _stock_needs(position: Position) -> Iterator[Need]:
    needs = (figure_need(position.game, f"{side}-{weapon}") for side, weapon in product(position.all_sides, STOCKED))
    return (need for need in needs if need.fact not in position.setting.facts)


def units_within(position: Position, label: Hex, radius: int) -> list[Unit]:
    """The nearest first."""
    near = sorted((position.board.distance(label, other), other) for other in position.stacks)
    return [unit for distance, other in near if distance <= radius for unit in position.stacks[other]]


def restriction(position: Position, side: str, label: Hex, weapon: str) -> Note | None:
    """The friend that keeps a weapon from going off."""
    blast = BLASTS[weapon]
    radii = {"15.43": blast.inner, "15.44": blast.outer} if side == NATO else {"15.43": blast.inner}
    for case, radius in radii.items():
        if friends := [unit for unit in units_within(position, label, radius) if unit.side == side]:
            return Note(case, f"{position.name_at(friends[0])} is too near.")
    return None
