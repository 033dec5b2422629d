"""Proposals for whatever is not known of a map, from whatever is."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from assistant.board import Board
from assistant.facts import OFF_MAP, Link
from assistant.hexes import Hex, Hexes
from assistant.maps import Legend
from assistant.setting import BRIDGE, RIVER
from calibration.survey.continuity import along_hexsides, through_hexes
from calibration.survey.lines import SURE, line_odds, odds_between
from calibration.survey.measures import Array, Measures
from calibration.survey.terrain import Guess, guess_terrain

_SIGNS = {True: 1, False: -1, None: 0}


@dataclass(frozen=True)
class Sighting:
    """A link that seems to have a line, or that seems not to but is in doubt."""

    present: bool
    sure: bool


@dataclass(frozen=True)
class Proposals:
    terrain: Mapping[Hex, Guess]
    lines: Mapping[str, Mapping[Link, Sighting]]

    def present(self, layer: str) -> list[Link]:
        return [link for link, sighting in self.lines.get(layer, {}).items() if sighting.present]

    def doubted(self, layer: str) -> list[Link]:
        return [link for link, sighting in self.lines.get(layer, {}).items() if not sighting.sure]

    @property
    def doubted_hexes(self) -> list[Hex]:
        """The most doubtful first."""
        doubted = (label for label, guess in self.terrain.items() if not guess.sure)
        return sorted(doubted, key=lambda label: -self.terrain[label].doubt)


NO_PROPOSALS = Proposals({}, {})


class Surveyor:
    def __init__(self, measures: Measures, grid: Hexes, legend: Legend) -> None:
        self._measures, self._legend = measures, legend
        self._networks = {False: along_hexsides(measures.links, grid), True: through_hexes(measures.links)}
        self._inner = np.array([other != OFF_MAP for _, other in measures.links])
        self.propose = lru_cache(maxsize=1)(self._propose)
        # A stroke changes one layer, and the others need not be worked out again.
        self._odds = lru_cache(maxsize=16)(self._line_odds)
        self._guesses = lru_cache(maxsize=2)(self._guess_terrain)

    def _propose(self, board: Board) -> Proposals:
        legend = self._legend
        terrain = self._guesses(tuple(map(board.terrain, self._measures.hexes)))
        rivers = [layer for layer in legend.hexsides if layer != BRIDGE]
        lines = dict(self._rivals(board, rivers, False)) | dict(self._rivals(board, list(legend.routes), True))
        if BRIDGE in legend.hexsides:
            lines[BRIDGE] = _bridges(legend, board, Proposals({}, lines))
        return Proposals(terrain, lines)

    def _guess_terrain(self, named: tuple[str | None, ...]) -> dict[Hex, Guess]:
        examples = {label: name for label, name in zip(self._measures.hexes, named, strict=True) if name}
        guesses = guess_terrain(self._measures, examples, self._legend.terrains) if None in named else {}
        return {label: guess for label, guess in guesses.items() if label not in examples}

    def _rivals(self, board: Board, layers: list[str], is_route: bool) -> Iterator[tuple[str, dict[Link, Sighting]]]:
        """A stream looks much like a river, and a trail like a road, so no link is proposed as both.

        Each layer in turn takes the links that look less like the examples of those after it. Accepting it then
        changes nothing that is shown of them.
        """
        links, usable = self._measures.links, self._usable(is_route)
        known = [np.array([_SIGNS[board.has(layer, *link)] for link in links]) for layer in layers]
        taken = np.any([signs > 0 for signs in known], axis=0)
        for turn, (layer, signs) in enumerate(zip(layers, known, strict=True)):
            given = np.where((signs == 0) & taken, -1, signs)
            if given.all() or (odds := self._odds(tuple(given.tolist()), is_route)) is None:
                continue
            for rival in (later > 0 for later in known[turn + 1 :] if (usable & (later > 0)).any()):
                odds = np.minimum(odds, odds_between(self._looks(is_route), usable & (signs > 0), usable & rival))
            taken = taken | (odds > 0)
            sure = (np.abs(odds) >= SURE) & usable
            notable = np.flatnonzero((given == 0) & (odds > -SURE) & (is_route | self._inner))
            yield layer, {links[at]: Sighting(bool(odds[at] > 0), bool(sure[at])) for at in notable}

    def _line_odds(self, given: tuple[int, ...], is_route: bool) -> Array | None:
        return line_odds(self._looks(is_route), np.array(given), self._usable(is_route), self._networks[is_route])

    def _looks(self, is_route: bool) -> Array:
        return self._measures.across if is_route else self._measures.along

    def _usable(self, is_route: bool) -> Array:
        """Only a route can leave the map."""
        return np.asarray(self._measures.links_seen & (is_route | self._inner))


def _bridges(legend: Legend, board: Board, proposals: Proposals) -> dict[Link, Sighting]:
    """Wherever a route meets a river. Never sure, since a route may cross by a ford."""

    def shown(layer: str) -> set[Link]:
        return {*board.hexsides(layer), *proposals.present(layer)}

    crossings = shown(RIVER) & set().union(*map(shown, legend.routes))
    return {link: Sighting(True, False) for link in sorted(crossings) if board.has(BRIDGE, *link) is None}
