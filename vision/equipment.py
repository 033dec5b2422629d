"""The scanner for one owner's copy. What the owner has taught comes first; a game that we print needs no teaching."""

from contextlib import suppress

from assistant.board import sheets_of
from assistant.errors import BadInput
from assistant.files.copies import Copy
from assistant.hexes import Hexes
from calibration import calibration
from calibration.calibration import Calibration
from calibration.faces import read_faces
from calibration.pictures import Picture
from calibration.printkit.pictures import all_faces, face_pictures, map_artwork, marker_pictures, tag_pictures
from vision.scanner import Scanner


def check_calibrated(copy: Copy) -> None:
    if not copy.game.print_and_play and not copy.calibration.exists():
        remedy = f"teach it the map, or run hexsight calibrate with --copy {copy.game.id}/{copy.scenario.id}"
        raise BadInput(f"the camera does not know your {copy.game.title} map yet: {remedy}")


class Equipment:
    def __init__(self, copy: Copy) -> None:
        self.copy = copy
        self.stock: dict[str, Picture] = {}
        """The counters and tags that we print, as the scanner has them."""
        self._taught: tuple[int, dict[str, Picture]] = 0, {}
        self._made: tuple[tuple[int, ...], Calibration, Scanner] | None = None

    def scanner(self, grid: Hexes) -> Scanner:
        """Made anew whenever the owner has changed the calibration or the faces."""
        if self._made is None or self._made[0] != self._changed_at():
            changed_at, board = self._changed_at(), self._calibration()
            self.stock = self._stock()
            self._made = changed_at, board, Scanner(board, self.stock | self.taught())
        _, board, scanner = self._made
        if not board.sheet.grid.cubes.keys() <= grid.cubes.keys():
            fitted = f"{board.sheet.grid.first} to {board.sheet.grid.last}"
            raise BadInput(f"the map was calibrated as {fitted}, but this game's has other hexes")
        return scanner

    def learn(self, picture: Picture) -> None:
        """Keep the look of any hex that a counter hid at calibration, and that this picture shows bare."""
        if self._made is None or self._made[0] != self._changed_at() or not self.copy.calibration.exists():
            return
        _, known, scanner = self._made
        with suppress(BadInput):  # the next picture offers the same chance
            if (learned := scanner.learn(picture)) is not known:
                calibration.save(learned, self.copy.calibration)
                self._made = self._changed_at(), learned, scanner

    def _changed_at(self) -> tuple[int, ...]:
        return tuple(
            path.stat().st_mtime_ns if path.exists() else 0 for path in (self.copy.calibration, self.copy.faces)
        )

    def _calibration(self) -> Calibration:
        copy = self.copy
        if copy.calibration.exists():
            return calibration.load(copy.calibration)
        check_calibrated(copy)
        artwork = map_artwork(copy.game, copy.scenario)
        return calibration.from_artwork(artwork.picture, sheets_of(copy.scenario.map.facts)[0], artwork.centres)

    def taught(self) -> dict[str, Picture]:
        """The looks in the owner's folder."""
        _, changed_at = self._changed_at()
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
