"""A rendered picture of a print-and-play game in progress, for trying the camera with no printer."""

from collections.abc import Iterable

import cv2

from assistant.game import Game, Scenario
from assistant.hexes import Hex
from calibration.printkit.pictures import all_faces, face_pictures, map_artwork
from vision.staging import table_picture

LABEL = "Rendered by Hexsight: a sample, not a photograph"


def sample_picture(
    game: Game, counters: Iterable[tuple[str, Hex]], seed: int = 0, scenario: Scenario | None = None
) -> bytes:
    """A JPEG of the printed map with counters on it, each given by its face's key and its hex."""
    artwork, faces = map_artwork(game, scenario), face_pictures(game, all_faces(game, scenario))
    placed = [(faces[face], artwork.centres[label]) for face, label in counters]
    picture = table_picture(artwork.picture, placed, artwork.counter_size, seed)
    cv2.putText(picture, LABEL, (40, 60), cv2.FONT_HERSHEY_SIMPLEX, 1.3, (255, 255, 255), 2, cv2.LINE_AA)
    return cv2.imencode(".jpg", picture)[1].tobytes()
