"""What stays put while units move: the scenario, its map and its charts, as far as they are known."""

from collections.abc import Callable, Collection, Container, Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import combinations
from typing import NamedTuple, TypeVar

from assistant.board import Board, layout_in
from assistant.facts import OFF_MAP, PROHIBITED, Fact, Facts, Need, Value, chart_key, following, holds_on_every_map
from assistant.game import Game, Scenario
from assistant.gazetteer import Gazetteer
from assistant.hexes import Hex
from assistant.maybe import Maybe, any_of, known
from assistant.needs import feature_need, hexside_need, place_need, terrain_need

T = TypeVar("T", bound=Hashable)

RIVER, BRIDGE = "river", "bridge"

Changes = frozenset[tuple[str, Value]]
"""Facts that play has overruled, such as a bridge that has been blown."""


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
    _open: dict[Hashable, Crossing | None] = field(default_factory=dict, init=False, repr=False)
    _decided: dict[Hashable, bool | None] = field(default_factory=dict, init=False, repr=False)
    _answers: dict[Hashable, Maybe] = field(default_factory=dict, init=False, repr=False)
    _altered: dict[Changes, "Setting"] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def board(self) -> Board:
        return Board(self.facts)

    @cached_property
    def places(self) -> Gazetteer:
        return Gazetteer(self.game.legend, self.board)

    def value(self, key: str) -> Value | None:
        fact = self.facts.get(key)
        return None if fact is None else fact.value

    def learning(self, facts: Facts) -> "Setting":
        """A large board is slow to build, so the new one starts from this."""
        if not facts:
            return self
        setting = Setting(self.game, self.scenario, {**self.facts, **facts})
        if "board" in vars(self) and not layout_in(facts):
            on_the_map = {key: fact for key, fact in facts.items() if not holds_on_every_map(key)}
            vars(setting)["board"] = self.board.learning(on_the_map) if on_the_map else self.board
        return setting

    def revised(self, facts: Facts) -> "Setting":
        """With these facts in place of its own. Mostly they are the same, but for a few more."""
        if self.facts.keys() <= facts.keys():
            return self.learning({key: fact for key, fact in facts.items() if self.facts.get(key) != fact})
        return Setting(self.game, self.scenario, facts)

    def altered(self, changes: Changes) -> "Setting":
        """The map as play has left it. Positions that agree on that share what has been worked out from it."""
        if changes and changes not in self._altered:
            self._altered.clear()
            self._altered[changes] = self.learning({key: Fact(value, "play") for key, value in changes})
        return self._altered.get(changes, self)

    def crossings(self, start: Hex) -> dict[Hex, Crossing]:
        """The steps out of a hex, less those that the chart is known to prohibit."""
        if start not in self._crossings:
            steps = {end: self._open_crossing(start, end) for end in self.board.neighbours[start]}
            self._crossings[start] = {end: step for end, step in steps.items() if step}
        return self._crossings[start]

    def _open_crossing(self, start: Hex, end: Hex) -> Crossing | None:
        """Most steps differ only in their terrain, and all are worked out afresh whenever a fact is learned."""
        board, sheets = self.board, self.board.grid.sheets_at
        kind = (board.terrain(end), sheets.get(start), sheets.get(end)) if board.is_plain(start, end) else (start, end)
        if kind not in self._open:
            step = self.crossing(start, end)
            is_open = self.is_passable(Ground(step.terrain or "", step.present | (step.unknown & {BRIDGE})))
            self._open[kind] = step if is_open else None
        return self._open[kind]

    def crossing(self, start: Hex, end: Hex) -> Crossing:
        """`start` may be `OFF_MAP`, from where only routes lead in."""
        layers = self.game.legend.routes if start == OFF_MAP else self.game.legend.layers
        found = {layer: self.board.has(layer, end, start) for layer in layers}
        if found.get(BRIDGE, False) is None and all(found[name] is False for name in found if name.endswith(RIVER)):
            found[BRIDGE] = False
        present = frozenset(layer for layer in layers if found[layer])
        return Crossing(self.board.terrain(end), present, frozenset(layer for layer in layers if found[layer] is None))

    def hexside(self, start: Hex, end: Hex) -> Crossing:
        """For a rule that looks at neither terrain nor routes, which then need not be tried in every way."""
        step = self.crossing(start, end)
        return Crossing(self.game.terrains[0], step.present, step.unknown.difference(self.game.legend.routes))

    def prohibits(self, name: str | None) -> bool:
        return name is not None and self.value(chart_key(name, "move")) == PROHIBITED

    def is_passable(self, ground: Ground) -> bool:
        """A bridge takes the place of the river under it."""
        layers = ground.layers - {RIVER} if BRIDGE in ground.layers else ground.layers
        return not any(map(self.prohibits, (ground.terrain, *layers)))

    def grounds(self, crossing: Crossing) -> Iterator[Ground]:
        """Everything that the step could turn out to be."""
        for terrain in (crossing.terrain,) if crossing.terrain else self.game.terrains:
            for count in range(len(crossing.unknown) + 1):
                for layers in combinations(crossing.unknown, count):
                    yield Ground(terrain, crossing.present.union(layers))

    def decide(self, crossing: Crossing, rule: Callable[[Ground], bool]) -> bool | None:
        """A rule's answer for a step, or None if that depends on what is not known."""
        answers = map(rule, self.grounds(crossing))
        first = next(answers)
        return first if all(answer == first for answer in answers) else None

    def whether(self, start: Hex, end: Hex, rule: Callable[[Ground], bool]) -> Maybe:
        """The same, with the questions that would settle it. Answers are kept, so `rule` must be a plain function."""
        if (start, end, rule) not in self._answers:
            crossing = self.crossing(start, end)
            if (crossing, rule) not in self._decided:
                self._decided[crossing, rule] = self.decide(crossing, rule)
            self._answers[start, end, rule] = Maybe(self._decided[crossing, rule], lambda: self.needs(start, end, rule))
        return self._answers[start, end, rule]

    def terrain_in(self, label: Hex, terrains: Container[str]) -> Maybe:
        if terrain := self.board.terrain(label):
            return known(terrain in terrains)
        return Maybe(None, lambda: [terrain_need(self.game, self.facts, label)])

    def in_place(self, label: Hex, name: str) -> Maybe:
        found = self.places.has(name, label)
        return Maybe(None, lambda: [self._place_need(label, name)]) if found is None else known(found)

    def _place_need(self, label: Hex, name: str) -> Need:
        if group := self.game.legend.group_of(name):
            return feature_need(group, label, self.places.candidates(group, label))
        return place_need(self.game, name)

    def on_route(self, label: Hex, routes: Collection[str]) -> Maybe:
        """Whether a road, say, runs through a hex."""

        def leads(route: str, other: Hex) -> Maybe:
            return Maybe(self.board.has(route, label, other), lambda: [hexside_need(self.facts, route, label, other)])

        return any_of(leads(route, other) for route in routes for other in self.board.neighbours[label])

    def needs(
        self, start: Hex, end: Hex, rule: Callable[[Ground], T], column: str = "", over: Crossing | None = None
    ) -> list[Need]:
        """Those missing facts about a step that could change a rule's answer.

        A hexside that matters only with some terrains is asked about only once the answer is one of those.
        """
        crossing = over or self.crossing(start, end)
        swaying, turns_on_terrain = _what_sways(self, crossing, rule)
        pair = (end, start) if start == OFF_MAP else (start, end)
        asking = {layer: hexside_need(self.facts, layer, *pair, column) for layer in set().union(*swaying.values())}
        hexsides = {name: _bridge_after_river([asking[layer] for layer in each]) for name, each in swaying.items()}
        always = [need for need in next(iter(hexsides.values())) if all(need in each for each in hexsides.values())]
        if not turns_on_terrain:
            return always
        later = {name: rest for name, each in hexsides.items() if (rest := tuple(n for n in each if n not in always))}
        terrain = terrain_need(self.game, self.facts, end, column)
        return [following(terrain, later), *always]


