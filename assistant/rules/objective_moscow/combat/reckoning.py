"""11.0 The ratio of a conventional attack, with its working."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from assistant.engine.position import Position
from assistant.facts import merged
from assistant.rules.objective_moscow import camouflage
from assistant.rules.objective_moscow.chapter import ColumnShift, Factor, chapters
from assistant.rules.objective_moscow.combat import rulings
from assistant.rules.objective_moscow.combat.battle import Battle, is_hollow, is_missile, is_troops, only_defends
from assistant.rules.objective_moscow.combat.strengths import HALF, Weight, attack_weight, defense_weight
from assistant.rules.objective_moscow.combat.tables import (
    CONVENTIONAL,
    LAST,
    OFF,
    Reading,
    columns_words,
    figure,
    ratio_column,
    shifted_right,
)
from assistant.rules.objective_moscow.units import is_air, is_hq, is_naval
from assistant.units import Unit
from protocol.prompts import Note

ALONE = Factor(HALF, Note("11.33", "With no land unit in the attack"))


@dataclass(frozen=True)
class Share:
    """What one unit, or one number in quick combat, brings to its side's total."""

    name: str
    printed: int | None
    """None while it is secret."""
    weight: Weight
    case: str
    """That of its printed strength, or of its secrecy."""

    def notes(self, verb: str) -> Iterator[Note]:
        printed = "an unknown strength" if self.printed is None else self.printed
        yield Note(self.case, f"{self.name} {verb} with {printed}")
        strength = Fraction(self.printed or 0)
        for factor in self.weight.factors if self.printed != 0 else ():
            strength *= factor.times
            total = "" if self.printed is None else f" = {figure(strength)}"
            yield Note(factor.why.case, f"{factor.why.text.rstrip('.')}: ×{factor.times}{total}")


def span(shares: list[Share]) -> tuple[Fraction, Fraction]:
    """The least and the most that they add up to."""
    least, most = (
        sum(((share.printed or 0) * share.weight.times * share.weight.doubt[end] for share in shares), Fraction())
        for end in (0, 1)
    )
    return least, most


def weigh(
    position: Position, title: str, attacking: list[Share], defending: list[Share], shifts: list[ColumnShift]
) -> Reading:
    reasons = [note for share in attacking for note in share.notes("attacks")]
    reasons += [note for share in defending for note in share.notes("defends")]
    (weakest, strongest), (softest, hardest) = span(attacking), span(defending)
    is_attack_known, is_defense_known = (all(s.printed is not None for s in side) for side in (attacking, defending))
    attack = weakest if is_attack_known and weakest == strongest else None
    defense = softest if is_defense_known and softest == hardest else None
    needs = merged(need for share in attacking + defending if share.printed != 0 for need in share.weight.needs)
    unshifted, columns, right = None, range(0), sum(shift.right for shift in shifts)
    if is_attack_known and is_defense_known:
        worst, best = ratio_column(weakest, hardest), ratio_column(strongest, softest)
        unshifted = worst if worst == best else None
        columns = range(shifted_right(position, worst, right), shifted_right(position, best, right) + 1)
    if attack is not None and defense is not None:
        reasons.append(Note("11.51", f"Ratio: {figure(attack)} to {figure(defense)}, rounded for the defender"))
    reasons += [Note(shift.why.case, _shift_words(shift)) for shift in shifts]
    reasons += [Note("11.52", "An attack at under 1-4 is Ae without a roll")] * (columns == range(OFF, 0))
    reasons += [position.citing(rulings.NO_SHIFT_ONTO_THE_TABLE)] * (unshifted == OFF and right > 0)
    reasons += [Note("11.4", "Terrain unchecked: not all of it has been entered")] * bool(needs)
    return Reading(position, CONVENTIONAL, title, attack, defense, tuple(reasons), unshifted, columns, needs)


def _shift_words(shift: ColumnShift) -> str:
    return f"{shift.why.text.rstrip('.')}: {columns_words(abs(shift.right), 'right' if shift.right > 0 else 'left')}"


