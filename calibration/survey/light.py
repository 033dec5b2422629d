"""Taking the lamp out of a picture of a map.

Neighbouring hexes that look nearly alike differ only by their light, whatever their terrain. So the light is the
smooth surface that explains the small differences, and ignores the large ones. A fold makes a large one, but is known
by running straight across the whole sheet.
"""

import cv2
import numpy as np
from scipy import sparse
from scipy.sparse.linalg import splu

from assistant.hexes import Direction
from calibration.arrays import Array, blurred, cell_centres, lengths, resized, sampled
from calibration.calibration import SCALE, Calibration
from calibration.pictures import Picture, as_picture
from calibration.sheet import Sheet

TOLERANCES = (0.05, 0.03, 0.02, 0.015, 0.012, 0.012)
"""For each round, the step in log colour that is as likely to be a change of terrain as one of light."""
STIFFNESS = 0.5
WHITE = 230
MOST_CAST = 0.35
"""Paper that is further from white than this, in log colour, is printed so."""
DEEPEST_FOLD = 0.2
_DARKEST = 8.0
_COARSE = 4  # pixels a hex in the raster of the light


def levelled(calibration: Calibration) -> Picture:
    """The reference under even white light."""
    sheet, picture = calibration.sheet, calibration.reference.astype(np.float32) + _DARKEST
    picture /= _folds(picture, sheet)
    grounds = np.log(_grounds(picture, sheet.centres))
    light = _light(grounds, sheet)
    evened = grounds - light
    palest = evened[evened.sum(axis=1) >= np.quantile(evened.sum(axis=1), 0.8)]
    paper = np.median(palest, axis=0)
    lamp = np.exp(_spread(light + np.maximum(paper, paper.max() - MOST_CAST), sheet))
    return as_picture(picture / resized(lamp, picture) * WHITE)


def _folds(picture: Array, sheet: Sheet) -> Array:
    """The shading from the steps in brightness that nearly every row, or every column, has at one place."""
    paper = np.log(cv2.dilate(blurred(picture.mean(axis=2), 1.5), np.ones((9, 9), np.uint8)))
    paper = cv2.resize(paper, np.multiply(sheet.size, _COARSE).tolist(), interpolation=cv2.INTER_AREA)
    shades = []
    for lines in (paper, paper.T):
        steps = np.diff(lines[_COARSE:-_COARSE], axis=1, prepend=lines[_COARSE:-_COARSE, :1])
        if not len(steps):
            return np.ones(1, np.float32)
        usual = np.median(steps, axis=0)
        is_fold = ((steps * usual > usual**2 / 3).mean(axis=0) > 0.75) & (np.abs(usual) < DEEPEST_FOLD)
        is_fold[:_COARSE] = is_fold[-_COARSE:] = False
        shades.append(np.cumsum(usual * is_fold))
    return resized(np.exp(shades[0] + shades[1][:, None]), picture)[..., None]


def _grounds(picture: Array, centres: Array) -> Array:
    """The colour that each hex's symbols are printed on: that of its paler pixels."""
    spots = cell_centres((1, 1), 16).reshape(-1, 2) - 0.5
    colours = sampled(picture, centres[:, None] + spots[lengths(spots) < 0.43], SCALE)
    ranked = np.take_along_axis(colours, colours.sum(axis=2).argsort(axis=1)[..., None], axis=1)
    count = ranked.shape[1]
    return np.asarray(ranked[:, count * 6 // 10 : count * 9 // 10].mean(axis=1), float)


def _light(grounds: Array, sheet: Sheet) -> Array:
    order = {label: index for index, label in enumerate(sheet.labels)}
    ways = np.array([[order.get(sheet.grid.step(label, way) or "", -1) for way in Direction] for label in order])
    own, ahead, behind = np.repeat(np.arange(len(order)), 3), ways[:, :3].ravel(), ways[:, 3:].ravel()
    each, paired, flanked = sparse.eye_array(len(order), format="csr"), ahead >= 0, (ahead >= 0) & (behind >= 0)
    steps = each[ahead[paired]] - each[own[paired]]
    bends = each[ahead[flanked]] + each[behind[flanked]] - 2 * each[own[flanked]]
    smoothness = STIFFNESS * bends.T @ bends + 1e-3 * steps.T @ steps + 1e-6 * each
    light = np.zeros_like(grounds)
    for tolerance in TOLERANCES:
        trust = 1 / (1 + (lengths(steps @ (grounds - light)) / tolerance) ** 2 / 3) ** 3
        explained = steps.T @ sparse.diags_array(trust) @ steps
        light = splu(sparse.csc_array(explained + smoothness)).solve(explained @ grounds)
    return light


def _spread(values: Array, sheet: Sheet) -> Array:
    """A raster from a colour at each centre."""
    sums = np.zeros((sheet.size[1] * _COARSE, sheet.size[0] * _COARSE, 4))
    across, down = (sheet.centres * _COARSE).astype(int).T
    sums[down, across] = np.column_stack([values, np.ones(len(values))])
    sums = blurred(sums, 0.5 * _COARSE) + 1e-3 * blurred(sums, 2 * _COARSE) + 1e-9 * sums.mean(axis=(0, 1))
    return np.asarray(sums[..., :3] / sums[..., 3:], np.float32)
