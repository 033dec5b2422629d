"""The table as it was last reported, and what a new reading may change in it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.spatial.distance import cdist

from assistant.hexes import Hex
from calibration.arrays import Array, Mask, lengths
from calibration.pyramid import Pyramid
from calibration.sheet import Sheet
from calibration.warp import Warp
from vision.live.looks import Looker, altered, suspect
from vision.sightings import Scan, Sighting

UNMOVED = 0.06  # in hexes, at every corner: two readings of one counter agree to a third of this
BESIDE = 1.1  # in hexes, between the centres of neighbours


@dataclass(frozen=True, eq=False)
class Counter:
    """A sighting that is pinned to the sheet, so that it moves with the map."""

    sighting: Sighting
    corners: Array

    def lies_as(self, other: "Counter") -> bool:
        return bool(lengths(self.corners - other.corners).max() < UNMOVED)

    def refutes(self, known: "Counter") -> bool:
        """Two sure readings differ only if the counter does, however alike it looks."""
        return self.sighting.sure and known.sighting.sure and self.sighting.face != known.sighting.face

    def confirms(self, known: "Counter | None") -> bool:
        """Whether this reading adds nothing to the one before."""
        if known is None or self.sighting.face != known.sighting.face:
            return False
        return self.lies_as(known) and (known.sighting.sure or not self.sighting.sure)


@dataclass(frozen=True, eq=False)
class Board:
    """Arrays are in the order of the sheet's labels."""

    sheet: Sheet
    warp: Warp
    counters: dict[Hex, Counter]
    """Including those last seen in hexes that are now unseen."""
    unseen: Mask
    restless: Mask
    """The unseen hexes over which something was moving."""
    looks: Array
    """Of each hex when it was last read, taken on its counter if it has one."""
    clear_looks: Array
    """The same, from when it was last in plain view."""

    @classmethod
    def first(cls, sheet: Sheet, pyramid: Pyramid, warp: Warp, scan: Scan, restless: Mask) -> Self:
        unseen = _among(sheet, scan.unseen) | restless
        counters = _merged({}, _pinned(scan, warp), _labels(sheet, ~unseen))
        looks = Looker(pyramid, warp).at(_places(sheet, counters))
        return cls(sheet, warp, counters, unseen, restless, looks, _chosen(unseen, np.zeros_like(looks), looks))

    @property
    def shown(self) -> dict[Hex, Counter]:
        hidden = _labels(self.sheet, self.unseen)
        return {label: counter for label, counter in self.counters.items() if label not in hidden}

    def scan(self) -> Scan:
        shown = self.shown
        outlines = self.warp.project(outlines_of(shown.values())).tolist()
        counters = {
            label: replace(counter.sighting, corners=tuple(map(tuple, outline)))
            for (label, counter), outline in zip(shown.items(), outlines, strict=True)
        }
        centres = self.sheet.named(self.warp.project(self.sheet.centres))
        return Scan(counters, _labels(self.sheet, self.unseen), centres)

    def reads_as(self, other: "Board") -> bool:
        return self.shown == other.shown and np.array_equal(self.unseen, other.unseen)

    def has_same_counters(self, pyramid: Pyramid, earlier: Pyramid) -> bool:
        """Quicker than `compare`, because it passes over the empty hexes."""
        hexes = self._sure_hexes()
        if not hexes.any():
            return True
        looker, places = Looker(pyramid, self.warp), _places(self.sheet, self.counters)[hexes]
        before, after = self.looks[hexes], looker.at(places)
        # Noise takes time to measure, and in good light nothing differs by enough for it to matter.
        return not (suspect(before, after, 0).any() and suspect(before, after, looker.noise(earlier, places)).any())

    def compare(self, pyramid: Pyramid, earlier: Pyramid, warp: Warp) -> "Change":
        """`earlier` is the frame before."""
        looker, in_view = Looker(pyramid, warp), warp.shows(self.sheet.centres, pyramid.picture)
        places, sure = _places(self.sheet, self.counters), self._sure_hexes()
        looks, noise = looker.at(places), looker.noise(earlier, places[in_view]) if in_view.any() else 0
        changed = np.where(in_view, altered(self.looks, looks, noise), ~self.unseen) | self.restless
        estranged = changed.copy()
        if self.unseen.any():
            estranged[self.unseen] = altered(self.clear_looks[self.unseen], looks[self.unseen], noise)
        if sure.any():
            changed[sure] |= suspect(self.looks[sure], looks[sure], noise)
        return Change(looker, changed, estranged)

    def _sure_hexes(self) -> Mask:
        return _among(self.sheet, {label for label, counter in self.shown.items() if counter.sighting.sure})

    def updated(self, change: "Change", scan: Scan, restless: Mask) -> Self:
        """Believe `scan` only about the hexes that look different. `restless` ones are not believed at all."""
        restless = restless | (self.restless & _beside(self.sheet, restless))  # so that their border does not waver
        covered, seen = _among(self.sheet, scan.unseen), _pinned(scan, change.looker.warp)
        # The middle of a palm is as blank as a bare hex, so whatever covers the map comes and goes as a whole.
        unseen = (covered if (change.hexes & (covered | self.unseen)).any() else self.unseen) | restless
        # A counter that has just arrived beside a hand may still be on its way.
        arrived = [label for label, counter in seen.items() if not counter.confirms(self.counters.get(label))]
        unseen |= _among(self.sheet, arrived) & change.estranged & _beside(self.sheet, unseen & change.hexes)
        refuted = {label for label in seen.keys() & self.counters.keys() if seen[label].refutes(self.counters[label])}
        open_to_change = (change.estranged | _among(self.sheet, refuted)) & ~unseen
        counters = _merged(self.counters, seen, _labels(self.sheet, open_to_change))

        looks, renewed = self.looks.copy(), change.hexes | open_to_change | (unseen != self.unseen)
        if renewed.any():
            looks[renewed] = change.looker.at(_places(self.sheet, counters)[renewed])
        clear_looks = _chosen(unseen, self.clear_looks, looks)
        return type(self)(self.sheet, change.looker.warp, counters, unseen, restless, looks, clear_looks)