@lru_cache(maxsize=16)  # seven unknown layers make a thousand grounds, and the next hexside is mostly as unknown
def _what_sways(setting: Setting, crossing: Crossing, rule: Callable[[Ground], T]) -> tuple[dict[str, list[str]], bool]:
    """For each terrain, the unknown layers that could change a rule's answer, and whether the terrain could."""
    answers: dict[str, dict[frozenset[str], T]] = {}
    for ground in setting.grounds(crossing):
        answers.setdefault(ground.terrain, {})[ground.layers] = rule(ground)
    first = next(iter(answers.values()))
    pairs = {layer: [(each, each - {layer}) for each in first if layer in each] for layer in sorted(crossing.unknown)}
    swaying = {
        terrain: [layer for layer, both in pairs.items() if any(found[one] != found[other] for one, other in both)]
        for terrain, found in answers.items()
    }
    return swaying, any(found != first for found in answers.values())


def _bridge_after_river(needs: list[Need]) -> list[Need]:
    """Only a river has a bridge to ask about."""
    by_layer = {need.fact.split("/")[1]: need for need in needs}
    rivers = [layer for layer in by_layer if layer.endswith(RIVER)]
    if rivers and (bridge := by_layer.pop(BRIDGE, None)):
        by_layer |= {river: following(by_layer[river], {"yes": (bridge,)}) for river in rivers}
    return list(by_layer.values())
