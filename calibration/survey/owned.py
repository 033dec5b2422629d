"""What an owner does to the terrain, lines and places of a copy's map, on the page or on the command line."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from assistant.board import Board
from assistant.errors import BadInput
from assistant.facts import (
    OFF_MAP,
    OWNER,
    Fact,
    Link,
    Value,
    complete_key,
    hexside_key,
    link_of,
    place_key,
    terrain_key,
)
from assistant.files.copies import Copy
from assistant.hexes import Hex
from assistant.plurals import counted
from assistant.setting import Setting
from calibration.survey.features import OwnedFeatures
from calibration.survey.surveyor import Proposals

TERRAIN, SURE, ALL = "terrain", "sure", "all"
"""Besides a layer, what can be accepted."""


@dataclass(frozen=True)
class OwnedMap:
    """`setting` is the copy's as it stood before the change."""

    copy: Copy
    setting: Setting
    sheet: str = ""
    """Of a map that is put together from several, the only one that is called complete or reopened."""

    @property
    def features(self) -> OwnedFeatures:
        return OwnedFeatures(self.copy, self.setting)

    @property
    def board(self) -> Board:
        return self.setting.board

    @property
    def layers(self) -> tuple[str, ...]:
        return self.copy.game.legend.layers

    @property
    def open_layers(self) -> list[str]:
        return [layer for layer in self.layers if not self.is_complete(layer)]

    @property
    def unknown(self) -> list[Hex]:
        return [label for label in self.board.grid.cubes if not self.board.terrain(label)]

    @property
    def standing(self) -> str:
        counts = {
            "hex": len(self.unknown),
            "layer": len(self.open_layers),
            "place": sum(self.board.place(name) is None for name in self.copy.game.places),
        }
        left = ", ".join(counted(count, noun) for noun, count in counts.items() if count)
        return f"{left} to go" if left else "the whole map is known"

    def links(self, layer: str) -> list[Link]:
        return [link_of(*pair) for pair in self.board.hexsides(layer)]

    def is_complete(self, name: str) -> bool:
        """Of a layer, a group of places or one of those."""
        return not self._open(name)

    def can_reopen(self, name: str) -> bool:
        return self.is_complete(name) and bool(self._owner_s_word(name))

    def paint(self, terrain: str, labels: Iterable[Hex]) -> None:
        self._learn(dict.fromkeys(map(terrain_key, labels), terrain))

    def unpaint(self, labels: Iterable[Hex]) -> None:
        self.copy.learn({}, list(map(terrain_key, labels)))

    def draw(self, layer: str, links: Collection[Link], present: bool = True) -> None:
        """A line that is rubbed out is known to be absent, so that it is not proposed again."""
        if layer not in self.copy.game.legend.routes and any(OFF_MAP in link for link in links):
            raise BadInput(f"a {layer} lies between two hexes, not on the edge of the map")
        self._learn({hexside_key(layer, *link): present for link in links})

    def settle(self, place: str, labels: Collection[Hex]) -> None:
        """These are all of its hexes. With none, it is unknown again."""
        wanted = self.copy.game.places[place]
        if not labels:
            self.copy.learn({}, [place_key(place)])
        elif wanted.count and len(labels) != wanted.count:
            raise BadInput(f"the rulebook gives {wanted.title} {counted(wanted.count, 'hex')}, not {len(labels)}")
        else:
            self._learn({place_key(place): tuple(sorted(labels))})

    def outlined(self, zone: str, outline: list[Hex]) -> frozenset[Hex]:
        place = self.copy.game.places[zone]
        return self.board.outlined(outline, *map(self.board.grid.find, (place.inside, place.outside)))

    def accept(self, what: str, proposals: Proposals) -> None:
        self._learn(self.offered(what, proposals))

    def complete(self, name: str, proposals: Proposals) -> None:
        """It is as it is shown, and there is no more of it. `ALL` says so of each layer, and of the terrain."""
        names = self.open_layers if name == ALL else self._open(name)
        shown = self.offered(name, proposals)
        if self.sheet:
            others = self.board.grid.cubes.keys() - self.board.grid.by_sheet[self.sheet]
            shown = {key: value for key, value in shown.items() if others.isdisjoint(key.split("/"))}
        self._learn(shown | {complete_key(each, self.sheet): True for each in names})

    def reopen(self, name: str) -> None:
        if complete_key(name) in self.copy.scenario.facts:
            raise BadInput(f"the game itself lists every {name}")
        self.copy.learn({}, [complete_key(each, self.sheet) for each in self._members(name)])

    def offered(self, what: str, proposals: Proposals) -> dict[str, Value]:
        """The facts that accepting would add. None says that a line is absent: only `complete` does that."""
        values: dict[str, Value] = {}
        if what in (TERRAIN, SURE, ALL):
            guesses = proposals.terrain.items()
            values |= {terrain_key(label): guess.name for label, guess in guesses if guess.sure or what != SURE}
        for layer in (layer for layer in self.layers if what in (layer, SURE, ALL)):
            links = (link for link in proposals.present(layer) if proposals.lines[layer][link].sure or what != SURE)
            values |= {hexside_key(layer, *link): True for link in links}
        return values

    def _members(self, name: str) -> tuple[str, ...]:
        return next((group.places for group in self.copy.game.legend.groups if group.id == name), (name,))

    def _open(self, name: str) -> list[str]:
        def settling(each: str) -> set[str]:
            return {complete_key(each), complete_key(each, self.sheet), place_key(each)}

        return [each for each in self._members(name) if self.setting.facts.keys().isdisjoint(settling(each))]

    def _owner_s_word(self, name: str) -> set[str]:
        keys = {complete_key(each, self.sheet) for each in self._members(name)}
        return {key for key in keys if key in self.setting.facts and key not in self.copy.scenario.map.facts}

    def _learn(self, values: Mapping[str, Value]) -> None:
        self.copy.learn({key: Fact(value, OWNER) for key, value in values.items()})
