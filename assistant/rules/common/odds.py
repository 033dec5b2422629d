"""The chance of each result, from what anyone at the table may know."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from assistant.engine.position import Position
from assistant.facts import cell_key
from assistant.rules.common.differential import UNKNOWN_CELL, VOID, Differential
from assistant.rules.common.hooks import Results, hooks
from assistant.rules.common.untried import left_in_mix, tried
from assistant.units import Face, Factors, Unit
from protocol.prompts import Chance, Odds, Working

Spread = dict[int, float]
"""The chance of each differential."""

NAMES = {VOID: "No effect", UNKNOWN_CELL: "Not entered"}
FURTHEST_LOOK = 40
"""Enough points to lift any attack off the first column."""


def with_odds(reckoning: Differential, tables: Sequence[str], attacker_may_add: bool = False) -> Working:
    position, untried = reckoning.combat.position, reckoning.untried()
    faces = Counter(unit.face for unit in untried)
    if blind := [face for face, count in faces.items() if len(left_in_mix(position, face)) < count]:
        names = " or ".join(map(position.game.name, blind))
        return replace(
            reckoning.working, outlook=(f"No odds: the mix of {names} is not known. It can be entered from the menu.",)
        )
    spread = _spread(reckoning, untried)
    odds = [_odds(reckoning, table, spread) for table in tables]
    outlook = ["Untried units count as any of the counters left in their mix."] * bool(untried)
    outlook += ["These odds are the best that the unchecked terrain allows."] * bool(reckoning.shift.needs)
    if attacker_may_add:
        more = {differential + 1: share for differential, share in spread.items()}
        better = [_odds(reckoning, table, more) for table in tables]
        odds += [replace(new, title=f"{new.title}, with 1 more point") for new in better if new not in odds]
        outlook.append(_what_more_buys(reckoning, spread))
    return replace(reckoning.working, odds=tuple(odds), outlook=tuple(outlook))


def row_odds(position: Position, title: str, results: Sequence[str]) -> Odds:
    """For results that are all equally likely."""
    shares = {result: results.count(result) / len(results) for result in results}
    return odds_of(hooks(position).results, title, shares)


def odds_of(results: Results, title: str, shares: dict[str, float]) -> Odds:
    return Odds(title, tuple(_chances(results, shares)))


def _spread(reckoning: Differential, untried: list[Unit]) -> Spread:
    """Counters of one face are drawn from one pile, even if they are on both sides."""
    attack, defense = (sum(points or 0 for points, _ in parts) for parts in (reckoning.attacking, reckoning.defending))
    spread = {attack - defense: 1.0}
    for face in dict.fromkeys(unit.face for unit in untried):
        drawn = _draws(reckoning, face, [unit for unit in untried if unit.face == face])
        joint: Spread = defaultdict(float)
        for differential, share in spread.items():
            for points, chance in drawn:
                joint[differential + points] += share * chance
        spread = joint
    return spread


def _draws(reckoning: Differential, face: Face, units: list[Unit]) -> list[tuple[int, float]]:
    pile = tuple(left_in_mix(reckoning.combat.position, face))
    states = {(pile, 0): 1.0}
    for unit in units:
        worth = {back: reckoning.worth(tried(unit, Factors.parse(back))) for back in set(pile)}
        later: dict[tuple[tuple[str, ...], int], float] = defaultdict(float)
        for (rest, points), share in states.items():
            for back, count in Counter(rest).items():
                at = rest.index(back)
                later[rest[:at] + rest[at + 1 :], points + worth[back]] += share * count / len(rest)
        states = later
    return [(points, share) for (_, points), share in states.items()]


def _odds(reckoning: Differential, table_id: str, spread: Spread) -> Odds:
    position, shares = reckoning.combat.position, defaultdict[str, float](float)
    table = position.game.tables[table_id]
    for column, share in _columns(reckoning, spread).items():
        for die in range(1, 7):
            cell = position.setting.value(cell_key(table_id, die, table.columns[column]))
            shares[reckoning.effect(str(cell))[0] if cell else UNKNOWN_CELL] += share / 6
    return odds_of(hooks(position).results, table.title, shares)


def _chances(results: Results, shares: dict[str, float]) -> Iterator[Chance]:
    meanings = results.meanings
    for result in (*meanings, UNKNOWN_CELL):
        if share := shares.get(result):
            yield Chance(
                NAMES.get(result, result), round(share, 4), meanings[result][1] if result in meanings else "info"
            )


def _columns(reckoning: Differential, spread: Spread, more: int = 0) -> Spread:
    columns: Spread = defaultdict(float)
    for differential, share in spread.items():
        columns[reckoning.column(differential + more)] += share
    return columns


def _what_more_buys(reckoning: Differential, spread: Spread) -> str:
    now = _columns(reckoning, spread)
    for more in range(1, FURTHEST_LOOK + 1):
        if (later := _columns(reckoning, spread, more)) != now:
            gain = f"column {reckoning.working.columns[max(later)]}" if len(spread) == 1 else "better odds"
            if more == 1:
                return f"One more point of barrage would buy {gain}."
            return f"One more point of barrage buys nothing; {more} more would buy {gain}."
    return "More barrage would buy nothing."
