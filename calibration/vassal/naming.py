"""What to call a module's pictures: one of the game's faces where a name leaves no doubt, and else a safe stem."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable

from assistant.game import Game
from assistant.units import Face

LONGEST_STEM = 50

Words = tuple[tuple[str, ...], tuple[str, ...]]


class FaceNames:
    """A name must give the nation, the type, the factors and any formation, and no more: "Soviet armor 4-2-12".

    Less will not do, even if only one of our faces fits: the box has markers and variants that no scenario lists.
    """

    def __init__(self, game: Game, faces: Iterable[Face]) -> None:
        self._faces: dict[Words, set[Face]] = defaultdict(set)
        for face in faces:
            for nation in (face.nation, game.nations[face.nation].name):
                self._faces[_words(f"{nation} {face.formation} {face.type} {face.factors}")].add(face)

    def meant_by(self, names: Iterable[str]) -> Face | None:
        fitting = {face for name in names for face in self._faces.get(_words(name), ())}
        return fitting.pop() if len(fitting) == 1 else None


def fresh_stem(name: str, taken: Container[str]) -> str:
    """`taken` is case-folded, as some file systems are. Windows keeps a few names for its devices."""
    plain = re.sub(r"[^\w+()~]+", "-", name)[:LONGEST_STEM].strip("-") or "piece"
    stem, copies = plain, 1
    while stem.casefold() in taken or re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem.casefold()):
        copies += 1
        stem = f"{plain}~{copies}"
    return stem


def _words(name: str) -> Words:
    """The words in any order, and the numbers in theirs."""
    return tuple(sorted(re.findall(r"[^\W\d_]+", name.casefold()))), tuple(re.findall(r"\d+", name))
