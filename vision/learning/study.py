"""A closer look at the counters of one picture that a scan could not name."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from assistant.hexes import Hex
from calibration.looks import face_of, free_look
from calibration.pictures import Picture, encode_picture
from calibration.printkit.tags import untagged
from vision.learning.cuttings import Cutting
from vision.learning.kin import in_register
from vision.learning.likeness import likenesses

ROW = 4  # cuttings side by side in a question's picture
GAP = 4  # pixels

Lesson = tuple[str, Picture]
"""A face, and a picture of it."""


@dataclass(frozen=True, eq=False)
class Study:
    cuttings: Mapping[Hex, Cutting] = field(default_factory=dict)
    groups: tuple[tuple[Hex, ...], ...] = ()
    """Of the counters that look alike, each with its clearest first."""

    @classmethod
    def of(cls, cuttings: Mapping[Hex, Cutting]) -> Self:
        labels = sorted(cuttings, key=lambda label: -cuttings[label].clarity)
        found = likenesses([cuttings[label].picture for label in labels])
        group = list(range(len(labels)))
        for likeness in found:
            if likeness.is_same:
                kept, merged = sorted((group[likeness.first], group[likeness.second]))
                group = [kept if number == merged else number for number in group]
        members: dict[int, list[Hex]] = {}
        for label, number in zip(labels, group, strict=True):
            members.setdefault(number, []).append(label)
        return cls(cuttings, tuple(map(tuple, members.values())))

    def alike(self, label: Hex) -> tuple[Hex, ...]:
        return next((group for group in self.groups if label in group), (label,))

    def lessons(self, faces: Mapping[Hex, str], stacks: Mapping[Hex, Collection[str]]) -> dict[tuple[Hex, ...], Lesson]:
        """What each group teaches, if `faces` are said to be on top and `stacks` hold the others in some order.

        Counters that look alike and are said to differ show that some are in the wrong hexes, so none of those faces
        is learned.
        """
        claims = {
            group: [label for label in group if label in faces and self.cuttings[label].placed] for group in self.groups
        }
        disputed: set[str] = set()
        for group, labels in claims.items():
            said = {faces[label] for label in labels}
            if len(said) > 1 or any(not said <= set(stacks[label]) for label in group if label in stacks):
                disputed |= said
        return {
            group: (faces[labels[0]], self.cuttings[labels[0]].picture)
            for group, labels in claims.items()
            if labels and faces[labels[0]] not in disputed
        }

    def picture(self, labels: Iterable[Hex]) -> bytes:
        """A JPEG of these counters side by side, so that one that does not belong can be seen."""
        return encode_picture(_tiled([self.cuttings[label].picture for label in labels]))


def new_looks(lessons: Sequence[Lesson], held: Mapping[str, Picture]) -> dict[str, Picture]:
    """The pictures that show their faces in a new way, by the names under which to keep them beside the `held`."""
    looks = dict(held)
    versions = in_register([picture for _, picture in lessons], list(held.values()))
    for (face, _), pictures in zip(lessons, versions, strict=True):
        others = [other for look, other in looks.items() if untagged(face_of(look)) == face]
        if not any(likeness.is_same for likeness in likenesses(pictures[:1], others)):
            for picture in pictures:
                looks[free_look(face, looks)] = picture
    return {look: picture for look, picture in looks.items() if look not in held}


def _tiled(pictures: Sequence[Picture]) -> Picture:
    tiles = [np.pad(picture, ((GAP, GAP), (GAP, GAP), (0, 0))) for picture in pictures]
    across = min(len(tiles), max(ROW, round(len(tiles) ** 0.5)))
    tiles += [np.zeros_like(tiles[0])] * (-len(tiles) % across)
    return np.vstack([np.hstack(tiles[start : start + across]) for start in range(0, len(tiles), across)])
