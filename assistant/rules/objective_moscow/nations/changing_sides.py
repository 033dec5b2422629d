"""16.12, 16.42, 16.52 Units that go over to another side, and the stacks that this leaves mixed."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import HELD
from assistant.engine.state import Step
from assistant.game import NEUTRAL
from assistant.hexes import Hex
from assistant.rules.objective_moscow.alliances import SOVIET, friendly_sides, on_the_ground, side_of_nation
from assistant.rules.objective_moscow.chapter import eliminate
from assistant.rules.objective_moscow.marks import AIRBORNE, ALLEGIANCE
from assistant.rules.objective_moscow.results.taking import TakeResult
from assistant.rules.objective_moscow.units import is_air, is_hq
from assistant.units import Unit, ids_of

MIXED_STACKS = "mixed-stacks"
"""The hexes in which a change of sides has left enemies together, until they have fought it out."""


def are_enemies(position: Position, one: str, other: str) -> bool:
    return NEUTRAL not in (one, other) and other not in friendly_sides(position, one)


def units_of_nation(position: Position, nation: str) -> list[Unit]:
    return [unit for unit in position.state.units.values() if unit.nation == nation]


def nation_name(position: Position, nation: str) -> str:
    return position.game.nations[nation].name


def join(play: Play, nation: str, side: str) -> None:
    """A whole nation. The caller follows this with `settling`."""
    play.note(ALLEGIANCE + nation, side)
    labels = go_over(play, units_of_nation(play.now, nation), side)
    position = play.now
    stranded = [
        unit
        for label in labels
        for unit in position.stacks[label]
        if is_air(unit) and AIRBORNE not in unit.marks and _enemies_with(position, unit)
    ]
    for unit in stranded:
        eliminate(play, unit, "16.42", "it is on the ground among enemies")


def go_over(play: Play, units: Sequence[Unit], side: str) -> list[Hex]:
    """Returns the hexes that they are in."""
    play.put(*(replace(unit, side=side) for unit in units))
    labels = sorted({unit.location for unit in units if unit.on_map})
    release_from_headquarters(play, labels)
    if mixed := {label for label in labels if _parties(play.now, label)}:
        play.note(MIXED_STACKS, " ".join(sorted(mixed.union(play.now.word(MIXED_STACKS).split()))))
    return labels


def release_from_headquarters(play: Play, labels: Iterable[Hex]) -> None:
    """Counters cannot stay in the box of a headquarters that is gone, or on another side."""
    stacks = [on_the_ground(play.now).get(label, []) for label in labels]
    orphans = [
        unit for stack in stacks for unit in stack if not any(is_hq(hq) and hq.side == unit.side for hq in stack)
    ]
    play.unmark(orphans, HELD)


def settling(position: Position) -> Collection[Step]:
    return (SettleStacks(),) if position.word(MIXED_STACKS) else ()


def _enemies_with(position: Position, unit: Unit) -> list[Unit]:
    stack = on_the_ground(position).get(unit.location, ())
    return [other for other in stack if are_enemies(position, unit.side, other.side)]


def _parties(position: Position, label: Hex) -> tuple[list[Unit], list[Unit]] | None:
    """The land units in a hex that are at war with each other, with the Soviet side's last."""
    for unit in sorted(on_the_ground(position).get(label, ()), key=lambda unit: unit.side != SOVIET):
        if enemies := _enemies_with(position, unit):
            return enemies, _enemies_with(position, enemies[0])
    return None


@dataclass(frozen=True)
class SettleStacks(Step, kind="om.settle-stacks"):
    def run(self, play: Play) -> None:
        labels, exchanges = play.now.word(MIXED_STACKS).split(), []
        play.erase(MIXED_STACKS)
        for label in labels:
            if parties := _parties(play.now, label):
                play.log(f"Enemies now share {label}, and fight it out as in an exchange.", "16.42")
                exchanges.append(TakeResult("Ex", ids_of(parties[0]), ids_of(parties[1]), label))
        play.done(*exchanges)


@dataclass(frozen=True)
class FollowAllegiance(Step, kind="om.follow-allegiance"):
    """After the players have said which side a nation is on."""

    nation: str

    def run(self, play: Play) -> None:
        join(play, self.nation, side_of_nation(play.now, self.nation))
        play.done(*settling(play.now))
