"""Which pictures a piece can show, from the text in which VASSAL keeps its traits."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

MOST_TRAITS = 2_000
"""Of one piece with its prototypes, which may otherwise multiply each other without end."""
DEEPEST = 20

_BETWEEN_TRAITS = re.compile(r"(?<!\\)\\*\t")
# An XML editor turns the tabs into spaces and line breaks.
_BETWEEN_REFLOWED_TRAITS = re.compile(r"(?<!\\)\\+\s+|\n *|(?<! ) +(?=(?:piece|emb2?|obs|prototype);)")


@dataclass(frozen=True)
class Layer:
    """One of several pictures, drawn over the piece. Backs and reduced sides are mostly made so."""

    pictures: tuple[str, ...]
    showing: int | None
    """The index of the one that a new piece shows. None also where the module works that out during play."""
    offset: tuple[int, int] = (0, 0)
    scale: float = 1.0


@dataclass(frozen=True)
class Piece:
    name: str
    picture: str
    layers: tuple[Layer, ...] = ()
    """From the lowest up. A mask is a layer that does not show."""


@dataclass(frozen=True)
class _Trait:
    kind: str
    fields: list[str]
    state: str

    def field(self, index: int) -> str:
        return "".join(self.fields[index : index + 1])


class Prototypes:
    def __init__(self, definitions: Mapping[str, str]) -> None:
        self._traits = {name: _traits(definition) for name, definition in definitions.items()}

    def piece(self, definition: str, listed_as: str) -> Piece:
        own = _traits(definition)
        basic = next((trait for trait in own if trait.kind == "piece"), _Trait("piece", [], ""))
        layers = filter(None, map(_layer, islice(self._expanded(own, ()), MOST_TRAITS)))
        return Piece(basic.field(3).strip() or listed_as, basic.field(2), tuple(layers))

    def _expanded(self, traits: list[_Trait], within: tuple[str, ...]) -> Iterator[_Trait]:
        for trait in traits:
            yield trait
            if trait.kind == "prototype" and trait.field(0) not in within and len(within) < DEEPEST:
                yield from self._expanded(self._traits.get(trait.field(0), []), (*within, trait.field(0)))


def split(text: str, separator: str) -> list[str]:
    """As VASSAL's `SequenceEncoder`: a backslash escapes the separator alone, and single quotes wrap a whole part."""
    parts = (part.replace("\\" + separator, separator) for part in re.split(rf"(?<!\\){separator}", text))
    return [part[1:-1] if len(part) > 1 and part[0] == part[-1] == "'" else part for part in parts]


def _traits(definition: str) -> list[_Trait]:
    """From the innermost out. A definition is "+/id/types/states", where each trait wraps those that follow it."""
    _, _, types, states, *_ = *split(definition.strip(), "/"), "", "", ""
    kinds = (_BETWEEN_TRAITS if "\t" in types else _BETWEEN_REFLOWED_TRAITS).split(types)
    each_state = _BETWEEN_TRAITS.split(states)
    if len(each_state) != len(kinds):
        each_state = [""] * len(kinds)
    fields = [split(kind, ";") for kind in kinds]
    return [_Trait(kind, rest, state) for (kind, *rest), state in zip(fields, each_state, strict=True)][::-1]


def _layer(trait: _Trait) -> Layer | None:
    field = trait.field
    match trait.kind:
        case "obs":
            return Layer((field(1),), None)
        case "emb":
            pictures = tuple(split(level, ",")[0] for level in trait.fields[8:])
            return Layer(pictures, _showing(trait, pictures, not field(0)), _offset(field(6), field(7)))
        case "emb2":
            pictures, follows = tuple(split(field(15), ",")), field(21) == "true"
            always = field(25) == "true" if _whole(field(24), 0) else not field(2)
            scale = float(field(30)) if re.fullmatch(r"[0-9](\.[0-9]+)?", field(30)) else 1.0
            showing = None if follows else _showing(trait, pictures, always)
            return Layer(pictures, showing, _offset(field(13), field(14)), scale)
    return None


def _showing(trait: _Trait, pictures: tuple[str, ...], always: bool) -> int | None:
    """The state is the level, from 1, and is negative while the layer is off."""
    level = _whole(trait.state.partition(";")[0], 1 if always else -1)
    level = abs(level) if always else level
    return level - 1 if 0 < level <= len(pictures) else None


def _offset(x: str, y: str) -> tuple[int, int]:
    return _whole(x, 0), _whole(y, 0)


def _whole(text: str, otherwise: int) -> int:
    return int(text) if re.fullmatch(r"-?[0-9]{1,6}", text) else otherwise
