"""Fit a new face to the most similar one that is known.

Rival faces are compared at one pose and in one light. So one that is another way up, or was cut in the shadow of a
stack, would lose to its near twins even on its own counter.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from calibration.arrays import Array, blurred
from calibration.pictures import Picture, as_picture
from vision.difference import BLACK
from vision.learning.likeness import exact_pose, in_pixels, rough_fits

KINDRED = 0.7  # the correlation of medium patches above which two faces share a layout
RIM = 0.12  # in sides, as far as the stack that casts a shadow also covers a face
SOFTNESS = 0.05  # of a shadow, in sides
LIT = 0.3  # the share of a face that is taken to be out of the shadow
SHADOW = 0.3  # log units by which a part must be darker than the rest to be worth mending
SAME_HUE = 0.1  # log units


def in_register(pictures: Sequence[Picture], held: Sequence[Picture]) -> list[list[Picture]]:
    """Each the same way up as its nearest relative among the `held` and those before it, then any mended version.

    What seems a shadow may be print, so the mended one never stands alone.
    """
    if not pictures:
        return []
    fits, _ = rough_fits([*held, *pictures], pictures)
    done = [[picture] for picture in held]
    for picture, fit in zip(pictures, fits.T, strict=True):
        if not done or fit[: len(done)].max() < KINDRED:
            done.append([picture])
            continue
        relative = done[fit[: len(done)].argmax()][-1]
        rough = rough_fits([relative], [picture])[1][0, 0]
        turned = _seen_at(picture, rough * [1, 1, 0])
        done.append([turned, *_mended(picture, exact_pose(relative, picture, rough), relative)])
    return done[len(held) :]


def _seen_at(picture: Picture, pose: Array, border: int = cv2.BORDER_REPLICATE) -> Picture:
    size = len(picture)
    matrix = in_pixels(pose, picture) @ [[1 / size, 0, 0.5 / size - 0.5], [0, 1 / size, 0.5 / size - 0.5], [0, 0, 1]]
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    return as_picture(cv2.warpAffine(picture, matrix, (size, size), flags=flags, borderMode=border))


def _mended(picture: Picture, pose: Array, relative: Picture) -> list[Picture]:
    """With its own print, and the broad light of its relative, if a shadow seems to lie across it."""
    inside = _seen_at(np.ones_like(picture), pose, cv2.BORDER_CONSTANT) > 0
    own = _seen_at(picture, pose) + np.float32(BLACK)
    other = cv2.resize(relative, picture.shape[1::-1], interpolation=cv2.INTER_AREA) + np.float32(BLACK)
    ratios = blurred(np.log(other / own), SOFTNESS * len(picture))
    light = ratios.mean(axis=2, keepdims=True)
    lit, darkest = np.quantile(light, [LIT, 0.97])
    if darkest - lit < SHADOW or np.ptp(np.median(ratios, axis=(0, 1))) > SAME_HUE:
        return []
    rim = round(RIM * len(picture))
    covered = light - lit > SHADOW / 2
    covered[rim:-rim, rim:-rim] = False
    return [as_picture(np.where(inside & ~covered, own * np.exp(light), other) - BLACK)]
