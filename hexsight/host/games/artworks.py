"""The owner's own map and counters, as `View.artwork` and the files that it names."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from assistant.errors import reading
from assistant.files.copies import Copy
from assistant.hexes import Hexes
from hexsight.host.apart import Errands
from protocol.codec import content_hash
from protocol.views import Artwork


@dataclass(frozen=True)
class Pictures:
    artwork: Artwork = field(default_factory=Artwork)
    files: dict[str, bytes] = field(default_factory=dict)


@dataclass
class Kept:
    """What has been made from one file or folder."""

    pictures: Pictures = field(default_factory=Pictures)
    changed_at: int = 0
    is_in_hand: bool = False


class Artworks:
    """Pictures are made when a view first wants them, and again when the owner has changed them. No view waits."""

    def __init__(self, errands: Errands) -> None:
        self._errands = errands
        self._kept: dict[tuple[Path, Hexes | None], Kept] = {}

    def of(self, copy: Copy, grid: Hexes, shown: Iterable[str]) -> Artwork:
        """`shown` are the keys of the faces that are in sight. The back of an untried counter has another key."""
        files = copy.calibrations
        tiles = self._made((copy.calibration, grid), files, partial(map_pictures, files, grid)).tiles
        faces = self._made((copy.faces, None), [copy.faces], partial(_faces, copy.faces)).faces
        return Artwork(tiles, {key: faces[key] for key in shown if key in faces})

    def take_map(self, copy: Copy, grid: Hexes, pictures: Pictures) -> None:
        """From a job that has just changed the calibrations, so that the next view has them."""
        self._kept[copy.calibration, grid] = Kept(pictures, sum(map(_changed_at, copy.calibrations)))

    def picture(self, wanted: str) -> bytes | None:
        return next(filter(None, (kept.pictures.files.get(wanted) for kept in self._kept.values())), None)

    def _made(self, key: tuple[Path, Hexes | None], sources: list[Path], make: Callable[[], Pictures]) -> Artwork:
        kept, changed_at = self._kept.setdefault(key, Kept()), sum(map(_changed_at, sources))

        def take(pictures: Pictures) -> None:
            kept.pictures, kept.changed_at, kept.is_in_hand = pictures, changed_at, False

        if not changed_at:
            kept.pictures, kept.changed_at = Pictures(), 0
        elif changed_at != kept.changed_at and not kept.is_in_hand:
            kept.is_in_hand = True
            self._errands.run(make, take, "Drawings stand in for your own pictures", Pictures())
        return kept.pictures.artwork


def _changed_at(source: Path) -> int:
    try:
        return source.stat().st_mtime_ns
    except OSError:
        return 0


def map_pictures(files: list[Path], grid: Hexes) -> Pictures:
    from calibration.calibration import load
    from calibration.for_screens import map_tiles

    parts = [load(file) for file in files]
    with reading(files[0].parent):
        tiles = dict(map_tiles(parts, grid))
    return Pictures(Artwork(tuple(tiles)), {tile.picture: content for tile, content in tiles.items()})


def _faces(folder: Path) -> Pictures:
    from calibration.faces import read_faces
    from calibration.for_screens import face_picture

    faces = {key: face_picture(face) for key, face in read_faces(folder).items()}
    hashes = {key: content_hash(content) for key, content in faces.items()}
    return Pictures(Artwork(faces=hashes), {hashes[key]: content for key, content in faces.items()})
