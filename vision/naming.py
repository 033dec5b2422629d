"""Tell near-identical faces apart, on the picture's own pixels, and say when that cannot be done."""

from dataclasses import dataclass
from itertools import chain

import numpy as np

from calibration.arrays import Array, peaks, sampled
from vision.batches import in_batches
from vision.difference import CELL_SCALE, Difference
from vision.fitting import aligned, medium_vectors
from vision.gallery import BLURS, FINE, SHIFT_STEP, SHIFT_STEPS, Gallery
from vision.matches import Matches
from vision.misfits import Colouring, misfit_products
from vision.patches import OPPONENTS, aligners, cut_out, motions, nudged, recoloured, softened, stepped
from vision.registration import Registered

SHORTLIST = 6
OUTCLASSED = 3.0  # times the best face's shortfall in correlation, beyond which a face is no rival
OFFERED = 3
COLOUR_COST = 0.005  # correlation, which is blind to the colour of an army, that a grey level of that colour is worth
COLOUR_SAMPLE = 40  # counters, at most, from which the picture's colours are learnt
FAR_COLOUR = 30  # grey levels
BATCH = 8  # contests held at once, so that their arrays stay in the processor's cache
HUE_BLUR = 1.3  # pixels of a patch; JPEG and sensors both keep hue at half the resolution of brightness
WIDEST = 170  # pixels a hex beyond which the picture is halved, so that cutting out does not alias

# A lead is 1 if the patch is exactly the winner, and 0 if it is halfway to a rival.
EASY_LEAD = 0.6  # below it, the nearest rivals get an alignment of their own
CLEAR_LEAD = 0.3
SIGNIFICANT = 0.08  # the least gain over a rival, as a share of the winner's own misfit
# A misfit is the share of a patch that its face leaves unexplained, and a blemish is the same at its worst spot.
USUAL_BLEMISH = 0.08
BEST_SHARE = 0.1  # of the counters, which are taken to be of known faces
FEW = 5  # counters, below which a picture has no typical blemish of its own
ODD = 3.0  # times the typical blemish: it may be badly aligned
STRANGE = 7.0  # it may be a face that is not in the folder, and differs by one digit from this one
CLEANER = 0.7  # times the blemish of the closest face
UNLIKE = 0.4  # a misfit at which it is not that face at all


@dataclass(frozen=True)
class Naming:
    likeliest: tuple[str, ...]
    recognised: bool
    sure: bool


UNKNOWN = Naming((), recognised=False, sure=False)


@dataclass(frozen=True, eq=False)
class Contest:
    """The shortlisted faces of one patch, the best first."""

    faces: Array
    shifts: Array
    """Of each from the pose at which they were compared."""
    blur: float
    misfit: float
    blemish: float
    lead: float
    gain: float

    @classmethod
    def between(
        cls, names: Array, faces: Array, shifts: Array, blur: float, products: Array, blemishes: Array
    ) -> "Contest":
        """Another look of the winner's own face is no rival."""
        misfits = np.diag(products)
        order = _ranked(misfits, blemishes)
        best, rivals = order[0], order[names[order] != names[order[0]]]
        gains = misfits[rivals] - misfits[best]
        gaps = misfits[rivals] + misfits[best] - 2 * products[best, rivals]
        lead, gain = np.min(gains / (gaps + 1e-6), initial=1), np.min(gains, initial=1) / (misfits[best] + 1e-6)
        measures = blur, misfits[best], blemishes[best], lead, gain
        return cls(faces[order], shifts[order], *map(float, measures))

    def is_easy(self, typical: float) -> bool:
        return self.lead > EASY_LEAD and self.blemish < ODD * typical and not self.shifts[0].any()

    def is_sure(self, typical: float) -> bool:
        whole = self.misfit < UNLIKE and self.blemish < STRANGE * typical and self.blur < float(BLURS[-1])
        return whole and self.lead > CLEAR_LEAD and self.gain > SIGNIFICANT


@dataclass(frozen=True, eq=False)
class Norms:
    """How the counters of a picture compare with their faces. One counter alone could pass for another army's."""

    colouring: Colouring
    blemish: float


def name_counters(
    registered: Registered, difference: Difference, found: Matches, gallery: Gallery, norms: Norms | None
) -> tuple[list[Naming], Norms | None]:
    """Unless `norms` are given, they are measured on these counters."""
    if not len(found):
        return [], norms
    judge = Judge(registered, difference, found, gallery, norms.colouring if norms else None)
    contests = judge.contests(found)
    blemishes = [contest.blemish for contest in contests] + [USUAL_BLEMISH] * (FEW - len(contests))
    typical = norms.blemish if norms else _typical(np.array(blemishes))

    # A face looks its best at its own pose, so a close contest is held again at the pose of each leading face.
    hard = [index for index, contest in enumerate(contests) if not contest.is_easy(typical)]
    if hard:
        faces = np.array([contests[index].faces[:2] for index in hard])
        shifts = np.concatenate([contests[index].shifts[:2] for index in hard])
        owners = np.repeat(hard, faces.shape[1])
        again = Matches(nudged(found.poses[owners], -shifts), faces.ravel(), found.scores[owners])
        for owner, contest in zip(owners, judge.contests(aligned(difference.evened, again, gallery)), strict=True):
            both = contests[owner], contest
            contests[owner] = both[_ranked(*np.transpose([(held.misfit, held.blemish) for held in both]))[0]]
    namings = [
        Naming(tuple(dict.fromkeys(gallery.names[won.faces]))[:OFFERED], won.misfit < UNLIKE, won.is_sure(typical))
        for won in contests
    ]
    return namings, Norms(judge.colouring, typical) if judge.colouring else None


