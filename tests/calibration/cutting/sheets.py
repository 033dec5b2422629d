"""Rendered counter sheets and rows of counters, with the true corners of each face."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
import pypdfium2

from assistant.files.catalog import find_scenario
from calibration.arrays import blurred, transformed
from calibration.cutting.views import UNIT_SQUARE
from calibration.pictures import as_picture, decode_picture, encode_picture
from calibration.printkit.pictures import all_faces, face_pictures
from tests.calibration.printkit.printed import kit_of

SIDE = 96


@dataclass(frozen=True, eq=False)
class Laid:
    picture: np.ndarray
    corners: np.ndarray
    """In the order of the faces."""


def sheet(faces, across=10, block=(2, 5), gutter=0.4, line=1.0, bleed=0.0, paper=(235, 240, 242)):
    """`block` counts rows and columns, `line` is the darkness of the lines between counters, and None is a blank."""
    rows, columns = np.divmod(np.arange(len(faces)), across)
    places = np.column_stack([columns + columns // block[1] * gutter, rows + rows // block[0] * gutter])
    starts, spare = np.rint((places + 1) * SIDE).astype(int), round(bleed * SIDE)
    picture = np.full((*(starts.max(axis=0)[::-1] + 2 * SIDE), 3), paper, np.uint8)
    printed = [(face, x, y) for face, (x, y) in zip(faces, starts, strict=True) if face is not None]
    for face, x, y in printed:
        picture[y - spare : y + SIDE + spare, x - spare : x + SIDE + spare] = face[3, 3]
    for face, x, y in printed:
        picture[y : y + SIDE, x : x + SIDE] = _sized(face)
    lines = np.zeros(picture.shape[:2], np.uint8)
    for x, y in starts.tolist():
        cv2.rectangle(lines, (x - 1, y - 1), (x + SIDE, y + SIDE), 1)
    cv2.putText(picture, "Counter Section Nr. 1: Front", (SIDE, SIDE // 2), cv2.FONT_HERSHEY_SIMPLEX, 0.8, (0, 0, 0), 2)
    corners = np.array([(UNIT_SQUARE + 0.5) * SIDE + (x, y) - 0.5 for _, x, y in printed])
    return Laid(as_picture(picture * (1 - line * lines[..., None])), corners)


def rows(faces, across=10, gap=0.4, askew=5, table=(70, 110, 150), seed=0):
    """Punched counters on a grained table. Each is up to `askew` degrees out, and shows its edge and a shadow."""
    random = np.random.default_rng(seed)
    places = np.column_stack(np.divmod(np.arange(len(faces)), across)[::-1]) * (1 + gap) + 1.5
    places = (places + random.uniform(-gap / 4, gap / 4, places.shape)) * SIDE
    width, height = (places.max(axis=0) + 1.5 * SIDE).astype(int)
    grain = cv2.resize(random.normal(1, 0.07, (height // 5, width // 150)), (width, height))
    picture, corners = as_picture(grain[..., None] * table), []
    for face, place in zip(faces, places, strict=True):
        matrix = cv2.getRotationMatrix2D(((SIDE - 1) / 2, (SIDE - 1) / 2), random.uniform(-askew, askew), 1)
        matrix[:, 2] += place - SIDE / 2
        corners.append(((UNIT_SQUARE + 0.5) * SIDE - 0.5) @ matrix[:, :2].T + matrix[:, 2])
        for offset, colour in (((5, 7), np.multiply(table, 0.6)), ((0, 3), (130, 140, 145))):
            cv2.fillConvexPoly(picture, np.rint(corners[-1] + offset).astype(np.int32), tuple(colour), cv2.LINE_AA)
        cv2.warpAffine(_sized(face), matrix, (width, height), picture, borderMode=cv2.BORDER_TRANSPARENT)
    return Laid(picture, np.array(corners))


def photographed(laid, tilt=15, turn=3, scale=1.0, seed=0):
    """With keystone, light that falls off by a third, blur, noise and JPEG's losses."""
    random, size = np.random.default_rng(seed), np.array(laid.picture.shape[1::-1])
    width, height = (size * scale * 1.2).astype(int).tolist()
    focus = 0.75 * max(width, height)
    pose = cv2.Rodrigues(np.radians([tilt, tilt / 3, turn]))[0]
    lens = np.array([[focus, 0, width / 2], [0, focus, height / 2], [0, 0, 1]])
    matrix = lens @ np.column_stack([pose[:, :2], [0, 0, focus / scale] - pose[:, :2] @ size / 2])
    source = blurred(laid.picture, 0.4 / scale)
    picture = cv2.warpPerspective(source, matrix, (width, height), borderValue=(60, 85, 110))
    light = np.linspace(1, 0.8, height)[:, None] * np.linspace(0.8, 1, width)
    picture = blurred(picture * light[..., None].astype(np.float32), 0.7)
    picture += 3 * random.standard_normal(picture.shape, np.float32)
    return Laid(decode_picture(encode_picture(as_picture(picture))), transformed(matrix, laid.corners))


def errors(laid, corners):
    """For each true face, the index of the nearest cut, and how far out its worst corner is, in sides."""
    apart = np.linalg.norm(laid.corners[:, None] - corners[None], axis=3).max(axis=2)
    return apart.argmin(axis=1), apart.min(axis=1) / np.linalg.norm(laid.corners[:, 1] - laid.corners[:, 0], axis=1)


def _sized(face):
    return cv2.resize(face, (SIDE, SIDE), interpolation=cv2.INTER_AREA)


def printed_sheet(name="ossel", scale=2.4):
    """The page of counters in a game's kit."""
    with pypdfium2.PdfDocument(kit_of(name, "a4")) as kit:
        page = next(
            page for page in kit if "cut the counters apart" in " ".join(page.get_textpage().get_text_bounded().split())
        )
        return np.array(page.render(scale=scale).to_numpy()[:, :, :3])


@cache
def ossel_faces():
    """By key."""
    game, scenario = find_scenario("ossel")
    return face_pictures(game, all_faces(game, scenario))
