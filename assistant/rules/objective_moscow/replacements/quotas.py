"""20.31, 20.32, 22.5 Replacements that come as so many units of a kind, and are lost if they are not taken."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.engine.state import Step
from assistant.hexes import Hex
from assistant.rules.common.marks import FOR_NOW
from assistant.rules.objective_moscow.chapter import Chapter, chapters
from assistant.rules.objective_moscow.marks import REPLACEMENT
from assistant.rules.objective_moscow.replacements.sites import Sites
from assistant.rules.objective_moscow.results.counters import stock_need
from assistant.rules.objective_moscow.units import is_land
from assistant.units import ELIMINATED, Face, Unit
from protocol.prompts import Action, Form, Prompt

TAKEN = FOR_NOW + "replaced/"
"""With a quota's name, how much of it has been used."""
EMERGENCY = "emergency-replacements"
"""The turn on which they were declared."""
ARMOR, MOTORIZED, MECHANIZED = frozenset({"armor"}), frozenset({"motorized"}), frozenset({"mechanized"})
INFANTRY = frozenset({"infantry", "mountain"})
_UNTRIED_AGAIN = ("soviet", "chinese")


@dataclass(frozen=True)
class Quota:
    name: str
    count: int
    types: frozenset[str]
    nation: str = ""
    formation: str = ""
    """With none, any will do."""
    spare: Face | None = None
    """The front of the unused counters that may make up the number."""

    def covers(self, face: Face) -> bool:
        return face.type in self.types and self.nation in ("", face.nation) and self.formation in ("", face.formation)


class Levy(Chapter):
    """One side's schedule."""

    side: str
    sites: Sites

    def quotas(self, position: Position) -> Sequence[Quota]:
        """For this turn."""
        raise NotImplementedError

    def total(self, position: Position) -> int:
        """Less than the quotas add up to, where they overlap."""
        return sum(quota.count for quota in self.quotas(position))

    def may_declare_emergency(self, position: Position) -> bool:
        return False

    def is_due(self, position: Position) -> bool:
        return (position.state.phase, position.state.phasing) == (REPLACEMENT, self.side)

    def opening_steps(self, position: Position) -> Iterable[Step]:
        return (Recruit(),) if self.is_due(position) else ()