def _ranked(misfits: Array, blemishes: Array) -> Array:
    """By misfit, but a face that is a little off all over, as if learned under glare, beats one with a wrong digit."""
    closest = misfits.argmin()
    cleaner = (blemishes < CLEANER * blemishes[closest]) & (misfits < OUTCLASSED * misfits[closest])
    return np.lexsort((misfits, ~(cleaner & (blemishes[closest] > ODD * USUAL_BLEMISH))))


def _typical(blemishes: Array) -> float:
    """Of the counters that fit their faces. While a copy is being learned, most may have faces that it lacks."""
    fitting = blemishes[blemishes < STRANGE * max(np.quantile(blemishes, BEST_SHARE), USUAL_BLEMISH / 2)]
    return max(float(np.median(fitting)), USUAL_BLEMISH / 2)


class Judge:
    """Holds contests on one picture. Unless it is given a colouring, it learns one from the first batch."""

    def __init__(
        self,
        registered: Registered,
        difference: Difference,
        found: Matches,
        gallery: Gallery,
        colouring: Colouring | None,
    ) -> None:
        warp = registered.warp
        self._source, self._factor = registered.pyramid.at_least(WIDEST / 2 / warp.pitch(found.centres))
        self._warp, self._difference, self._gallery = warp, difference, gallery
        self.colouring = colouring

    def contests(self, found: Matches) -> list[Contest]:
        cut = in_batches(lambda part: self._patches(found[part]), len(found), 3 * BATCH)
        seen, blurs = map(np.concatenate, zip(*cut, strict=True))
        colouring = self.colouring = self.colouring or self._fitted_colouring(seen, found.faces, blurs)
        shortlist, shifts, sizes = self._shortlist(seen, found, colouring)
        order = np.argsort(sizes, kind="stable")  # so that the short contests share batches

        def compare(part: slice) -> list[Contest]:
            which = order[part]
            rivals, moves = shortlist[which, : sizes[which[-1]]], shifts[which, : sizes[which[-1]]]
            faces = soft_hues(self._gallery.fine(rivals, moves, blurs[which, None]))
            mixing = faces[:, 0, :1] - self._gallery.fine_brightness(rivals[:, 0], blurs[which])
            measures = misfit_products(seen[which], colouring.of(faces), mixing)
            entries = zip(self._gallery.names[rivals], rivals, moves, blurs[which], *measures, strict=True)
            return [Contest.between(*facts) for facts in entries]

        contests = list(chain.from_iterable(in_batches(compare, len(seen), BATCH)))
        return [contests[index] for index in np.argsort(order)]

    def _fitted_colouring(self, seen: Array, faces: Array, blurs: Array) -> Colouring:
        some = slice(None, None, 1 + len(seen) // COLOUR_SAMPLE)
        return Colouring.fitted(seen[some], soft_hues(self._gallery.fine(faces[some], np.zeros(2), blurs[some])))

    def _patches(self, found: Matches) -> tuple[Array, Array]:
        """The patches under the reference's light, free now to stretch as on a crease, and how blurred each is."""
        axes, pixels = self._warp.axes(found.centres), self._warp.project(found.centres)
        poses = np.dstack([axes @ found.poses[:, :, :2], pixels + 0.5]) * self._factor - [0, 0, 0.5]
        faces = self._gallery.at_each_blur[found.faces]
        seen = FINE.unit(cut_out(self._source, poses, FINE.size, 2)[:, :1])
        expected = faces[np.arange(len(seen)), (faces @ seen[..., None])[..., 0].argmax(axis=1)]
        changes = motions(expected.reshape(-1, 1, FINE.size, FINE.size), affine=True)
        poses = stepped(poses, aligners(expected, changes.reshape(*changes.shape[:2], -1), 0.02), seen)

        gains = sampled(self._difference.lighting.gain, found.centres, CELL_SCALE)
        evening = (OPPONENTS / gains[:, None]) @ np.linalg.inv(OPPONENTS)
        seen = soft_hues(recoloured(cut_out(self._source, poses, FINE.size, 2), evening))
        return seen, BLURS[(faces @ FINE.unit(seen[:, :1])[..., None])[..., 0].argmax(axis=1)]

    def _shortlist(self, seen: Array, found: Matches, colouring: Colouring) -> tuple[Array, Array, Array]:
        """For each patch its aligned face and nearest rivals, the shift at which each fits, and how many matter."""
        patches = np.arange(len(seen))[:, None]
        likeness = self._gallery.likeness(medium_vectors(self._difference.evened, found.poses))
        off_colour = COLOUR_COST * np.minimum(colouring.distances(seen, self._gallery.colours), FAR_COLOUR)
        shortfalls = 1 - likeness.max(axis=1)
        ratings = -shortfalls - off_colour
        finest = np.argsort(off_colour - FINE.unit(seen) @ self._gallery.fine_vectors.T, axis=1)[:, : SHORTLIST // 2]
        ratings[patches, finest] += 2  # correlations differ by less, so these are sure of a place
        ratings[patches, found.faces[:, None]] += 4
        faces = np.argsort(-ratings, axis=1, kind="stable")[:, :SHORTLIST]
        surfaces = likeness[patches, :, faces].reshape(-1, SHIFT_STEPS, SHIFT_STEPS)
        shifts = peaks(surfaces).reshape(*faces.shape, 2) * SHIFT_STEP
        close = shortfalls[patches, faces] < OUTCLASSED * shortfalls.min(axis=1, keepdims=True)
        sizes = np.maximum(OFFERED, (close * np.arange(1, faces.shape[1] + 1)).max(axis=1))
        return faces, shifts - shifts[:, :1], sizes


def soft_hues(patches: Array) -> Array:
    patches[..., 1:, :, :] = softened(patches[..., 1:, :, :], HUE_BLUR)
    return patches
