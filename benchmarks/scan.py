"""Time a scan against what OpenCV takes merely to decode the same photo and look for markers in it.

python -m benchmarks.scan                                           on photos that it renders
python -m benchmarks.scan PHOTO... --board BOARD --counters FOLDER  on your own
"""

import argparse
import multiprocessing
import resource
import statistics
import sys
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from assistant.grid import Grid
from calibration.calibration import Calibration, calibrate, load
from calibration.faces import read_faces
from calibration.pictures import Picture, decode_picture, encode_picture
from tests.vision.artwork import printed_faces, printed_map
from tests.vision.tables import Shot, photo, position
from vision.scanner import Scanner

TWELVE_MEGAPIXELS, FIFTY_MEGAPIXELS = (4032, 3024), (8160, 6120)
MANY_FACES = 1000
REPEATS = 5  # the quickest counts: anything slower was the machine's doing


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("photos", nargs="*", type=Path)
    parser.add_argument("--board", type=Path)
    parser.add_argument("--counters", type=Path)
    options = parser.parse_args()
    if options.photos and not (options.board and options.counters):
        parser.error("photos need --board and --counters")
    # A new process starts with its parent's peak memory, so this one is started while that is still small.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        fresh.submit(int).result()
        board, faces, photos = _given(options) if options.photos else _rendered()
        _report_times(board, faces, photos)
        huge = cv2.resize(decode_picture(photos[0]), FIFTY_MEGAPIXELS).astype(np.uint8)
        megabytes = fresh.submit(_peak_after_scanning, board, faces, encode_picture(huge)).result()
    print(f"50 megapixels: {megabytes:.0f} MB at the peak (bar: 1000)")


def _given(options: argparse.Namespace) -> tuple[Calibration, Mapping[str, Picture], list[bytes]]:
    return load(options.board), read_faces(options.counters), [path.read_bytes() for path in options.photos]


def _rendered() -> tuple[Calibration, Mapping[str, Picture], list[bytes]]:
    """1,014 hexes, 80 counters and 100 faces."""
    board, faces = printed_map(Grid.between("0101", "3926"), pitch=100), printed_faces(100)
    empty = photo(board, {}, Shot(TWELVE_MEGAPIXELS))
    photos = []
    for seed, (tilt, turn) in enumerate([(5, 3), (30, 180), (15, -5)]):
        counters = {label: faces[name] for label, name in position(board, faces, 80, seed).items()}
        photos.append(encode_picture(photo(board, counters, Shot(TWELVE_MEGAPIXELS, tilt, turn), seed).picture))
    return calibrate(empty.picture, board.grid, empty.taps("0202", "3802", "3825", "0225")), faces, photos


def _report_times(board: Calibration, faces: Mapping[str, Picture], photos: list[bytes]) -> None:
    others = {f"other-{name}": face for name, face in printed_faces(MANY_FACES, seed=1).items()}
    few = Scanner(board, faces)
    many = Scanner(board, {**faces, **dict(list(others.items())[len(faces) :])})
    rows = [
        _quickest([partial(_decode_and_detect, data), partial(_scan, few, data), partial(_scan, many, data)])
        for data in photos
    ]
    base, usual, crowded = (statistics.mean(column) for column in zip(*rows, strict=True))
    print(f"decode and ArUco: {base:.3f} s")
    print(f"scan, {len(faces)} faces: {usual:.3f} s, {usual / base:.2f} times that (bar: 3)")
    print(f"scan, {MANY_FACES} faces: {crowded:.3f} s, {crowded / usual:.2f} times the scan above (bar: 3)")


def _quickest(jobs: list[Callable[[], None]]) -> list[float]:
    """The jobs take turns, so that a busy spell slows them all alike."""
    times = [float("inf")] * len(jobs)
    for _ in range(REPEATS):
        for index, job in enumerate(jobs):
            start = time.perf_counter()
            job()
            times[index] = min(times[index], time.perf_counter() - start)
    return times


def _decode_and_detect(data: bytes) -> None:
    picture = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)
    assert picture is not None
    cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)).detectMarkers(picture)


def _scan(scanner: Scanner, data: bytes) -> None:
    scanner.scan(decode_picture(data))


def _peak_after_scanning(board: Calibration, faces: Mapping[str, Picture], data: bytes) -> float:
    _scan(Scanner(board, faces), data)
    return peak_megabytes()


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


if __name__ == "__main__":
    main()
