"""21.0 North Korean Replacements."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import Ledger
from assistant.engine.state import Step
from assistant.games.dmz.armies import NORTH, is_commando, is_infantry
from assistant.games.dmz.places import NORTH_KOREA
from assistant.games.dmz.rulings import MECHANIZED_ARE_REPLACED
from assistant.hexes import Hex
from assistant.plurals import counted
from assistant.rules.common.combat import enemy_hexes
from assistant.rules.common.costs import FREE, ROUTES, Cost
from assistant.rules.common.hooks import Errand
from assistant.rules.common.marks import FOR_NOW
from assistant.rules.common.untried import ShowStrengths
from assistant.rules.modern_battles.reinforcements import entry_costs
from assistant.rules.modern_battles.zones import enemy_zones
from assistant.units import ELIMINATED, WAITING, Unit
from protocol.prompts import Action, Form, Note, Prompt

POINTS = "replacement-points"
REBUILT = "units-rebuilt"
REPLACEMENT = "replacement"
"""The mark of a unit that has been paid for, and has yet to enter."""
COMMANDO_DELAY = 3
_CREDITED = f"{FOR_NOW}replacements"


def points(position: Position) -> int:
    return position.count(POINTS) or 0


def rebuilt(position: Position) -> int:
    return position.count(REBUILT) or 0


def ledgers(position: Position) -> dict[str, Ledger]:
    dates = {_lost_key(unit): Ledger(f"Turn in which the {position.name(unit)} was lost") for unit in _dead(position)}
    return {POINTS: Ledger("Replacement Points"), REBUILT: Ledger("Northern units brought back so far"), **dates}


def price(unit: Unit) -> int:
    return 1 if is_commando(unit) else unit.strength.attack


def note_losses(play: Play) -> None:
    """The date is dropped for a unit that was put back by hand, which may be lost again."""
    for unit in play.state.units.values():
        is_lost, is_noted = unit.location == ELIMINATED and unit.side == NORTH, bool(play.now.count(_lost_key(unit)))
        if is_lost != is_noted:
            play.note(_lost_key(unit), play.state.turn if is_lost else 0)


def affordable(position: Position) -> list[Unit]:
    return [unit for unit in _dead(position) if not unit.is_untried and not any(_breaches(position, unit))]


def entries(position: Position, unit: Unit) -> Mapping[Hex, Cost]:
    """20.26, 21.22"""
    board, held = position.board, enemy_hexes(position, NORTH)
    if is_commando(unit):
        beside = {label for friend in position.friends(NORTH) for label in board.neighbours[friend.location]}
        return dict.fromkeys(sorted(beside - held - enemy_zones(position, NORTH)), FREE)
    edge = [label for label in board.neighbours if board.on_edge(label) and label not in held]
    setting = position.setting
    roads = [
        label for label in edge if (setting.in_place(label, NORTH_KOREA) & setting.on_route(label, ROUTES)).possibly
    ]
    return entry_costs(position, unit, roads)


@dataclass(frozen=True)
class CreditPoints(Step, kind="dmz.credit-points"):
    def run(self, play: Play) -> None:
        if not play.now.count(_CREDITED):
            income = int(play.now.scenario.special.texts("replacements")[play.state.turn - 1])
            play.note(_CREDITED, 1)
            play.note(POINTS, points(play.now) + income)
            play.log(f"The North gains {counted(income, 'Replacement Point')}, and has {points(play.now)}.", "21.1")
        play.done()


@dataclass(frozen=True)
class ShowLosses(ShowStrengths, kind="dmz.show-losses"):
    """Infantry that the bombers killed while it was untried has no price until it is turned over."""

    def describe(self, position: Position) -> Prompt:
        return Prompt("Turn over the lost infantry", "Its attack strength is what it costs to bring back (21.0).")

    def untried(self, position: Position) -> list[Unit]:
        return [unit for unit in _dead(position) if unit.is_untried]


class Replace(Errand):
    def form(self, position: Position, draft: Action) -> Form | None:
        if position.state.phasing != NORTH or not affordable(position):
            return None
        filling = Filling(position, draft, "replace", "Bring back a unit")
        tried = [unit for unit in _dead(position) if not unit.is_untried]
        units = filling.units("unit", "Unit", affordable(position), among=tried)
        hints = [Note("21.0", f"It costs {price(unit)} of your {points(position)} points.") for unit in units]
        return filling.form("Pay for it", hints=hints)

    def perform(self, play: Play, picks: Picked) -> None:
        unit = play.now.unit(picks.one("unit"))
        play.check(_breaches(play.now, unit))
        if unit.face.type == "mechanized":
            play.cite(play.now.citing(MECHANIZED_ARE_REPLACED))
        play.note(POINTS, max(points(play.now) - price(unit), 0))
        play.note(REBUILT, rebuilt(play.now) + 1)
        play.note(_lost_key(unit), 0)
        play.move(unit, WAITING, REPLACEMENT)
        play.log(f"{play.now.name(unit)} is rebuilt, and may enter. Points left: {points(play.now)}.", "21.0")


def _breaches(position: Position, unit: Unit) -> Iterator[Note]:
    name, ready_on = position.name(unit), _ready_on(position, unit)
    if unit.face.type == "mechanized" and not position.is_on(MECHANIZED_ARE_REPLACED):
        yield position.citing(MECHANIZED_ARE_REPLACED)
    if position.state.turn < ready_on:
        yield Note("20.26" if is_commando(unit) else "21.21", f"{name} may not come back before turn {ready_on}.")
    if price(unit) > points(position):
        yield Note("21.1", f"{name} costs {counted(price(unit), 'point')}, and you have {points(position)}.")


def _dead(position: Position) -> list[Unit]:
    dead = [unit for unit in position.units_in(ELIMINATED) if unit.side == NORTH]
    return [unit for unit in dead if is_infantry(unit) or is_commando(unit) or unit.face.type == "mechanized"]


def _lost_key(unit: Unit) -> str:
    return f"lost-on/{unit.id}"


def _ready_on(position: Position, unit: Unit) -> int:
    """A loss is noted as its phase ends, so one that is not is from this turn."""
    lost_on = position.count(_lost_key(unit)) or position.state.turn
    return lost_on + (COMMANDO_DELAY if is_commando(unit) else 1)