@dataclass(frozen=True, eq=False)
class Change:
    """How a frame differs from a `Board`."""

    looker: Looker
    hexes: Mask
    """The hexes that are worth reading again."""
    estranged: Mask
    """Those that plainly do not look as they did when last in plain view."""


def outlines_of(counters: Iterable[Counter | Sighting]) -> Array:
    return np.reshape([counter.corners for counter in counters], (-1, 4, 2))


def _merged(known: dict[Hex, Counter], seen: dict[Hex, Counter], open_to_change: frozenset[Hex]) -> dict[Hex, Counter]:
    kept = {
        label: counter
        for label, counter in known.items()
        if label not in open_to_change or (label in seen and seen[label].confirms(counter))
    }
    # One that straddles a line may be given to the other hex this time.
    return kept | {
        label: counter
        for label, counter in seen.items()
        if label in open_to_change and label not in kept and not any(map(counter.lies_as, kept.values()))
    }


def _pinned(scan: Scan, warp: Warp) -> dict[Hex, Counter]:
    outlines = warp.locate(outlines_of(scan.counters.values()))
    return {label: Counter(seen, at) for (label, seen), at in zip(scan.counters.items(), outlines, strict=True)}


def _places(sheet: Sheet, counters: dict[Hex, Counter]) -> Array:
    places = sheet.centres.copy()
    hexes = np.flatnonzero(_among(sheet, counters))
    places[hexes] = outlines_of(counters[sheet.labels[index]] for index in hexes).mean(axis=1)
    return places


def _chosen(hexes: Mask, these: Array, others: Array) -> Array:
    return np.where(hexes[:, None, None, None], these, others)


def _among(sheet: Sheet, labels: Collection[Hex]) -> Mask:
    return np.array([label in labels for label in sheet.labels])


def _labels(sheet: Sheet, hexes: Mask) -> frozenset[Hex]:
    return frozenset(sheet.labels[index] for index in np.flatnonzero(hexes))


def _beside(sheet: Sheet, hexes: Mask) -> Mask:
    return np.asarray((cdist(sheet.centres, sheet.centres[hexes]) < BESIDE).any(axis=1))
