"""The one slow look at a map's picture."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import cv2
import numpy as np

from assistant.drawing.layout import OUTLINE, Layout, layout_of
from assistant.facts import OFF_MAP, Link
from assistant.hexes import Direction, Hex, Hexes
from assistant.progress import report
from calibration.arrays import Array, blurred, sampled
from calibration.calibration import SCALE, Calibration
from calibration.for_screens import laid_out
from calibration.survey.light import levelled
from calibration.survey.looks import ACROSS, ALONG, Course, hex_looks, layers_of, line_looks
from calibration.survey.measures import Measures

_BATCH = 256


def measure(calibrations: Sequence[Calibration], grid: Hexes) -> Measures:
    """`grid` is the board that the sheets make up."""
    report("Evening out the light")
    layout = layout_of(grid)
    picture, known = laid_out([replace(each, reference=levelled(each)) for each in calibrations], layout)
    hexes = sorted({grid.find(label) for each in calibrations for label in each.sheet.labels})
    lab: Array = cv2.cvtColor(picture.astype(np.float32) / 255, cv2.COLOR_BGR2Lab)
    lab /= max(float(np.ptp(np.quantile(lab[::3, ::3, 0], (0.005, 0.95)))), 35) / 0.7  # a faded printing gains contrast
    layers, centres = layers_of(lab), np.array([layout.centres[label] for label in hexes])
    looks = _batched("Looking at the hexes", len(hexes), lambda some: hex_looks(layers, centres[some]))

    links, starts, headings = _sides(hexes, layout)
    outwards = np.column_stack([np.cos(headings), np.sin(headings)])
    middles = starts + 0.5 * outwards
    on_rim, soft = np.array([other == OFF_MAP for _, other in links]), blurred(lab, 0.6)

    def lines(text: str, course: Course) -> Array:
        return _batched(
            text, len(links), lambda some: line_looks(soft, middles[some], headings[some], course, on_rim[some])
        )

    along, across = lines("Looking for rivers", ALONG), lines("Looking for roads", ACROSS)
    # A hex on the rim has several outer sides, and one link off the map: the strongest of them.
    firsts = [index for index, link in enumerate(links) if not index or link != links[index - 1]]
    return Measures(
        hexes,
        looks.astype(np.float32),
        _in_view(known, centres, 0.5),
        [links[index] for index in firsts],
        np.maximum.reduceat(along, firsts),
        np.maximum.reduceat(across, firsts),
        np.maximum.reduceat(_in_view(known, middles - 0.12 * outwards, 0.1), firsts),
    )


def _sides(hexes: list[Hex], layout: Layout) -> tuple[list[Link], Array, Array]:
    """Each hexside once, in the order of its link, with the centre of its first hex and the heading from there."""
    sides, covered = [], set(hexes)
    for label in hexes:
        for turn, way in enumerate(Direction):
            other = layout.grid.step(label, way)
            if other is None or (label < other and other in covered):
                sides.append(((label, other or OFF_MAP), layout.centres[label], math.radians(60 * turn - 90)))
    links, starts, headings = zip(*sorted(sides), strict=True)
    return list(links), np.array(starts), np.array(headings)


def _in_view(known: Array, points: Array, reach: float) -> Array:
    """Whether most of what lies around each point was in the photo."""
    spots = points[:, None] + np.array(OUTLINE) * reach
    return np.asarray(sampled(known.astype(np.float32), spots, SCALE).mean(axis=1) > 0.6)


def _batched(text: str, count: int, look: Callable[[slice], Array]) -> Array:
    parts = []
    for start in range(0, count, _BATCH):
        report(text, start / count)
        parts.append(look(slice(start, start + _BATCH)))
    return np.concatenate(parts)
