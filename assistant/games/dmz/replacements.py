"""21.0 North Korean Replacements."""

from collections.abc import Mapping
from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.games.dmz.armies import NORTH, is_commando, is_infantry
from assistant.games.dmz.places import NORTH_KOREA
from assistant.hexes import Hex
from assistant.rules.modern_battles.costs import FREE, ROUTES, Cost
from assistant.rules.modern_battles.hooks.sequence import Errand
from assistant.rules.modern_battles.marks import FOR_NOW
from assistant.rules.modern_battles.reinforcements import entry_costs
from assistant.rules.modern_battles.scoring import counted
from assistant.rules.modern_battles.untried import ShowStrengths
from assistant.rules.modern_battles.zones import enemy_hexes, enemy_zones
from assistant.units import ELIMINATED, WAITING, Unit
from protocol.prompts import Action, Form, Note

POINTS = "replacement-points"
REPLACEMENT = "replacement"
"""The mark of a unit that has been paid for, and has yet to enter."""
COMMANDO_DELAY = 3
_CREDITED = f"{FOR_NOW}replacements"


def points(position: Position) -> int:
    return position.count(POINTS) or 0


def price(unit: Unit) -> int:
    return 1 if is_commando(unit) else unit.strength.attack


def note_losses(play: Play) -> None:
    for unit in _dead(play.now):
        if not play.now.count(_lost_key(unit)):
            play.note(_lost_key(unit), play.state.turn)


def affordable(position: Position) -> list[Unit]:
    return [unit for unit in _dead(position) if _is_ready(position, unit) and price(unit) <= points(position)]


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
        too_soon = Note("20.26" if is_commando(unit) else "21.21", f"{play.now.name(unit)} was lost too lately.")
        too_dear = Note("21.1", f"{play.now.name(unit)} costs {price(unit)} points, and there are {points(play.now)}.")
        play.check([*[too_soon] * (not _is_ready(play.now, unit)), *[too_dear] * (price(unit) > points(play.now))])
        play.note(POINTS, max(points(play.now) - price(unit), 0))
        play.note(_lost_key(unit), 0)
        play.move(unit, WAITING, REPLACEMENT)
        play.log(f"{play.now.name(unit)} is rebuilt, and may enter. Points left: {points(play.now)}.", "21.0")


def _dead(position: Position) -> list[Unit]:
    dead = [unit for unit in position.units_in(ELIMINATED) if unit.side == NORTH]
    return [unit for unit in dead if is_infantry(unit) or is_commando(unit)]


def _lost_key(unit: Unit) -> str:
    return f"lost-on/{unit.id}"


def _is_ready(position: Position, unit: Unit) -> bool:
    """A loss is noted as its phase ends, so one that is not is from this turn."""
    lost_on = position.count(_lost_key(unit)) or position.state.turn
    return not unit.is_untried and position.state.turn >= lost_on + (COMMANDO_DELAY if is_commando(unit) else 1)
