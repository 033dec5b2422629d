"""A rendered picture of a print-and-play game in progress, for trying the camera with no printer."""

from collections.abc import Iterable

from assistant.game import Game, Scenario
from assistant.hexes import Hex
from calibration.pictures import encode_picture
from calibration.printkit.pictures import all_faces, face_pictures, map_artwork
from vision.annotate import captioned
from vision.staging import table_picture

LABEL = "Rendered by Hexsight: a sample, not a photograph"


def sample_picture(
    game: Game, counters: Iterable[tuple[str, Hex]], seed: int = 0, scenario: Scenario | None = None
) -> bytes:
    """A JPEG of the printed map with counters on it, each given by its face's key and its hex."""
    artwork, faces = map_artwork(game, scenario), face_pictures(game, all_faces(game, scenario))
    placed = [(faces[face], artwork.centres[label]) for face, label in counters]
    picture = table_picture(artwork.picture, placed, artwork.counter_size, seed)
    return encode_picture(captioned(picture, LABEL))
