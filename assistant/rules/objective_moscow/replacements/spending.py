"""15.1 Spending Replacement Points."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.engine.state import Step
from assistant.hexes import Hex
from assistant.plurals import counted
from assistant.rules.objective_moscow.air.conditions import breaches
from assistant.rules.objective_moscow.asking import ask_once, unasked
from assistant.rules.objective_moscow.replacements.points import (
    FREE_REPLACEMENT,
    KINDS,
    account_of,
    both_kinds,
    cost_of,
    depleted,
    has_rested,
    kind_of,
    pool,
    rebuilding_cost,
)
from assistant.rules.objective_moscow.replacements.sites import Sites, in_a_friendly_city
from assistant.rules.objective_moscow.results.backs import ShowBacks
from assistant.rules.objective_moscow.results.reduced import (
    full_side,
    reduce,
    reduced_needs,
    reduced_side,
    restore,
)
from assistant.rules.objective_moscow.supply.status import Purpose, is_supplied
from assistant.units import Unit, ids_of
from protocol.prompts import Action, Form, Note, Prompt

CITIES = Sites("15.13", near_its_loss=True)
FULL, DIMINISHED = "full", "reduced"


@dataclass(frozen=True)
class Spend(Step, kind="om.replace"):
    def run(self, play: Play) -> None:
        position, account = play.now, account_of(play.now)
        untried = [unit for unit in pool(position, account) if unit.is_untried and account.affords(position, unit, 1)]
        if untried:
            play.push(ShowBacks(ids_of(untried), "Eliminated units are replaced with their strengths known (18.3)."))
        elif not _rebuildable(position) and not any(CITIES.may_take(position, unit) for unit in _buyable(position)):
            play.done()

    def describe(self, position: Position) -> Prompt:
        held = both_kinds(account_of(position).balance(position, kind) for kind in KINDS)
        text = f"You have {held}. A unit costs its Attack Strength, and unspent points are saved (15.1)."
        return Prompt(f"{position.side_name(position.state.phasing)} replacements", text)

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        buying = [self._replace_form(position, draft)] if _buyable(position) else []
        rebuilding = [self._rebuild_form(position, draft)] if _mendable(position) else []
        first, *others = *buying, *rebuilding
        return first, Form("end-phase", "Finish replacements"), *others

    def destinations(self, position: Position, unit: Unit) -> Mapping[Hex, int]:
        return {option.value: 0 for option in CITIES.options(position, unit)} if unit in _buyable(position) else {}

    def carrying(self, position: Position, unit: Unit, label: Hex) -> Action | None:
        return Action("replace", {"unit": (unit.id,), "to": (label,)}) if unit in _buyable(position) else None

    def on_replace(self, play: Play, picks: Picked) -> None:
        unit, label, back = play.now.unit(picks.one("unit")), picks.one("to"), None
        if picks.one("strength") == DIMINISHED:
            ask_once(play, reduced_needs(play.now, unit))
            if not (back := reduced_side(play.now, unit)):
                play.log(f"No reduced side is known for {play.now.name(unit)}, so it is not replaced.", "15.14")
                return
        cost = cost_of(play.now, back or unit.face)
        play.check([*_shortfall(play.now, unit, cost), *CITIES.breaches(play.now, unit, label)])
        play.cite(*play.now.deciding(FREE_REPLACEMENT, lambda position: cost_of(position, back or unit.face)))
        if back:
            reduce(play, unit, back)
        CITIES.put(play, play.now.unit(unit.id), label, f", for {_pay(play, unit, cost)}")

    def on_rebuild(self, play: Play, picks: Picked) -> None:
        unit = play.now.unit(picks.one("unit"))
        play.check(_rebuilding_breaches(play.now, unit))
        if front := full_side(play.now, unit):
            paid = _pay(play, unit, rebuilding_cost(play.now, unit) or 0)
            restore(play, unit, front)
            play.log(f"{play.now.name_at(play.now.unit(unit.id))} is back at full strength, for {paid}.", "15.14")

    def on_end_phase(self, play: Play, picks: Picked) -> None:
        play.done()

    def _replace_form(self, position: Position, draft: Action) -> Form:
        filling, units = Filling(position, draft, "replace", "Replace a unit"), _buyable(position)
        tried = [unit for unit in pool(position, account_of(position)) if not unit.is_untried]
        for unit in filling.units("unit", "Unit", units, among=tried, proposed=units[:1]):
            strengths = _strengths(position, unit)
            if DIMINISHED in strengths:
                filling.choose("strength", "At", strengths, next(iter(strengths)))
            filling.hexes("to", "In hex", CITIES.options(position, unit))
            return filling.form(hints=[Note("15.1", f"{words}.") for words in strengths.values()])
        return filling.form()

    def _rebuild_form(self, position: Position, draft: Action) -> Form:
        filling, units = Filling(position, draft, "rebuild", "Bring a unit up to strength"), _rebuildable(position)
        picked = filling.units("unit", "Unit", units, among=_mendable(position), proposed=units[:1])
        costs = [_priced(unit, rebuilding_cost(position, unit) or 0) for unit in picked]
        return filling.form("Turn it over", hints=[Note("15.14", f"That costs {cost}.") for cost in costs])


@remembered
def _buyable(position: Position) -> list[Unit]:
    return [unit for unit in pool(position, account_of(position)) if not unit.is_untried and _strengths(position, unit)]


def _strengths(position: Position, unit: Unit) -> dict[str, str]:
    """Those that the side can pay for, in words."""
    account = account_of(position)
    faces = {FULL: unit.face, DIMINISHED: reduced_side(position, unit)}
    found = {
        name: f"{name.capitalize()} strength, {face.factors}, for {_priced(unit, cost_of(position, face))}"
        for name, face in faces.items()
        if face and account.affords(position, unit, cost_of(position, face))
    }
    if (
        not faces[DIMINISHED]
        and account.affords(position, unit, 1)
        and unasked(position, reduced_needs(position, unit))
    ):
        found[DIMINISHED] = "Reduced strength, if the counter has such a side"
    return found


@remembered
def _mendable(position: Position) -> list[Unit]:
    account = account_of(position)
    return [unit for unit in depleted(position, account.side) if full_side(position, unit)]


@remembered
def _rebuildable(position: Position) -> list[Unit]:
    return [unit for unit in _mendable(position) if next(_rebuilding_breaches(position, unit), None) is None]


def _rebuilding_breaches(position: Position, unit: Unit) -> Iterator[Note]:
    yield from _shortfall(position, unit, rebuilding_cost(position, unit) or 0)
    yield from breaches(in_a_friendly_city(position, unit.side, unit.location, "15.14"))
    if not has_rested(position, unit) or not is_supplied(position, unit, Purpose.MOVEMENT):
        yield Note("15.14", f"It has not spent a whole Game-Turn in supply in {unit.location}.")


def _shortfall(position: Position, unit: Unit, cost: int) -> list[Note]:
    held = account_of(position).balance(position, kind_of(unit))
    return [Note("15.12", f"That costs {_priced(unit, cost)}, and there are {held}.")] if cost > held else []


def _pay(play: Play, unit: Unit, cost: int) -> str:
    account, kind = account_of(play.now), kind_of(unit)
    play.note(account.key(kind), max(account.balance(play.now, kind) - cost, 0))
    return _priced(unit, cost)


def _priced(unit: Unit, cost: int) -> str:
    return counted(cost, f"{kind_of(unit)} point")
