"""Tell near-identical faces apart, on the picture's own pixels.

Each patch is explained as a face, in the colours that this picture gives to faces, as blurred as that spot of the
picture is, plus whatever light and a slightly wrong pose can add. The face that leaves the least unexplained wins.
"""

from dataclasses import dataclass

import numpy as np

from calibration.arrays import Array, peaks, sampled
from calibration.pictures import Picture, shrunk
from calibration.warp import Warp
from vision.difference import CELL_SCALE, Difference
from vision.fitting import medium_vectors
from vision.gallery import FINE, SHIFT_STEP, SHIFT_STEPS, Gallery
from vision.lighting import Lighting
from vision.matches import Matches
from vision.patches import (
    OPPONENTS,
    aligning_steps,
    blur_matrix,
    cut_out,
    face_points,
    motions,
    recoloured,
    softened,
    stepped,
)

SHORTLIST = 6
OFFERED = 3
BLURS = (0.5, 0.8, 1.15, 1.6, 2.2)  # pixels of a patch: from a sharp phone photo to the far side of a webcam frame
HUE_BLUR = 1.3  # pixels; JPEG and sensors both keep hue at half the resolution of brightness
WIDEST = 170  # pixels a hex beyond which the picture is halved, so that cutting out does not alias
OUTLIER = 6.0  # times the typical misfit, beyond which part of a patch is taken to be covered
CLEAR_LEAD = 0.3  # 1 if the patch is exactly the winner, 0 if it is halfway to a rival
SIGNIFICANT = 0.04  # the least lead, as a share of the winner's own misfit
STRANGE = 3.0  # times the picture's typical misfit
FEW = 5  # counters, below which a picture has no typical misfit of its own
USUAL_MISFIT = 0.06
UNLIKE = 0.45  # the unexplained share of a patch at which it is not that face at all


@dataclass(frozen=True)
class Naming:
    likeliest: tuple[str, ...]
    recognised: bool
    sure: bool


UNKNOWN = Naming((), recognised=False, sure=False)


def name_counters(
    picture: Picture, warp: Warp, difference: Difference, found: Matches, gallery: Gallery
) -> list[Naming]:
    if not len(found):
        return []
    seen, blurs = _aligned_patches(picture, warp, difference.lighting, found, gallery)
    shortlist, shifts = _shortlist(seen, medium_vectors(difference.evened, found.poses), found.faces, gallery)
    faces = _soft_hues(gallery.fine(shortlist, shifts, blurs[:, None]))
    faces = recoloured(faces, _colour_matrix(seen, faces[:, 0]))
    residuals, energy = _residuals(FINE.of(seen), FINE.of(faces))

    products = residuals @ residuals.transpose(0, 2, 1) / energy[:, None, None]
    misfits = np.einsum("nii->ni", products)
    least = misfits.min(axis=1)
    typical = float(np.median(least if len(least) >= FEW else np.append(least, [USUAL_MISFIT] * FEW)))
    return [
        _decided([gallery.names[face] for face in faces], product, typical)
        for faces, product in zip(shortlist, products, strict=True)
    ]


def _decided(names: list[str], products: Array, typical: float) -> Naming:
    """`products` has the dot products of what each face leaves unexplained, as shares of the patch."""
    misfits = np.diag(products)
    order = np.argsort(misfits, kind="stable")
    best, rivals = order[0], order[1:]
    leads = misfits[rivals] - misfits[best]
    gaps = misfits[rivals] + misfits[best] - 2 * products[best, rivals]
    clear = (leads > CLEAR_LEAD * gaps) & (leads > SIGNIFICANT * misfits[best])
    recognised = bool(misfits[best] < UNLIKE)
    sure = recognised and bool(clear.all() and misfits[best] < STRANGE * max(typical, USUAL_MISFIT / 2))
    return Naming(tuple(names[index] for index in order[:OFFERED]), recognised, sure)


def _aligned_patches(
    picture: Picture, warp: Warp, lighting: Lighting, found: Matches, gallery: Gallery
) -> tuple[Array, Array]:
    """The patches under the reference's light, free now to stretch as on a crease, and how blurred each is."""
    poses = np.concatenate(
        [warp.axes(found.centres) @ found.poses[:, :, :2], warp.project(found.centres)[..., None]], 2
    )
    source = shrunk(picture, 0.5 ** np.ceil(np.log2(warp.pitch(found.centres) / WIDEST)))
    poses = (poses + [0, 0, 0.5]) * np.divide(source.shape[1::-1], picture.shape[1::-1])[:, None] - [0, 0, 0.5]
    seen = FINE.unit(cut_out(source, poses, FINE.size, 2)[:, :1])
    faces = np.stack([FINE.unit(gallery.fine(found.faces, np.zeros(2), np.array(blur))[:, :1]) for blur in BLURS])
    expected = faces[np.einsum("bij,ij->bi", faces, seen).argmax(axis=0), np.arange(len(seen))]
    changes = motions(expected.reshape(-1, 1, FINE.size, FINE.size), affine=True).reshape(len(seen), -1, FINE.size**2)
    poses = stepped(poses, aligning_steps(changes, 0.05), seen, expected)
    seen = cut_out(source, poses, FINE.size, 2)

    gains = sampled(lighting.gain, found.centres, CELL_SCALE)
    seen = recoloured(seen, (OPPONENTS / gains[:, None]) @ np.linalg.inv(OPPONENTS))
    return _soft_hues(seen), np.array(BLURS)[np.einsum("bij,ij->bi", faces, FINE.unit(seen[:, :1])).argmax(axis=0)]


