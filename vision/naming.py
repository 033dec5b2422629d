"""Tell near-identical faces apart, on the picture's own pixels, and say when that cannot be done."""

from dataclasses import dataclass

import numpy as np

from calibration.arrays import Array, peaks, sampled
from calibration.pyramid import Pyramid
from calibration.warp import Warp
from vision.difference import CELL_SCALE, Difference
from vision.fitting import aligned, medium_vectors
from vision.gallery import BLURS, FINE, SHIFT_STEP, SHIFT_STEPS, Gallery
from vision.matches import Matches
from vision.misfits import Colouring, misfit_products
from vision.patches import OPPONENTS, aligners, cut_out, motions, nudged, recoloured, softened, stepped

SHORTLIST = 6
OFFERED = 3
COLOUR_COST = 0.005  # correlation, which is blind to the colour of an army, that a grey level of that colour is worth
FAR_COLOUR = 30  # grey levels
BATCH = 8  # contests held at once, so that their arrays stay in the processor's cache
HUE_BLUR = 1.3  # pixels of a patch; JPEG and sensors both keep hue at half the resolution of brightness
WIDEST = 170  # pixels a hex beyond which the picture is halved, so that cutting out does not alias

# A lead is 1 if the patch is exactly the winner, and 0 if it is halfway to a rival.
EASY_LEAD = 0.6  # below it, the nearest rivals get an alignment of their own
CLEAR_LEAD = 0.3
SIGNIFICANT = 0.08  # the least gain over a rival, as a share of the winner's own misfit
# A misfit is the share of a patch that its face leaves unexplained.
USUAL_MISFIT = 0.05
FEW = 5  # counters, below which a picture has no typical misfit of its own
STRANGE = 3.0  # times the typical misfit: from here on it may be a face that is not in the folder...
UNRIVALLED = 0.75  # ...unless it leads by this much and halves any rival's misfit: then it is shaded or covered
UNLIKE = 0.4  # it is not that face at all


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
    misfit: float
    lead: float
    gain: float

    @classmethod
    def between(cls, faces: Array, shifts: Array, products: Array) -> "Contest":
        misfits = np.diag(products)
        order = np.argsort(misfits, kind="stable")
        best, rivals = order[0], order[1:]
        gains = misfits[rivals] - misfits[best]
        gaps = misfits[rivals] + misfits[best] - 2 * products[best, rivals]
        lead, gain = np.min(gains / (gaps + 1e-6), initial=1), np.min(gains, initial=1) / (misfits[best] + 1e-6)
        return cls(faces[order], shifts[order], float(misfits[best]), float(lead), float(gain))

    def is_easy(self, typical: float) -> bool:
        return self.lead > EASY_LEAD and self.misfit < STRANGE * typical and not self.shifts[0].any()

    def is_sure(self, typical: float) -> bool:
        if self.misfit < STRANGE * typical:
            return self.lead > CLEAR_LEAD and self.gain > SIGNIFICANT and self.misfit < UNLIKE
        return self.lead > UNRIVALLED and self.gain > 1 and self.misfit < UNLIKE


def name_counters(
    pyramid: Pyramid, warp: Warp, difference: Difference, found: Matches, gallery: Gallery
) -> list[Naming]:
    if not len(found):
        return []
    judge = Judge(pyramid, warp, difference, found, gallery)
    contests = judge.contests(found)
    misfits = [contest.misfit for contest in contests]
    typical = max(float(np.median(misfits + [USUAL_MISFIT] * (FEW - len(misfits)))), USUAL_MISFIT / 2)

    # A face looks its best at its own pose, so a close contest is held again at the pose of each leading face.
    hard = [index for index, contest in enumerate(contests) if not contest.is_easy(typical)]
    if hard:
        faces = np.array([contests[index].faces[:2] for index in hard])
        shifts = np.concatenate([contests[index].shifts[:2] for index in hard])
        owners = np.repeat(hard, faces.shape[1])
        again = Matches(nudged(found.poses[owners], -shifts), faces.ravel(), found.scores[owners])
        for owner, contest in zip(owners, judge.contests(aligned(difference.evened, again, gallery)), strict=True):
            contests[owner] = min(contests[owner], contest, key=lambda held: held.misfit)
    return [
        Naming(tuple(gallery.names[face] for face in won.faces[:OFFERED]), won.misfit < UNLIKE, won.is_sure(typical))
        for won in contests
    ]


class Judge:
    """Holds contests on one picture. The colours that it gives to faces are learnt from the first batch."""

    def __init__(self, pyramid: Pyramid, warp: Warp, difference: Difference, found: Matches, gallery: Gallery) -> None:
        self._source, self._factor = pyramid.at_least(WIDEST / 2 / warp.pitch(found.centres))
        self._warp, self._difference, self._gallery = warp, difference, gallery
        self._colouring: Colouring | None = None

    def contests(self, found: Matches) -> list[Contest]:
        seen, blurs = self._patches(found)
        if self._colouring is None:
            self._colouring = Colouring.fitted(seen, _soft_hues(self._gallery.fine(found.faces, np.zeros(2), blurs)))
        shortlist, shifts = self._shortlist(seen, found, self._colouring)
        products: list[Array] = []
        for start in range(0, len(seen), BATCH):
            part = slice(start, start + BATCH)
            faces = _soft_hues(self._gallery.fine(shortlist[part], shifts[part], blurs[part, None]))
            mixing = faces[:, 0, :1] - self._gallery.fine_brightness(found.faces[part], blurs[part])
            products.extend(misfit_products(seen[part], self._colouring.of(faces), mixing))
        return [Contest.between(*facts) for facts in zip(shortlist, shifts, products, strict=True)]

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
        seen = _soft_hues(recoloured(cut_out(self._source, poses, FINE.size, 2), evening))
        return seen, BLURS[(faces @ FINE.unit(seen[:, :1])[..., None])[..., 0].argmax(axis=1)]

    def _shortlist(self, seen: Array, found: Matches, colouring: Colouring) -> tuple[Array, Array]:
        """For each patch the face that it is aligned with and its nearest rivals, and the shift at which each fits."""
        patches = np.arange(len(seen))[:, None]
        likeness = self._gallery.likeness(medium_vectors(self._difference.evened, found.poses))
        off_colour = COLOUR_COST * np.minimum(colouring.distances(seen, self._gallery.colours), FAR_COLOUR)
        ratings = likeness.max(axis=1) - off_colour
        finest = np.argsort(off_colour - FINE.unit(seen) @ self._gallery.fine_vectors.T, axis=1)[:, : SHORTLIST // 2]
        ratings[patches, finest] += 2  # correlations differ by less, so these are sure of a place
        ratings[patches, found.faces[:, None]] += 4
        faces = np.argsort(-ratings, axis=1, kind="stable")[:, :SHORTLIST]
        surfaces = likeness[patches, :, faces].reshape(-1, SHIFT_STEPS, SHIFT_STEPS)
        shifts = peaks(surfaces).reshape(*faces.shape, 2) * SHIFT_STEP
        return faces, shifts - shifts[:, :1]


def _soft_hues(patches: Array) -> Array:
    patches[..., 1:, :, :] = softened(patches[..., 1:, :, :], HUE_BLUR)
    return patches
