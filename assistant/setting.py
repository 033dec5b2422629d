"""What stays put while units move: the scenario, its map and its charts, as far as they are known."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from typing import NamedTuple, TypeVar

from assistant.board import Board
from assistant.facts import OFF_MAP, PROHIBITED, Facts, Need, Value, chart_key
from assistant.game import Game, Scenario
from assistant.hexes import Hex
from assistant.needs import hexside_need, terrain_need

T = TypeVar("T", bound=Hashable)


class Ground(NamedTuple):
    """What a unit meets on a step into a hex: the terrain there, and what lies along or across the hexside."""

    terrain: str
    layers: frozenset[str] = frozenset()


class Crossing(NamedTuple):
    """The known part of a step's `Ground`."""

    terrain: str | None
    present: frozenset[str]
    unknown: frozenset[str]


@dataclass(frozen=True, eq=False)
class Setting:
    game: Game
    scenario: Scenario
    facts: Facts
    _crossings: dict[Hex, dict[Hex, Crossing]] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def board(self) -> Board:
        return Board(self.facts)

    def value(self, key: str) -> Value | None:
        fact = self.facts.get(key)
        return None if fact is None else fact.value

    def learning(self, facts: Facts) -> "Setting":
        return Setting(self.game, self.scenario, {**self.facts, **facts}) if facts else self

    def crossings(self, start: Hex) -> dict[Hex, Crossing]:
        """The steps out of a hex, less those that the chart prohibits."""
        if start not in self._crossings:
            steps = {end: self.crossing(start, end) for end in self.board.neighbours[start]}
            self._crossings[start] = {
                end: step for end, step in steps.items() if not any(map(self.prohibits, (step.terrain, *step.present)))
            }
        return self._crossings[start]

    def crossing(self, start: Hex, end: Hex) -> Crossing:
        """`start` may be `OFF_MAP`, from where only routes lead in."""
        layers = self.game.legend.routes if start == OFF_MAP else self.game.legend.layers
        found = {layer: self.board.has(layer, end, start) for layer in layers}
        present = frozenset(layer for layer in layers if found[layer])
        return Crossing(self.board.terrain(end), present, frozenset(layer for layer in layers if found[layer] is None))

    def prohibits(self, name: str | None) -> bool:
        return name is not None and self.value(chart_key(name, "move")) == PROHIBITED

    def grounds(self, crossing: Crossing) -> Iterator[Ground]:
        """Everything that the step could turn out to be."""
        for terrain in (crossing.terrain,) if crossing.terrain else self.game.terrains:
            for count in range(len(crossing.unknown) + 1):
                for layers in combinations(crossing.unknown, count):
                    yield Ground(terrain, crossing.present.union(layers))

    def decide(self, crossing: Crossing, rule: Callable[[Ground], bool]) -> bool | None:
        """A rule's answer for a step, or None if that depends on what is not known."""
        answers = set(map(rule, self.grounds(crossing)))
        return answers.pop() if len(answers) == 1 else None

    def needs(self, start: Hex, end: Hex, rule: Callable[[Ground], T], column: str = "") -> list[Need]:
        """Those missing facts about a step that could change a rule's answer."""
        crossing = self.crossing(start, end)
        answers = {ground: rule(ground) for ground in self.grounds(crossing)}
        needs = []
        if len({(ground.layers, answer) for ground, answer in answers.items()}) > 2 ** len(crossing.unknown):
            needs.append(terrain_need(self.game, self.facts, end, column))
        for layer in sorted(crossing.unknown):
            if any(
                answer != answers[Ground(terrain, layers - {layer})] for (terrain, layers), answer in answers.items()
            ):
                pair = (end, start) if start == OFF_MAP else (start, end)
                needs.append(hexside_need(self.facts, layer, *pair, column))
        return needs
