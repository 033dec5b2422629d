"""Which of the faces cut from a picture are the same. In doubt they are not: that costs a tap, and loses no face."""

from collections.abc import Sequence
from contextlib import suppress

import cv2
import numpy as np

from calibration.arrays import Array, blurred, lengths
from calibration.pictures import Picture

SIZE, RIM = 56, 4  # pixels
RELATED = 0.6  # the correlation of blurred faces below which they are not worth aligning
RIVALS = 8
BLEMISH = 0.6
"""The most that any patch may differ, where 1 is the spread of a face's levels. Another factor makes about 1."""
TINT = 0.07  # the most that a colour may differ, as a share of the brightness
BLURS = ((0, 0), (0.6, 0), (0, 0.6))  # either may be the sharper


def first_alike(faces: Sequence[Picture]) -> list[int]:
    """For each face, the index of the first that looks the same. They must all be the same way up."""
    small = [
        blurred(cv2.resize(face, (SIZE, SIZE), interpolation=cv2.INTER_AREA).astype(np.float32), 0.8) for face in faces
    ]
    rough = np.array([_standard(_inner(blurred(face.mean(axis=2), 3))).ravel() for face in small])
    related = rough @ rough.T / rough.shape[1]
    tints = np.array([_tint(face) for face in small])
    firsts: list[int] = []
    for index, face in enumerate(small):
        near = [
            first
            for first in set(firsts)
            if related[index, first] > RELATED and lengths(tints[first] - tints[index]) < TINT
        ]
        rivals = sorted(near, key=lambda first: -related[index, first])[:RIVALS]
        firsts.append(min([(BLEMISH, index), *((blemish(small[first], face), first) for first in rivals)])[1])
    return firsts


def blemish(one: Array, other: Array) -> float:
    """The worst difference once they are aligned. A mean would hide that one digit is another."""
    grey, matrix = _inner(one.mean(axis=2)), np.array([[1, 0, RIM], [0, 1, RIM]], np.float32)
    with suppress(cv2.error):  # they are too unlike to align
        stop = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 20, 1e-4)
        for motion, blur in ((cv2.MOTION_TRANSLATION, 2), (cv2.MOTION_AFFINE, 0.5)):
            cv2.findTransformECC(blurred(grey, blur), blurred(other.mean(axis=2), blur), matrix, motion, stop)
        flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
        aligned = cv2.warpAffine(other, matrix, grey.shape, flags=flags, borderMode=cv2.BORDER_REPLICATE)
        return min(_worst(_soft(_inner(one), first), _soft(aligned, second)) for first, second in BLURS)
    return np.inf


def ground(face: Picture) -> Array:
    """Its colour, whatever the light's strength."""
    return _tint(face.astype(np.float32))


def _tint(face: Array) -> Array:
    colour = _inner(face).mean(axis=(0, 1)) + 20
    return np.asarray(colour / colour.mean() / 3)


def _worst(one: Array, other: Array) -> float:
    apart = np.abs(_standard(one) - _standard(other)).max(axis=2)
    return float(cv2.blur(apart, (4, 4))[1:-1, 1:-1].max())


def _soft(face: Array, blur: float) -> Array:
    return blurred(face, blur) if blur else face


def _standard(levels: Array) -> Array:
    centred = levels - levels.mean(axis=(0, 1))
    return np.asarray(centred / (centred.std() + 1))


def _inner(face: Array) -> Array:
    return face[RIM:-RIM, RIM:-RIM]
