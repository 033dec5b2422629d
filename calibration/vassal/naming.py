"""Which of a game's faces a picture is, where its name leaves no doubt."""

import re
from collections.abc import Iterable

from assistant.game import Game
from assistant.units import Face


def named_face(game: Game, faces: Iterable[Face], name: str) -> Face | None:
    """The name must give the nation, the type and the factors, and any formation: "Soviet armor 4-2-12".

    Less will not do, even if only one of our faces fits: the box has markers and variants that no scenario lists.
    """
    words = _words(name)
    fitting = {face for face in faces if any(words == each for each in _spellings(game, face))}
    return fitting.pop() if len(fitting) == 1 else None


def _spellings(game: Game, face: Face) -> list[tuple[list[str], list[str]]]:
    nations = face.nation, game.nations[face.nation].name
    return [_words(f"{nation} {face.formation} {face.type} {face.factors}") for nation in nations]


def _words(name: str) -> tuple[list[str], list[str]]:
    """The words in any order, and the numbers in theirs."""
    return sorted(re.findall(r"[^\W\d_]+", name.casefold())), re.findall(r"\d+", name)
