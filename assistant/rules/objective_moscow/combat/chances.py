"""The chance of each result, from what the attacker may know."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import ceil
from operator import add
from typing import NamedTuple

from assistant.plurals import counted
from assistant.rules.common.differential import VOID
from assistant.rules.common.odds import odds_of
from assistant.rules.common.untried import left_in_mix, tried
from assistant.rules.objective_moscow.combat import rulings
from assistant.rules.objective_moscow.combat.battle import is_hollow, is_missile, is_troops
from assistant.rules.objective_moscow.combat.reckoning import Reckoning
from assistant.rules.objective_moscow.combat.strengths import attack_weight, defense_weight
from assistant.rules.objective_moscow.combat.tables import (
    CONVENTIONAL,
    LAST,
    RATIOS,
    RESULTS,
    Reading,
    ratio_column,
    shifted_right,
)
from assistant.rules.objective_moscow.units import is_air
from assistant.units import Face, Factors, Unit
from protocol.prompts import Working

MOST_DRAWS = 6000
"""Beyond so many ways for the counters to fall, a preview would keep the player waiting."""


class Tally(NamedTuple):
    """What some units come to once they are all face up. Halves and quarters are exact as floats."""

    land: float = 0
    air: float = 0
    troops: float = 0
    defense: float = 0
    zeros: float = 0
    """What the defenders with no Defense Strength would add against aircraft alone."""

    def plus(self, other: "Tally") -> "Tally":
        return Tally(*map(add, self, other))


def with_chances(reading: Reading) -> Working:
    """For an attack in which no strength is secret."""
    shown, column = reading.working, reading.column
    if column is None:
        return replace(shown, outlook=("No odds: the column turns on terrain that has not been entered.",))
    shares = Counter(reading.result(die) for die in range(1, 7))
    odds = odds_of(RESULTS, shown.table, {result: count / 6 for result, count in shares.items()})
    return replace(shown, odds=(odds,), outlook=tuple(_what_more_buys(reading)))


def forecast(reckoning: Reckoning) -> Working:
    position, reading = reckoning.position, reckoning.reading
    faces = Counter(unit.face for unit in reckoning.attackers + reckoning.defenders if unit.is_untried)
    if reckoning.hidden:
        why = "part of the stack is camouflaged until the attack is made (14.0)"
    elif not faces or reading.is_walkover:
        return with_chances(reading)
    elif blind := [face for face, count in faces.items() if len(left_in_mix(position, face)) < count]:
        why = f"the mix of {' or '.join(map(position.game.name, blind))} is not known. It can be entered from the menu"
    elif reading.needs:
        why = "they turn on terrain that has not been entered"
    elif spread := _spread(reckoning):
        odds = odds_of(RESULTS, reading.working.table, _shares(reckoning, spread))
        outlook = ("Untried units count as any of the counters left in their mix.",)
        return replace(reading.working, odds=(odds,), outlook=outlook)
    else:
        why = "there are too many untried units to work them out"
    return replace(reading.working, outlook=(f"No odds: {why}.",))


def _what_more_buys(reading: Reading) -> Iterator[str]:
    attack, defense, unshifted, column = reading.attack, reading.defense, reading.unshifted, reading.column
    if reading.table == CONVENTIONAL and attack is not None and defense and unshifted is not None and column != LAST:
        more = ceil(RATIOS[min(unshifted + 1, LAST)] * defense - attack)
        if more > 0:
            yield f"{counted(more, 'more point')} would make it {reading.heading(unshifted + 1)}."


def _tally(reckoning: Reckoning, unit: Unit, times: float) -> Tally:
    if is_hollow(unit):
        return Tally()
    if unit.id in reckoning.battle.on:
        return Tally(defense=unit.strength.defense * times, zeros=0 if unit.strength.defense else times)
    attack = unit.strength.attack * times
    return Tally(air=attack) if is_air(unit) else Tally(land=attack, troops=is_troops(unit))


def _spread(reckoning: Reckoning) -> dict[Tally, float] | None:
    """Counters of one face are drawn from one pile."""
    position, target = reckoning.position, reckoning.battle.target
    weights = {unit: attack_weight(position, unit, target) for unit in reckoning.attackers if not is_missile(unit)}
    weights |= {unit: defense_weight(position, unit) for unit in reckoning.defenders}
    spread = {Tally(): 1.0}
    for face in dict.fromkeys(unit.face for unit in weights):
        drawn = _draws(reckoning, face, {unit: float(weights[unit].times) for unit in weights if unit.face == face})
        if not drawn or len(spread) * len(drawn) > MOST_DRAWS:
            return None
        pairs = [
            (total.plus(more), share * chance) for total, share in spread.items() for more, chance in drawn.items()
        ]
        spread = _gathered(pairs)
    return spread


def _draws(reckoning: Reckoning, face: Face, weights: dict[Unit, float]) -> dict[Tally, float]:
    """Empty if there are too many."""
    pile = {str(face.factors): 0} if face.factors.strength else Counter(left_in_mix(reckoning.position, face))
    states = {(tuple(pile.values()), Tally()): 1.0}
    for unit, times in weights.items():
        if len(states) * len(pile) > MOST_DRAWS:
            return {}
        states = _draw(states, [_tally(reckoning, tried(unit, Factors.parse(back)), times) for back in pile])
    return _gathered((total, share) for (_, total), share in states.items())


def _gathered(shares: Iterable[tuple[Tally, float]]) -> dict[Tally, float]:
    spread = defaultdict[Tally, float](float)
    for total, share in shares:
        spread[total._replace(troops=bool(total.troops))] += share
    return spread


States = dict[tuple[tuple[int, ...], Tally], float]
"""The chance of each total, with how many of each back are then left in the pile."""


def _draw(states: States, worth: list[Tally]) -> States:
    """With no pile, the unit is face up and has one worth."""
    later: States = defaultdict(float)
    for (pile, total), share in states.items():
        if not (size := sum(pile)):
            later[pile, total.plus(worth[0])] += share
        for at, count in enumerate(pile):
            if count:
                later[(*pile[:at], count - 1, *pile[at + 1 :]), total.plus(worth[at])] += share * count / size
    return later


def _shares(reckoning: Reckoning, spread: dict[Tally, float]) -> dict[str, float]:
    position, shares, columns = reckoning.position, defaultdict[str, float](float), defaultdict[int, float](float)
    for total, share in spread.items():
        attack = total.land + total.air / (1 if total.troops else 2)
        counts_zeros = not total.troops and (position.is_on(rulings.EACH_ZERO_COUNTS_ONE) or not total.defense)
        defense = total.defense + total.zeros * counts_zeros
        right = sum(shift.right for shift in reckoning.shifts if total.troops or shift.why.case != "13.63")
        if not (attack or total.troops):
            shares[VOID] += share
        elif not defense:
            shares["De"] += share
        else:
            columns[shifted_right(position, ratio_column(attack, defense), right)] += share
    for column, share in columns.items():
        for die in range(1, 7):
            shares[reckoning.reading.cell(die, column)] += share / 6
    return shares
