"""Named places while they are being marked. The rules take a place to be whole, so half of one is only a draft."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from assistant.hexes import Hex
from calibration.survey.owned import OwnedMap


@dataclass(frozen=True)
class Sketch:
    hexes: tuple[Hex, ...] = ()
    is_outline: bool = False
    """Whether these are only a zone's border so far, in order."""


@dataclass(frozen=True)
class Sketches:
    places: dict[str, Sketch] = field(default_factory=dict)

    def on(self, owned: OwnedMap) -> "Sketches":
        """Without what the map has lost since they were made."""
        kept = {
            name: Sketch(tuple(label for label in sketch.hexes if label in owned.board), sketch.is_outline)
            for name, sketch in self.places.items()
            if name in owned.copy.game.places
        }
        return Sketches(kept)

    def shown(self, owned: OwnedMap) -> Mapping[str, tuple[Hex, ...]]:
        return {name: self._of(owned, name).hexes for name in owned.features.possible}

    def marked(self, owned: OwnedMap, name: str, labels: list[Hex]) -> "Sketches":
        """A zone's first strokes are its border, and it fills once they reach from edge to edge."""
        sketch = self._of(owned, name)
        hexes = [*sketch.hexes, *(label for label in labels if label not in sketch.hexes)]
        is_outline = sketch.is_outline or bool(owned.copy.game.places[name].inside and not sketch.hexes)
        if is_outline and owned.board.spans(hexes):
            return self._with(name, Sketch(tuple(sorted(owned.outlined(name, hexes)))))
        return self._with(name, Sketch(tuple(hexes), is_outline))

    def erased(self, owned: OwnedMap, name: str, labels: list[Hex]) -> "Sketches":
        sketch = self._of(owned, name)
        return self._with(name, Sketch(tuple(each for each in sketch.hexes if each not in labels), sketch.is_outline))

    def without(self, name: str) -> "Sketches":
        return Sketches({other: sketch for other, sketch in self.places.items() if other != name})

    def _of(self, owned: OwnedMap, name: str) -> Sketch:
        return self.places.get(name) or Sketch(tuple(sorted(owned.setting.places.hexes(name))))

    def _with(self, name: str, sketch: Sketch) -> "Sketches":
        return Sketches(self.places | {name: sketch})
