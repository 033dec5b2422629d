"""Calibrate a map that we print, with no taps."""

from collections import Counter

from assistant.board import sheets_of
from assistant.errors import BadInput
from assistant.files.catalog import find_game
from calibration.calibration import Calibration, from_artwork, from_warp
from calibration.markers import THOROUGH, find_markers
from calibration.pictures import Picture
from calibration.printkit.marker_places import printed_markers
from calibration.printkit.pictures import map_artwork
from calibration.pyramid import Pyramid
from calibration.quality import poor_quality
from vision.registration import Registrar

NO_MARKERS = "no corner marker of a map that Hexsight prints is in view: show one, or give three of --tap"


def calibrate_by_markers(picture: Picture) -> Calibration:
    """Any one marker says which map it is. Its drawing then fits the photo more closely than its lines alone would."""
    printed = printed_markers()
    seen = [printed[number] for number in find_markers(Pyramid(picture), THOROUGH) if number in printed]
    if not seen:
        raise BadInput(poor_quality(picture) or NO_MARKERS)
    drawn = _drawn(*Counter((marker.game, marker.map) for marker in seen).most_common(1)[0][0])
    return from_warp(picture, drawn.sheet, Registrar(drawn).register(picture).warp)


def _drawn(game_id: str, map_id: str) -> Calibration:
    game = find_game(game_id)
    scenario = next(scenario for scenario in game.scenarios if scenario.map.id == map_id)
    artwork = map_artwork(game, scenario)
    return from_artwork(artwork.picture, sheets_of(scenario.map.facts)[0], artwork.centres)
