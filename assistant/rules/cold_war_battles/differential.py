"""9.2, 10.8 What counts towards the differential, and what a cell comes to."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from assistant.engine.position import Position
from assistant.rules.cold_war_battles.air import air_parts
from assistant.rules.cold_war_battles.combat import Combat, reaches
from assistant.rules.cold_war_battles.hooks import hooks
from assistant.rules.cold_war_battles.rulings import SHIFTS_NET
from assistant.rules.cold_war_battles.terrain_shift import terrain_shift
from assistant.rules.cold_war_battles.units import is_suppressed
from assistant.rules.common.differential import VOID, Differential, Part, shifted
from assistant.rules.common.hooks import Results
from assistant.rules.common.marks import FOR_NOW
from assistant.rules.common.shifts import NO_SHIFT, Shift
from assistant.switches import Topic
from assistant.units import Unit
from protocol.prompts import Note

KILLS, SUPPRESSES = ("EX", "DE"), ("D2", "D3", "D4")
RESULTS = Results(
    meanings={
        "AE": ("the attackers are eliminated", "bad"),
        "A2": ("the attacker loses a unit, and the rest retreat 2 hexes", "bad"),
        "A1": ("the attackers retreat 1 hex", "bad"),
        "BR": ("both sides retreat 1 hex, unless the defender stands fast and makes it EX", "info"),
        VOID: ("no effect", "info"),
        "EX": ("the defenders are eliminated, and the attacker loses as much strength", "warn"),
        "AX": ("the defenders retreat 1 hex, and the attacker loses as much strength as they have", "warn"),
        "D1": ("the defenders retreat 1 hex", "good"),
        "D2": ("the defenders retreat 2 hexes", "good"),
        "D3": ("the defenders retreat 3 hexes", "good"),
        "D4": ("the defenders retreat 4 hexes", "good"),
        "DE": ("the defenders are eliminated", "good"),
    },
    by_fire={
        "D1": "the unit retreats 1 hex",
        **dict.fromkeys(SUPPRESSES, "the unit is suppressed, or retreats 1 hex if it was already"),
        **dict.fromkeys(KILLS, "the unit is eliminated, and any other in its hex is suppressed"),
    },
    fire_meets_defense=False,
    nets_shifts=True,
    fire_name="Bombardment",
    fire_case="9.15",
    other_shifts=range(5, -4, -1),
)


@dataclass(frozen=True)
class Reckoning(Differential):
    combat: Combat

    @cached_property
    def attacking(self) -> list[Part]:
        combat = self.combat
        air = air_parts(combat.position, combat.side, combat.attack.strikes, combat.hexes)
        return [*map(self._part, combat.attackers), *air]

    @cached_property
    def defending(self) -> list[Part]:
        combat = self.combat
        if combat.is_bombardment:
            return [(0, Note("10.8", "A bombarded hex defends with 0"))]
        air = air_parts(combat.position, combat.defending_side, combat.attack.cover, combat.hexes)
        return [*map(self._part, combat.defenders + combat.protectors), *air]

    @cached_property
    def shift(self) -> Shift:
        return terrain_shift(self.combat)

    @cached_property
    def bonus(self) -> Shift:
        return sum((*_suppression(self.combat), *hooks(self.combat.position).shifts(self.combat)), NO_SHIFT)

    def column(self, differential: int, shift: int | None = None) -> int:
        left = self.shift.columns if shift is None else shift
        return shifted(differential, left, self.bonus.columns, self.combat.position.is_on(SHIFTS_NET))

    def effect(self, cell: str) -> tuple[str, Note | None]:
        if not self.combat.is_bombardment:
            return cell, None
        return cell if cell in RESULTS.by_fire else VOID, Note("9.15", "A bombardment has results of its own")

    def meaning(self, cell: str) -> str:
        return RESULTS.by_fire.get(cell, "no effect") if self.combat.is_bombardment else RESULTS.meanings[cell][0]

    def untried(self) -> list[Unit]:
        combat = self.combat
        counting = (
            combat.attackers if combat.is_bombardment else combat.attackers + combat.defenders + combat.protectors
        )
        return [unit for unit in counting if unit.is_untried]

    def worth(self, tried: Unit) -> int:
        points = self._part(tried)[0] or 0
        return points if tried.id in self.combat.attack.by else -points

    def deciding_rulings(self) -> list[Note]:
        def column(position: Position) -> int | None:
            return Reckoning(replace(self.combat, position=position)).working.column

        return self.combat.position.deciding(Topic.ATTACK, column)

    def _part(self, unit: Unit) -> Part:
        combat, name = self.combat, self.combat.position.name_at(unit)
        factor, case, verb = self._role(unit)
        if unit.is_untried:
            return None, Note("14.2", f"{name} {verb}, untried")
        points: int = getattr(unit.strength, factor)
        if unit.id in (*combat.attack.fpf, *(gun.id for gun in combat.firing)):
            if not reaches(combat.position, unit, combat.defenders):
                return 0, Note("10.3", f"{name} is out of range, and adds nothing")
            if share := combat.attack.shares.get(unit.id):
                points = max(min(share, points - (combat.position.count(fired_key(unit)) or 0) + share), 0)
        return points, Note(case, f"{name} {verb} with {points}")

    def _role(self, unit: Unit) -> tuple[str, str, str]:
        combat = self.combat
        if unit.id in combat.attack.on:
            return "defense", "9.2", "defends"
        if unit.id in combat.attack.fpf:
            return "fpf", "10.13", "gives final protective fire"
        if any(gun.id == unit.id for gun in combat.firing):
            return (
                ("attack", "10.8", "bombards") if combat.is_bombardment else ("attack", "10.11", "gives close support")
            )
        return "attack", "10.12" if hooks(combat.position).is_artillery(unit) else "9.2", "attacks"


def fired_key(gun: Unit) -> str:
    """The points that a gun that splits its fire has given in this phase."""
    return f"{FOR_NOW}fired/{gun.id}"


def _suppression(combat: Combat) -> Iterator[Shift]:
    attacker, defender = (any(map(is_suppressed, units)) for units in (combat.attackers, combat.defenders))
    if attacker and defender:
        yield Shift(0, (Note("11.3", "Both sides have suppressed units: no shift"),))
    elif attacker:
        yield Shift(-1, (Note("11.3", "An attacker is suppressed: 1 column left"),))
    elif defender:
        yield Shift(1, (Note("11.3", "A defender is suppressed: 1 column right"),))
