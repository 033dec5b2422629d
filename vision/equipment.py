"""The scanners for one owner's copy. What the owner has taught comes first; a game that we print needs no teaching."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from assistant.board import sheets_of
from assistant.errors import BadInput
from assistant.files.copies import Copy
from assistant.hexes import Hexes
from calibration import calibration
from calibration.adopting import calibrations
from calibration.calibration import Calibration
from calibration.faces import read_faces
from calibration.pictures import Picture
from calibration.printkit.pictures import all_faces, face_pictures, map_artwork, marker_pictures, tag_pictures
from vision.scanner import Scanner


def check_calibrated(copy: Copy) -> None:
    if not copy.game.print_and_play and not copy.calibrations:
        remedy = f"teach it the map, or run hexsight calibrate with --copy {copy.game.id}/{copy.scenario.id}"
        raise BadInput(f"the camera does not know your {copy.game.title} map yet: {remedy}")


@dataclass(frozen=True)
class _Part:
    board: Calibration
    scanner: Scanner


class Equipment:
    def __init__(self, copy: Copy) -> None:
        self.copy = copy
        self.stock: dict[str, Picture] = {}
        """The counters and tags that we print, as the scanner has them."""
        self._taught: tuple[int, dict[str, Picture]] = 0, {}
        self._parts: dict[Path, _Part] = {}
        self._made_at: tuple[int, ...] = ()

    def scanners(self, grid: Hexes) -> list[Scanner]:
        """One for each photo of the map that this game's board has. All are made anew when it or the faces change."""
        if (changed_at := self._changed_at()) != self._made_at:
            boards, self.stock = self._calibrations(), self._stock()
            faces = self.stock | self.taught()
            self._parts = {file: _Part(board, Scanner(board, faces)) for file, board in boards.items()}
            self._made_at = changed_at
        parts = list(self._parts.values())
        if not (fitting := [part.scanner for part in parts if part.board.grid.cubes.keys() <= grid.cubes.keys()]):
            fitted = f"{parts[0].board.grid.first} to {parts[0].board.grid.last}"
            raise BadInput(f"the map was calibrated as {fitted}, but this game's has other hexes")
        return fitting

    def learn(self, picture: Picture) -> None:
        """Keep the look of any hex that a counter hid at calibration, and that this picture shows bare."""
        if self._made_at != self._changed_at() or not self.copy.calibrations:
            return
        for file, part in self._parts.items():
            with suppress(BadInput):  # the next picture offers the same chance
                if (learned := part.scanner.learn(picture)) is not part.board:
                    calibration.save(learned, file)
                    self._parts[file], self._made_at = _Part(learned, part.scanner), self._changed_at()

    def _changed_at(self) -> tuple[int, ...]:
        return tuple(map(_changed_at, (self.copy.faces, *self.copy.calibrations)))

    def _calibrations(self) -> dict[Path, Calibration]:
        copy = self.copy
        if taught := calibrations(copy):
            return taught
        check_calibrated(copy)
        artwork, sheet = map_artwork(copy.game, copy.scenario), sheets_of(copy.scenario.map.facts)[0]
        return {copy.calibration: calibration.from_artwork(artwork.picture, sheet, artwork.centres)}

    def taught(self) -> dict[str, Picture]:
        """The looks in the owner's folder."""
        changed_at = _changed_at(self.copy.faces)
        if changed_at != self._taught[0]:
            self._taught = changed_at, read_faces(self.copy.faces) if changed_at else {}
        return self._taught[1]

    def _stock(self) -> dict[str, Picture]:
        copy = self.copy
        faces = tag_pictures(copy.game, copy.facts())
        if copy.game.print_and_play:
            faces |= face_pictures(copy.game, all_faces(copy.game, copy.scenario))
            faces |= marker_pictures(copy.game, copy.scenario)
        return faces


def _changed_at(path: Path) -> int:
    return path.stat().st_mtime_ns if path.exists() else 0
