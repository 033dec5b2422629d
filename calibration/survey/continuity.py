"""Rivers and roads are lines: they seldom end or fork. Belief propagation weighs that against the picture."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence
from itertools import product

import numpy as np

from assistant.drawing.layout import layout_of
from assistant.facts import OFF_MAP, Link
from assistant.hexes import Hexes
from calibration.survey.measures import Array

BY_LINES_MEETING = np.array([0, -3.0, 0, -2.0, -3.5, -5.5, -7.5])
"""The log odds of so many links of one layer meeting at a point."""
LENGTH = 0.7
"""What each link of a line is worth, against those odds."""
ROUNDS = 8
CERTAIN = 30.0


class Network:
    """Links that meet at junctions."""

    def __init__(self, ends: Sequence[Collection[Hashable]]) -> None:
        """The junctions of each link. Where it has fewer than two, a line may end freely."""
        meeting: dict[Hashable, list[int]] = defaultdict(list)
        for link, junctions in enumerate(ends):
            for junction in junctions:
                meeting[junction].append(link)
        size = max(map(len, meeting.values()), default=1)
        # One more link, which is never there, fills the rows.
        rows = [links + [len(ends)] * (size - len(links)) for links in meeting.values()]
        self._links = np.array(rows, int).reshape(-1, size)
        self._choices = np.array(list(product((0.0, 1.0), repeat=size)))
        self._odds = BY_LINES_MEETING[self._choices.sum(axis=1).astype(int)]

    def weighed(self, evidence: Array) -> Array:
        """The log odds of each link, given those of all links on their own."""
        own = np.append(evidence, -CERTAIN)
        beliefs, told = own, np.zeros(self._links.shape)
        for _ in range(ROUNDS):
            heard = np.clip(beliefs[self._links] - told, -CERTAIN, CERTAIN)
            weights = np.exp(heard @ self._choices.T + self._odds)
            news = np.log((weights @ self._choices) / (weights @ (1 - self._choices))) - heard
            told = 0.3 * told + 0.7 * news
            beliefs = own + np.bincount(self._links.ravel(), told.ravel(), len(own))
        return beliefs[:-1]

    def tidiness(self, present: Array) -> float:
        """High for long lines, and low for scraps and tangles."""
        meeting = np.append(present, False)[self._links].sum(axis=1)
        return float(LENGTH * present.sum() + BY_LINES_MEETING[meeting].sum())


def along_hexsides(links: Sequence[Link], grid: Hexes) -> Network:
    layout = layout_of(grid)
    return Network([() if link[1] == OFF_MAP else set(layout.hexside(*link)) - layout.rim for link in links])


def through_hexes(links: Sequence[Link]) -> Network:
    return Network([[label for label in link if label != OFF_MAP] for link in links])
