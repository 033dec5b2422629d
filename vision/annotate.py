"""A picture with what was read drawn on it."""

from collections.abc import Sequence

import cv2
import numpy as np

from assistant.hexes import Hex
from calibration.arrays import Array, lengths
from calibration.pictures import Picture, encode_picture, shrunk
from vision.sightings import Scan

LONGEST = 2048  # pixels: the largest texture that every phone can show
SURE, DOUBT, UNSEEN, MOVE, INK = (90, 220, 70), (0, 190, 255), (235, 235, 235), (255, 190, 60), (25, 25, 25)
CROSS = np.array([[[-1, -1], [1, 1]], [[-1, 1], [1, -1]]]) * 0.2  # in hexes
FRACTION = 4  # bits of a coordinate that OpenCV treats as fractions of a pixel


def annotated(picture: Picture, scan: Scan, arrows: Sequence[tuple[Hex, Hex]] = ()) -> bytes:
    """A JPEG. Counters are outlined, a doubt also has a question mark, and an unseen hex has a cross."""
    canvas = shrunk(picture, LONGEST / max(picture.shape)).copy()
    factor = canvas.shape[1] / picture.shape[1]
    centres = {label: np.multiply(centre, factor) for label, centre in scan.centres.items()}
    pitch = _pitch(np.array(list(centres.values())))
    width = max(2, round(pitch / 25))
    for label in scan.unseen & centres.keys():
        if (np.abs(centres[label]) < 2 * LONGEST).all():
            _stroke(canvas, list(centres[label] + CROSS * pitch), UNSEEN, width)
    for seen in scan.counters.values():
        outline = np.multiply(seen.corners, factor)
        _stroke(canvas, [np.vstack([outline, outline[:1]])], SURE if seen.sure else DOUBT, width)
    for start, end in arrows:
        _stroke(canvas, _arrow(centres[start], centres[end], pitch), MOVE, 2 * width)
    for seen in scan.counters.values():
        if not seen.sure:
            _question(canvas, np.multiply(max(seen.corners, key=lambda at: at[0] - at[1]), factor), pitch)
    return encode_picture(canvas)


def captioned(picture: Picture, words: str) -> Picture:
    canvas = picture.copy()
    cv2.putText(canvas, words, (40, 60), cv2.FONT_HERSHEY_SIMPLEX, 1.3, UNSEEN, 2, cv2.LINE_AA)
    return canvas


def _pitch(centres: Array) -> float:
    distances = np.sort(lengths(centres - centres[len(centres) // 2]))
    return float(distances[1]) if len(distances) > 1 else LONGEST / 20


def _stroke(canvas: Picture, lines: list[Array], colour: tuple[int, int, int], width: int) -> None:
    """Edged in ink, so that it shows on any terrain."""
    points = [np.rint(line * 2**FRACTION).astype(np.int32) for line in lines]
    for shade, thickness in ((INK, width + 2), (colour, width)):
        cv2.polylines(canvas, points, False, shade, thickness, cv2.LINE_AA, FRACTION)


def _arrow(start: Array, end: Array, pitch: float) -> list[Array]:
    """It stops at the edge of the counter that it points to."""
    along = (end - start) / max(float(lengths(end - start)), 1) * pitch
    across, tip = np.array([-along[1], along[0]]), end - 0.4 * along
    barbs = [tip - 0.28 * along + side * across for side in (-0.18, 0.18)]
    return [np.array([start, tip]), np.array([barbs[0], tip, barbs[1]])]


def _question(canvas: Picture, at: Array, pitch: float) -> None:
    x, y, radius = round(at[0]), round(at[1]), max(7, round(pitch / 4.5))
    cv2.circle(canvas, (x, y), radius + 1, INK, cv2.FILLED, cv2.LINE_AA)
    cv2.circle(canvas, (x, y), radius, DOUBT, cv2.FILLED, cv2.LINE_AA)
    font, size = cv2.FONT_HERSHEY_SIMPLEX, radius / 16
    (width, height), _ = cv2.getTextSize("?", font, size, 2)
    cv2.putText(canvas, "?", (x - width // 2, y + round(height * 0.4)), font, size, INK, 2, cv2.LINE_AA)
