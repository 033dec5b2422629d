"""15.0 Nuclear Weapons. A plot lies in the ledger, which no view shows, until it goes off."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.facts import Need, figure_key
from assistant.games.bundeswehr.armies import NATO, SOVIET
from assistant.games.bundeswehr.rulings import LARGE_WEAPONS, NUCLEAR_WEAPONS
from assistant.hexes import Hex
from assistant.rules.modern_battles.combat import ACTIVE
from assistant.rules.modern_battles.strikes import Strike
from assistant.units import Unit
from protocol.prompts import Action, Form, Mark, Note, Prompt
from protocol.views import Entry

SHOCKED = "shocked"
MOST_AT_ONCE = 3
NOTHING = "none"
BEGUN = "nuclear/begun"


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


def interphase(position: Position) -> Iterator[Step]:
    """New plots are made before last turn's go off, and each side's go off in the order that it gave."""
    if position.is_on(NUCLEAR_WEAPONS):
        yield from (FindStocks(), Plot())
        yield from (Detonate(side) for side in position.all_sides)


def stock_entries(position: Position) -> Iterator[Entry]:
    for side in position.all_sides if position.is_on(NUCLEAR_WEAPONS) else ():
        for weapon in STOCKED:
            left = _unexploded(position, side, weapon)
            text = f"{position.side_name(side)} {weapon} weapons not yet detonated"
            yield Entry(text, "?" if left is None else str(left), "15.42")


def _unexploded(position: Position, side: str, weapon: str) -> int | None:
    """What anyone can count. None where there is no limit, or the players keep to it themselves."""
    stock = position.setting.value(figure_key(f"{side}-{weapon}"))
    return stock - (position.count(used_key(side, weapon)) or 0) if isinstance(stock, int) else None


def _plot_key(side: str, turn: int) -> str:
    return f"nuclear/plot/{side}/{turn}"


def _shots(position: Position, side: str, turn: int) -> list[Shot]:
    shots = position.word(_plot_key(side, turn)).replace(NOTHING, "").split()
    return [(label, weapon) for label, _, weapon in (shot.partition(":") for shot in shots)]


def _arsenal(position: Position, side: str, plotted: list[Shot]) -> dict[str, int | None]:
    weapons = BLASTS if position.is_on(LARGE_WEAPONS) else STOCKED
    waiting = Counter(weapon for _, weapon in plotted)
    stocks = {weapon: _unexploded(position, side, weapon) for weapon in weapons}
    left = {weapon: None if stock is None else stock - waiting[weapon] for weapon, stock in stocks.items()}
    return {weapon: count for weapon, count in left.items() if count is None or count > 0}


@dataclass(frozen=True)
class FindStocks(Step, kind="bundeswehr.find-stocks"):
    """Before anyone plots, because a question that came later would give a plot away."""

    def run(self, play: Play) -> None:
        position = play.now
        keys = {figure_key(f"{side}-{weapon}"): (side, weapon) for side in position.all_sides for weapon in STOCKED}
        needs = [
            Need(
                key,
                f"Nuclear Weapons Chart (15.1): {position.side_name(side)} {weapon} available?",
                "number",
                (),
                0,
                30,
            )
            for key, (side, weapon) in keys.items()
            if key not in position.setting.facts and position.state.turn == 1
        ]
        if not play.require(needs):
            play.log("The players keep count of those weapons themselves.", "15.42")
        play.done()


@dataclass(frozen=True)
class Plot(Step, kind="bundeswehr.plot"):
    """Both sides answer, even with nothing, so that answering tells the other nothing."""

    def run(self, play: Play) -> None:
        if not self.sides(play.now):
            play.done()

    def sides(self, position: Position) -> tuple[str, ...]:
        turn = position.state.turn
        waits = position.scenario.special.flag("soviets_go_nuclear_first", False) and not position.count(BEGUN)
        able = [side for side in position.all_sides if _arsenal(position, side, []) and (side == SOVIET or not waits)]
        return tuple(
            side for side in able if not position.word(_plot_key(side, turn)) and turn < position.scenario.turns
        )

    def describe(self, position: Position) -> Prompt:
        text = (
            f"Out of the other player's sight, plot up to {MOST_AT_ONCE} attacks. They go off a turn from now (15.0)."
        )
        return Prompt("Plot nuclear attacks", text)

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "plot", "Plot")
        plotted, marks = _shots(position, side, position.state.turn - 1), []
        hints = [Note("15.0", f"About to go off: {weapon} on {label}.") for label, weapon in plotted]
        labels = filling.hexes("hexes", "Impact hexes", count=(1, MOST_AT_ONCE), optional=True)
        for label in labels:
            arsenal = _arsenal(position, side, plotted)
            options = {weapon: weapon if left is None else f"{weapon} ({left})" for weapon, left in arsenal.items()}
            if weapon := filling.choose(f"weapon/{label}", f"Weapon for {label}", options):
                plotted = [*plotted, (label, weapon)]
                marks += _rings(position, label, weapon)
                hints += filter(None, [_restriction(position, side, label, weapon, "As things stand, it would not")])
        return (filling.form("Seal the plot" if labels else "Plot nothing", marks=marks, hints=hints),)

    def on_plot(self, play: Play, picks: Picked) -> None:
        shots = [(label, picks.one(f"weapon/{label}")) for label in picks.all("hexes")]
        play.note(_plot_key(play.side, play.state.turn), " ".join(map(":".join, shots)) or NOTHING)
        play.log(f"The {play.now.side_name(play.side)} plot is sealed.", "15.0")
        words = ", ".join(f"{weapon} on {label}" for label, weapon in shots) or "nothing"
        play.confide(play.side, f"Your plot for turn {play.state.turn + 1}: {words}.", "15.0")


@dataclass(frozen=True)
class Detonate(Step, kind="bundeswehr.detonate"):
    """It takes one shot off last turn's plot each time that it runs."""

    side: str

    def run(self, play: Play) -> None:
        turn = play.state.turn - 1
        shots = _shots(play.now, self.side, turn)
        if not shots:
            play.done()
            return
        (label, weapon), *later = shots
        play.note(_plot_key(self.side, turn), " ".join(map(":".join, later)) or NOTHING)
        play.note(used_key(self.side, weapon), (play.now.count(used_key(self.side, weapon)) or 0) + 1)
        play.tells = True
        name = f"{play.now.side_name(self.side)} {weapon} weapon"
        if dud := _restriction(
            play.now, self.side, label, weapon, f"The {name} plotted on {label} is spent, and does not"
        ):
            play.log(dud.text, dud.case)
            play.done(self)
            return
        play.note(BEGUN, 1)
        play.log(f"A {name} goes off in {label}.", "15.22")
        play.push(
            *(self._strike(play.now, unit, label, weapon) for unit in _within(play.now, label, BLASTS[weapon].outer))
        )

    def _strike(self, position: Position, unit: Unit, label: Hex, weapon: str) -> Strike:
        distance = position.board.distance(label, unit.location)
        column = "+12" if distance <= BLASTS[weapon].inner else "-2"
        why = Note("15.22", f"{distance} from the impact of {weapon} in {label}: column {column}, whatever the terrain")
        index = position.game.tables[ACTIVE].columns.index(column)
        return Strike("nuclear attack", self.side, unit.id, ACTIVE, index, (why,), SHOCKED)


def _within(position: Position, label: Hex, radius: int) -> list[Unit]:
    """The nearest first."""
    near = sorted((position.board.distance(label, other), other) for other in position.stacks)
    return [unit for distance, other in near if distance <= radius for unit in position.stacks[other]]


def _restriction(position: Position, side: str, label: Hex, weapon: str, subject: str) -> Note | None:
    blast = BLASTS[weapon]
    for case, radius in (("15.43", blast.inner), ("15.44", blast.outer if side == NATO else blast.inner)):
        for friend in (unit for unit in _within(position, label, radius) if unit.side == side):
            return Note(case, f"{subject} go off: {position.name_at(friend)} is too near.")
    return None


def _rings(position: Position, label: Hex, weapon: str) -> list[Mark]:
    inner, outer = (position.board.grid.around([label], radius) for radius in BLASTS[weapon])
    return [Mark("hexes", tuple(sorted(outer - inner)), "warn"), Mark("hexes", tuple(sorted(inner)), "bad")]
