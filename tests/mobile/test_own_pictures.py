"""The owner's map and counters, from a real host's data folder to the pixels of the window."""

import numpy as np
import pytest
from PIL import Image

from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy
from calibration.calibration import from_artwork, save
from calibration.pictures import encode_picture
from tests.mobile.scenes import hosted, skirmish, straight_to
from tests.support.games import position

RED, GREEN, BLUE = 0, 1, 2


def painted(height, width, ground, patch, patch_height, patch_width):
    """One primary colour, with another in its top left corner."""
    picture = np.zeros((height, width, 3), np.uint8)
    picture[:] = 255 * np.eye(3)[2 - ground]
    picture[:patch_height, :patch_width] = 255 * np.eye(3)[2 - patch]
    return picture


def own_a_box(home):
    """A green map whose first two columns begin with two red hexes, and a blue tank with a red top."""
    copy = Copy(*find_scenario("ossel"), home)
    grid = position("a kestrian armor 6-3-12 0101", game="ossel", board="").board.grid
    centres = {label: (np.array(grid.centre(label)) + 1) * 40 for label in grid.cubes}
    copy.faces.mkdir(parents=True)
    save(from_artwork(painted(500, 640, GREEN, RED, 120, 92), grid, centres), copy.calibration)
    (copy.faces / "kestrian-armor-6-3-12.png").write_bytes(encode_picture(painted(90, 90, BLUE, RED, 45, 90)))


@pytest.mark.slow
def test_photographs_lie_under_the_right_hexes_however_the_map_is_turned_and_can_be_switched_off(open_app, tmp_path):
    def primaries():
        """What is in three hexes, and on the tank's upper and lower half. None for any mixed colour."""
        app.screenshot(tmp_path / "window.png")
        found = []
        with Image.open(tmp_path / "window.png") as window:
            for label, down in (("0202", 0), ("0302", 0), ("0204", 0), ("1005", -8), ("1005", 8)):
                app.locate(label)
                x, y = app.map["located"]
                colour = window.getpixel((round(x), round(y) + down))
                found.append(colour.index(max(colour)) if sorted(colour)[1] < 25 and max(colour) > 230 else None)
        return found

    own_a_box(tmp_path / "host")
    with hosted(tmp_path, skirmish("movement")) as host:
        app = open_app("Ann", **straight_to(host, "kestrian"))
        app.until(lambda app: app.map and app.map["tiles"] and app.map["photographed"])
        assert app.map["photographed"] == ["tank"]
        for _ in range(2):
            assert primaries() == [RED, GREEN, GREEN, RED, BLUE]
            app.press("Turn the map")
        app.press("Map options")
        app.press("Photographed map")
        app.key("escape")
        assert primaries() == [None, None, None, RED, BLUE]
        app.press("Map options")
        app.press("Photographed counters")
        assert not app.map["photographed"]