def _soft_hues(patches: Array) -> Array:
    patches[..., 1:, :, :] = softened(patches[..., 1:, :, :], HUE_BLUR)
    return patches


def _shortlist(seen: Array, medium: Array, aligned: Array, gallery: Gallery) -> tuple[Array, Array]:
    """For each patch the face that it is `aligned` with and its nearest rivals, and the shift at which each fits."""
    patches = np.arange(len(seen))
    likeness = gallery.likeness(medium)
    ratings = likeness.max(axis=1)
    finest = np.argsort(-(FINE.unit(seen) @ gallery.fine_vectors.T), axis=1)[:, : SHORTLIST // 2]
    ratings[patches[:, None], finest] += 1
    ratings[patches, aligned] += 2
    faces = np.argsort(-ratings, axis=1, kind="stable")[:, :SHORTLIST]
    surfaces = likeness[patches[:, None], :, faces].reshape(-1, SHIFT_STEPS, SHIFT_STEPS)
    shifts = peaks(surfaces).reshape(*faces.shape, 2) * SHIFT_STEP
    return faces, shifts - shifts[:, :1]


def _colour_matrix(seen: Array, faces: Array) -> Array:
    """What the printer, the lamp and the camera together do to a face's colours."""
    target, source = (
        np.moveaxis(patches[..., ::2, ::2], 1, -1).reshape(-1, 3).astype(float) for patches in (seen, faces)
    )
    source, target = source - source.mean(axis=0), target - target.mean(axis=0)
    gram, cross = source.T @ source, source.T @ target
    prior = (0.002 * gram[0, 0] + 1) * np.eye(3)  # for hues that the counters in view do not have
    return np.asarray(np.linalg.solve(gram + prior, cross + prior * cross[0, 0] / (gram[0, 0] + 1)).T)


def _residuals(seen: Array, faces: Array) -> tuple[Array, Array]:
    """What each shortlisted face leaves unexplained, and the energy of the patch, both without its covered parts."""
    count, rivals = faces.shape[:2]
    nuisances = _nuisances(faces[:, 0])
    vectors = np.concatenate([seen[:, None], faces], axis=1).reshape(count, rivals + 1, -1)
    residuals, _ = _unexplained(vectors, nuisances)
    misfit = softened((residuals**2).reshape(faces.shape).sum(axis=2), 2.0).min(axis=1)
    typical = np.median(misfit[:, ::3, ::3], axis=(1, 2), keepdims=True) + np.float32(1e-3)
    weights = np.tile((1 / np.hypot(1, misfit / (OUTLIER * typical))).reshape(count, 1, -1), 3)
    return _unexplained(vectors * weights, nuisances * weights)


def _nuisances(faces: Array) -> Array:
    """The ways in which a patch may differ from its face without being another face."""
    x, y = np.moveaxis(face_points(FINE.size), -1, 0)
    bright = faces[:, :1]
    detail = bright - bright.mean(axis=(2, 3), keepdims=True)
    soft = blur_matrix(FINE.size, 1.0)
    others = [np.ones_like(bright), detail * x, detail * y, soft @ bright - bright, bright @ soft.T - bright]
    in_brightness = np.concatenate([motions(bright, affine=True), np.stack(others, axis=1)], axis=1)
    nuisances = np.zeros((*in_brightness.shape[:2], 3, FINE.size**2), np.float32)
    nuisances[:, :, 0] = in_brightness.reshape(*in_brightness.shape[:2], -1)
    return nuisances.reshape(*nuisances.shape[:2], -1)


def _unexplained(vectors: Array, nuisances: Array) -> tuple[Array, Array]:
    """The first of `vectors` is the patch. Each of the others is scaled to fit it, once the nuisances are out."""
    vectors = vectors - (vectors @ aligning_steps(nuisances, 1e-5).transpose(0, 2, 1)) @ nuisances
    seen, faces = vectors[:, :1], vectors[:, 1:]
    gains = np.maximum(faces @ seen.transpose(0, 2, 1), 0) / (np.einsum("nij,nij->ni", faces, faces)[..., None] + 1e-3)
    return seen - gains * faces, np.einsum("nij,nij->n", seen, seen) + 1e-3
