"""An owner's pictures, from the data folder to a device."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from assistant.drawing.layout import layout_of
from assistant.errors import BadInput
from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy
from assistant.grid import Grid
from assistant.seams import Joined
from calibration.calibration import SCALE, from_artwork, save
from calibration.for_screens import map_tiles
from calibration.pictures import decode_picture, encode_picture
from protocol.codec import loads
from protocol.drawing import BoardDrawing
from protocol.views import Artwork
from tests.hexsight.host.tables import asynchronous, table
from tests.support.games import action, position

UNITS = "a soviet armor U-12 0202\nd yugoslav infantry 1-2-8 0909"


def dotted(grid, mirrored=False):
    """The calibration of a white map that lies sideways, with a dot in each hex and a red one in the first."""
    centres = {label: (np.array(grid.centre(label))[::-1] + 2) * 40 for label in grid.cubes}
    width, height = (np.max(list(centres.values()), axis=0) + 80).astype(int)
    centres = {label: np.rint((x if mirrored else width - x, y)) for label, (x, y) in centres.items()}
    picture = np.full((height, width, 3), 255, np.uint8)
    for label, centre in centres.items():
        cv2.circle(picture, centre.astype(int).tolist(), 3, (0, 0, 255 * (label == grid.first)), -1)
    return from_artwork(picture, grid, centres)


def colours_under(centres, tiles):
    return {
        label: picture[int((y - tile.at[1]) * SCALE), int((x - tile.at[0]) * SCALE)]
        for tile, content in tiles
        for picture in [decode_picture(content)]
        for label, (x, y) in centres.items()
        if 0 <= x - tile.at[0] < tile.width and 0 <= y - tile.at[1] < tile.height
    }


@pytest.mark.parametrize("mirrored", [False, True])
def test_every_hex_lies_under_the_drawn_one_on_tiles_that_any_tablet_takes(mirrored):
    calibration = dotted(Grid.between("0101", "3906"), mirrored)
    grid, layout = calibration.grid, layout_of(calibration.grid)
    tiles = list(map_tiles([calibration], grid))
    assert (calibration.grid.mirrored, len(tiles)) == (mirrored, 2)
    assert max(max(decode_picture(content).shape) for _, content in tiles) <= 2048
    assert sum(tile.width for tile, _ in tiles) == pytest.approx(layout.width, abs=2 / SCALE)
    colours = colours_under(layout.centres, tiles)
    assert colours.keys() == grid.cubes.keys()
    assert all(green < 60 for _, green, _ in colours.values())
    assert [label for label, (_, _, red) in colours.items() if red > 128] == ["0101"]
    with pytest.raises(BadInput, match="even columns low, but"):
        list(map_tiles([calibration], replace(grid, low_columns="odd")))
    with pytest.raises(BadInput, match="lie otherwise"):
        list(map_tiles([calibration], replace(grid, mirrored=not mirrored)))


def test_each_sheet_is_shown_in_its_place_though_one_lies_upside_down():
    west, east = Grid.between("A0101", "A0404"), Grid.between("B0101", "B0404")
    grid = Joined((west, east), (("A0401", "B0404"), ("A0404", "B0401"), ("A0402", "B0404")))
    assert grid.centre("B0101") > grid.centre("B0404")
    colours = colours_under(layout_of(grid).centres, list(map_tiles([dotted(west), dotted(east)], grid)))
    assert sum(green < 60 for _, green, _ in colours.values()) == 32
    assert [label for label, (_, _, red) in colours.items() if red > 128] == ["A0101", "B0101"]


@asynchronous
async def test_the_copys_map_and_the_faces_in_sight_reach_a_device_and_follow_the_owners_changes(home, caplog):
    copy, start = Copy(*find_scenario("yugoslavia"), home), position(UNITS)
    async with table(home, start) as (_, first, _):
        assert first.view.artwork == Artwork()
        copy.faces.mkdir(parents=True)
        for level, key in enumerate(["soviet-armor-u-12", "soviet-armor-4-2-12"]):
            (copy.faces / f"{key}.png").write_bytes(encode_picture(np.full((300, 290, 3), level * 200, np.uint8)))
        save(dotted(start.board.grid), copy.calibration)
        await first.act(action("move", unit="a", to="0203"))
        view = await first.until(lambda view: view.artwork.tiles and view.artwork.faces)
        assert list(view.artwork.faces) == ["soviet-armor-u-12"]
        face = decode_picture(await first.host.file(view.artwork.faces["soviet-armor-u-12"]))
        assert (face.shape, face.max()) == ((128, 128, 3), 0)
        tiles = [(tile, await first.host.file(tile.picture)) for tile in view.artwork.tiles]
        colours = colours_under(loads(await first.host.file(view.board), BoardDrawing).centres, tiles)
        assert sum(green < 60 for _, green, _ in colours.values()) == 144
        assert (await first.host.past("game", 0)).artwork == view.artwork

        copy.calibration.write_bytes(b"torn")
        await first.act(action("correct-unit", unit="a", factors="4-2-12"))
        view = await first.until(lambda view: not view.artwork.tiles)
        assert list(view.artwork.faces) == ["soviet-armor-4-2-12"]
        assert "calibrate the map again" in caplog.text