@dataclass(frozen=True)
class Recruit(Step, kind="om.recruit"):
    """The player picks a kind of counter. Which of its kind comes back is drawn at random."""

    def run(self, play: Play) -> None:
        position, levy = play.now, _levy(play.now)
        may_place = any(levy.sites.may_take(position, _sample(position, front)) for front in _on_offer(position))
        if not may_place and not self._may_declare(position):
            play.done()

    def describe(self, position: Position) -> Prompt:
        levy = _levy(position)
        left = ", ".join(f"{quota.name} {count}" for quota, count in _left(position).items()) or "nothing"
        total = max(levy.total(position) - _taken(position, *levy.quotas(position)), 0)
        text = f"Still to come: {left}; {total} in all. What you do not take now is lost ({levy.sites.case})."
        return Prompt(f"{position.side_name(levy.side)} replacements", text)

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling, fronts = Filling(position, draft, "recruit", "Place a replacement"), _fronts(position)
        names = {key: position.game.name(front) for key, front in fronts.items()}
        if key := filling.choose("counter", "Counter", names, next(iter(names), "")):
            filling.hexes("to", "In hex", _levy(position).sites.options(position, _sample(position, fronts[key])))
        placing = [filling.form()] if fronts else []
        declaring = [Form("emergency", "Declare Emergency Replacements")] if self._may_declare(position) else []
        first, *others = *placing, *declaring
        return first, Form("end-phase", "Finish replacements"), *others

    def destinations(self, position: Position, unit: Unit) -> Mapping[Hex, int]:
        options = _levy(position).sites.options(position, unit) if self._is_wanted(position, unit) else ()
        return {option.value: 0 for option in options}

    def carrying(self, position: Position, unit: Unit, label: Hex) -> Action | None:
        is_wanted = self._is_wanted(position, unit)
        return Action("recruit", {"counter": (_front(unit).key,), "to": (label,)}) if is_wanted else None

    def on_recruit(self, play: Play, picks: Picked) -> None:
        position, levy = play.now, _levy(play.now)
        front, label = _fronts(position)[picks.one("counter")], picks.one("to")
        quota = _on_offer(position)[front]
        play.check(levy.sites.breaches(position, _sample(position, front), label))
        dead = _dead(position).get(front, [])
        stock = len(dead) + _spares(position, quota)
        drawn = play.roll(stock) - 1 if stock > 1 and front.factors.strength is None else 0
        unit = dead[drawn] if drawn < len(dead) else Unit(play.unused_id(), levy.side, front, ELIMINATED)
        play.put(replace(unit, face=front, marks=frozenset()))
        play.note(TAKEN + quota.name, _taken(position, quota) + 1)
        levy.sites.put(play, play.now.unit(unit.id), label)

    def on_emergency(self, play: Play, picks: Picked) -> None:
        play.note(EMERGENCY, play.state.turn)
        play.log("Emergency Replacements: three times as many in this turn, and none in the next three.", "22.5")

    def on_end_phase(self, play: Play, picks: Picked) -> None:
        play.done()

    def _is_wanted(self, position: Position, unit: Unit) -> bool:
        return unit in _dead(position).get(_front(unit), ()) and _front(unit) in _on_offer(position)

    def _may_declare(self, position: Position) -> bool:
        """Only while it would bring back a unit that the usual rate would not."""
        levy, dead = _levy(position), _dead(position)
        return levy.may_declare_emergency(position) and any(
            sum(len(dead[front]) for front in dead if quota.covers(front)) > _left(position).get(quota, 0)
            for quota in levy.quotas(position)
        )


def _levy(position: Position) -> Levy:
    levies = (chapter for chapter in chapters(position) if isinstance(chapter, Levy))
    return next(levy for levy in levies if levy.side == position.state.phasing)


def _front(unit: Unit) -> Face:
    return unit.face.untried if unit.nation in _UNTRIED_AGAIN and is_land(unit) else unit.face


def _sample(position: Position, front: Face) -> Unit:
    return Unit("", position.state.phasing, front, ELIMINATED)


def _taken(position: Position, *quotas: Quota) -> int:
    return sum(position.count(TAKEN + quota.name) or 0 for quota in quotas)


@remembered
def _left(position: Position) -> dict[Quota, int]:
    quotas = _levy(position).quotas(position)
    room = _levy(position).total(position) - _taken(position, *quotas)
    return {quota: left for quota in quotas if (left := min(quota.count - _taken(position, quota), room)) > 0}


@remembered
def _dead(position: Position) -> dict[Face, list[Unit]]:
    found: dict[Face, list[Unit]] = {}
    for unit in position.units_in(ELIMINATED):
        if unit.side == position.state.phasing:
            found.setdefault(_front(unit), []).append(unit)
    return found


@remembered
def _spares(position: Position, quota: Quota) -> int:
    """While nobody has counted the box, it is the players who say when the counters have run out."""
    if not (front := quota.spare):
        return 0
    stock = position.setting.value(stock_need(position, front).fact)
    if not isinstance(stock, int):
        return int(front not in _dead(position))
    in_use = sum(quota.covers(unit.face) for unit in position.state.units.values())
    return max(stock - in_use, 0)


@remembered
def _on_offer(position: Position) -> dict[Face, Quota]:
    found = {front: quota for quota in _left(position) for front in _dead(position) if quota.covers(front)}
    return found | {quota.spare: quota for quota in _left(position) if quota.spare and _spares(position, quota)}


def _fronts(position: Position) -> dict[str, Face]:
    return {front.key: front for front in _on_offer(position)}