@dataclass(frozen=True)
class Reckoning:
    position: Position
    battle: Battle
    is_committed: bool = True
    """Until it is, the attacker may not know what is camouflaged."""

    @cached_property
    def attackers(self) -> list[Unit]:
        return [unit for unit in self.battle.attackers(self.position) if not (is_hollow(unit) or only_defends(unit))]

    @cached_property
    def hidden(self) -> list[Unit]:
        """Aircraft too, or the attacker could count the land units."""
        position, stack = self.position, [] if self.is_committed else self.position.stacks.get(self.battle.target, [])
        return [unit for unit in stack if camouflage.is_hidden_from(position, position.state.phasing, unit)]

    @cached_property
    def defenders(self) -> list[Unit]:
        """Those that the attacker may know of."""
        return [unit for unit in self.battle.defenders(self.position) if not (unit in self.hidden or is_hollow(unit))]

    @cached_property
    def is_by_land(self) -> bool:
        return any(map(is_troops, self.attackers))

    @cached_property
    def is_at_sea(self) -> bool:
        return any(map(is_naval, self.defenders))

    @cached_property
    def shifts(self) -> list[ColumnShift]:
        position, manned = self.position, {unit.location for unit in self.attackers if is_troops(unit)}
        missiles = [unit for unit in self.attackers if is_missile(unit) and unit.location in manned]
        counted = missiles if position.is_on(rulings.MISSILES_ADD_UP) else missiles[:1]
        special = (each.column_shifts(position, self.attackers, self.battle.target) for each in chapters(position))
        return [
            *(ColumnShift(1, Note("13.63", position.name_at(unit))) for unit in counted),
            *(shift for shifts in special for shift in shifts),
        ]

    @cached_property
    def reading(self) -> Reading:
        attacking = [self._attacking(unit) for unit in self.attackers if not is_missile(unit)]
        defending = [*map(self._defending, self.defenders)]
        defending += [Share("A camouflaged unit", None, Weight(), "14.0")] * len(self.hidden)
        found = weigh(self.position, f"Attack on {self.battle.target}", attacking, defending, self.shifts)
        if not (why := self.walkover):
            return found.with_reasons(*self._remarks())
        reasons = tuple(note for share in attacking for note in share.notes("attacks"))
        columns = range(LAST, LAST + 1)
        return Reading(
            self.position, CONVENTIONAL, found.title, found.attack, Fraction(), (*reasons, why), LAST, columns, (), True
        )

    @cached_property
    def walkover(self) -> Note | None:
        """Why the defenders fall without a roll."""
        stack = self.defenders
        if self.hidden or any(unit.is_untried or unit.strength.defense for unit in stack):
            return None
        if not stack:
            return Note("11.91", "The defenders have no strength at all")
        if len(stack) > 1 and not self.position.is_on(rulings.ZEROS_ARE_ALONE):
            return None
        if all(map(is_missile, stack)):
            return Note("13.61", "Cruise missiles cannot defend alone")
        case = "11.94" if any(map(is_hq, stack)) else "11.93"
        return Note(case, "Nothing in the hex has a Defense Strength") if self.is_by_land else None

    def _attacking(self, unit: Unit) -> Share:
        position, weight = self.position, attack_weight(self.position, unit, self.battle.target)
        is_halved = position.is_on(rulings.HALVED_AGAINST_SHIPS) if self.is_at_sea else not self.is_by_land
        weight = weight.also([ALONE] * (is_air(unit) and is_halved))
        if unit.is_untried:
            return Share(position.name_at(unit), None, weight, "11.91")
        return Share(position.name_at(unit), unit.strength.attack, weight, "11.0")

    def _defending(self, unit: Unit) -> Share:
        name, weight = self.position.name_at(unit), defense_weight(self.position, unit)
        if unit.is_untried:
            return Share(name, None, weight, "11.91")
        if unit.strength.defense:
            return Share(name, unit.strength.defense, weight, "11.21")
        if self.is_by_land or (self._has_defense and not self.position.is_on(rulings.EACH_ZERO_COUNTS_ONE)):
            return Share(name, 0, weight, "11.95")
        return Share(name, 1, weight, "11.34")

    @property
    def _has_defense(self) -> bool:
        return any(unit.is_untried or unit.strength.defense for unit in self.defenders)

    def _remarks(self) -> Iterator[Note]:
        cite, missiles = self.position.citing, sum(map(is_missile, self.attackers))
        if missiles and not self.is_by_land:
            yield Note("13.63", "Cruise missiles do nothing for aircraft alone")
        elif missiles > 1:
            yield cite(rulings.MISSILES_ADD_UP)
        if self.is_at_sea:
            yield cite(rulings.HALVED_AGAINST_SHIPS)
        has_zero = any(not (unit.is_untried or unit.strength.defense) for unit in self.defenders)
        if has_zero and self._has_defense and not self.is_by_land:
            yield cite(rulings.EACH_ZERO_COUNTS_ONE)
