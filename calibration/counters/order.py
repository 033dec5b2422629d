"""The faces that a copy's counters should show, in the order of battle."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from assistant.errors import BadInput
from assistant.facts import Facts
from assistant.files.copies import Copy
from assistant.files.section import key_for
from assistant.game import Game
from assistant.units import Face, Factors
from calibration.printkit.roster import roster


@dataclass(frozen=True)
class Order:
    game: Game
    fronts: Counter[Face]
    """How many counters show each."""
    backs: dict[Face, Counter[Face]]
    """By front. An untried one has none while its mix is not known."""
    needed: tuple[Face, ...]
    """The fronts and then the backs of the copy's own scenario."""

    @property
    def faces(self) -> Counter[Face]:
        """Every front and then every back, with how many counters show it."""
        return Counter({**self.fronts, **{back: count for each in self.backs.values() for back, count in each.items()}})

    @property
    def example(self) -> str:
        return f"{next(iter(self.game.nations.values())).name} {self.game.legend.types[0]} 3-2-8"

    def meant_by(self, text: str) -> Face:
        """From "Soviet armor 4-2-12" or a face's key. It need not be one that the rulebook lists."""
        for face in self.faces:
            if key_for(text) in (key_for(face.key), key_for(self.game.name(face))):
                return face
        kinds = {
            key_for(f"{name} {formation} {kind}"): (nation, kind, formation)
            for nation in self.game.nations
            for name in (nation, self.game.nations[nation].name)
            for formation in {"", *self.game.formations, *(face.formation for face in self.fronts)}
            for kind in self.game.legend.types
        }
        parts = re.fullmatch(r"(.*[^\W\d_]{2})[\s_-]+([\dUu].*)", text.strip())
        if not parts or key_for(parts[1]) not in kinds:
            raise BadInput(f"{text.strip()!r} is not a nation, a type and factors, like {self.example}")
        nation, kind, formation = kinds[key_for(parts[1])]
        return Face(nation, kind, Factors.parse(parts[2]), formation)


def order_of(copy: Copy, facts: Facts) -> Order:
    """A published box has the counters of every scenario, but each kit that we print has only its own."""
    own = Counter(roster(copy.game, copy.scenario, facts))
    box, owned = own.copy(), copy.facts()
    for scenario in () if copy.game.print_and_play else copy.game.scenarios:
        box |= Counter(roster(copy.game, scenario, owned))
    fronts: Counter[Face] = Counter()
    backs: dict[Face, Counter[Face]] = defaultdict(Counter)
    for piece, count in box.items():
        fronts[piece.front] += count
        if piece.back.factors.strength:
            backs[piece.front][piece.back] += count
    needed = dict.fromkeys([*(piece.front for piece in own), *(piece.back for piece in own)])
    return Order(copy.game, fronts, dict(backs), tuple(needed))
