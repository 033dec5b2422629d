"""How small a counter can be in a picture and still be read, with a tag and without.

python -m benchmarks.tags

The pictures are rendered: the short scenario's map, seen at a tilt, with every face of both scenarios on it.
"""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from assistant.board import sheets_of
from assistant.errors import BadInput
from assistant.files.catalog import find_scenario
from assistant.hexes import Hex
from calibration.calibration import from_artwork
from calibration.pictures import Picture
from calibration.printkit.paper import HEX
from calibration.printkit.pictures import PIXELS_PER_MM, all_faces, face_pictures, map_artwork, tag_pictures
from tests.vision.artwork import Map
from tests.vision.tables import Shot, photo
from vision.scanner import Scanner
from vision.sightings import Scan

SIZES = (32, 28, 24, 20, 16, 14)
"""Pixels along a counter's side, at the median hex."""
SEEDS = range(6)
NOISE = 4


def main() -> None:
    game, scenario = find_scenario("ossel")
    artwork, grid = map_artwork(game, scenario), sheets_of(scenario.map.facts)[0]
    board = Map(grid=grid, picture=artwork.picture, centres=artwork.centres, pitch=round(HEX * PIXELS_PER_MM))
    plain = face_pictures(game, [face for each in game.scenarios for face in all_faces(game, each)])
    tagged = tag_pictures(game)
    # One gallery holds both kinds, as it must where they share a map.
    scanner = Scanner(from_artwork(artwork.picture, grid, artwork.centres), plain | tagged)
    print(f"{len(plain) * len(SEEDS)} counters of each kind at each size")
    print("pixels   plain: named   sure  wrong    tags: named   sure  wrong")
    for size in SIZES:
        tallies = [_tally(scanner, board, faces, _shot(board, size)) for faces in (plain, tagged)]
        print(f"{size:6}" + "".join(_columns(tally) for tally in tallies), flush=True)


def _shot(board: Map, size: int) -> Shot:
    usual = Shot()
    scale = size / (usual.side * photo(board, {}, usual).pitch)
    return Shot((round(usual.size[0] * scale), round(usual.size[1] * scale)), noise=NOISE)


def _tally(scanner: Scanner, board: Map, faces: Mapping[str, Picture], shot: Shot) -> Counter[str]:
    tally: Counter[str] = Counter()
    for seed in SEEDS:
        labels = np.random.default_rng(seed).choice(list(board.centres), len(faces), replace=False).tolist()
        truth = dict(zip(labels, faces, strict=True))
        picture = photo(board, {label: faces[name] for label, name in truth.items()}, shot, seed).picture
        tally["counters"] += len(truth)
        try:
            tally += _marked(scanner.scan(picture), truth)
        except BadInput:
            tally["refused"] += len(truth)
    return tally


def _marked(scan: Scan, truth: Mapping[Hex, str]) -> Counter[str]:
    """`sure` is named with no question asked. `wrong` is a mistake with no question asked."""
    right = [seen for label, seen in scan.counters.items() if seen.face and seen.face == truth.get(label)]
    sure = sum(seen.sure for seen in right)
    missed = truth.keys() - scan.counters.keys() - scan.unseen
    mistaken = sum(seen.sure for seen in scan.counters.values()) - sure
    return Counter(named=len(right), sure=sure, wrong=mistaken + len(missed))


def _columns(tally: Counter[str]) -> str:
    if tally["refused"] == tally["counters"]:
        return f"{'pictures refused':>29}"
    named, sure, wrong = (tally[name] / tally["counters"] for name in ("named", "sure", "wrong"))
    return f"{named:15.1%}{sure:7.1%}{wrong:7.1%}"


if __name__ == "__main__":
    main()
