"""The map pane, touched and typed at, against a real host. One app and one game serve every test."""

import pytest

from tests.mobile.device import TABLET, Device
from tests.mobile.scenes import hosted, straight_to
from tests.support.games import position_text

UNITS = """
    tank kestrian armor 6-3-12 1305
    scout kestrian mechanized 3-2-12 1304
    gun kestrian artillery 3-1-2/1-9 1408
    guard marenne infantry 2-3-8 0905
    top marenne infantry 3-4-8 0403
    under marenne infantry 1-2-8 0403
"""
ZONES, REACH = "Kestrian zones of control", "Reach of the tapped unit"


@pytest.fixture(scope="module")
def seated(window, tmp_path_factory):
    folder = tmp_path_factory.mktemp("map")
    start = position_text(UNITS, game="ossel", head='turn = 1\nphasing = "kestrian"\nphase = "movement"', board="")
    with hosted(folder, start) as host, Device("Ann", TABLET, folder / "Ann", **straight_to(host, "kestrian")) as app:
        app.until(lambda app: app.map)
        yield app


@pytest.fixture
def app(seated):
    for key in ("escape", "escape", "escape", "0"):
        seated.key(key)
    return seated


def where(app, label):
    app.locate(label)
    return app.map["located"]


def test_panning_makes_nothing_anew_and_a_move_repaints_one_counter(app):
    app.key("t")  # on its side, the map is small enough to have rulers
    app.pinch(1.12)
    before, viewport = app.map, app.viewport
    app.drag(0, 40)
    assert app.viewport["y"] > viewport["y"]
    assert app.viewport["scale"] < 54
    assert app.map["canvas"] == before["canvas"]
    for _ in range(3):
        app.key("t")

    before = app.map
    app.tap_hex("1304")
    app.tap_hex("1303")
    assert [unit for unit, now in app.map["counters"].items() if now != before["counters"][unit]] == ["scout"]
    assert app.instructions[0] in before["canvas"]  # the sheet
    app.press("Undo")
    assert app.pieces["scout"] == "1304"


def test_the_map_turns_to_each_side_of_the_table_and_taps_still_land(app):
    for quadrant in ((True, False), (True, True), (False, True), (False, False)):
        app.press("Turn the map")
        (x, y), (middle_x, middle_y) = where(app, "0101"), where(app, "0805")
        assert (x > middle_x, y > middle_y) == quadrant
        app.tap_hex("1304")
        app.tap_hex("1303")
        assert app.pieces["scout"] == app.view.counters["scout"].hex == "1303"
        app.press("Undo")
        app.key("0")


def test_a_move_by_keyboard_alone(app):
    app.key("f")
    app.retype("9999")
    assert app.shows("This map has no hex “9999”.")
    app.retype("905")
    assert (app.map["cursor"], app.map["popup"]) == ("0905", "")
    assert app.shows("Marenne infantry 2-3-8")
    app.key("f")
    app.retype("1304")
    assert not app.form.fields[0].value
    for key in ("enter", "right", "up", "enter"):
        app.key(key)
    assert app.pieces["scout"] == "1403"
    app.press("Undo")
    app.key("f")
    app.key("escape")
    assert not app.map["popup"]


def test_a_stack_fans_out_at_a_long_press_a_right_click_or_a_key(app):
    app.tap_hex("1304")
    for button in (None, "right"):
        app.hold_hex("0403", button)
        assert app.map["popup"] == "Fan"
        app.tap_hex("1303")  # this only closes it
        assert (app.map["popup"], app.pieces["scout"], app.form.fields[0].value) == ("", "1304", ("scout",))
    app.key("spacebar")
    app.press("Marenne infantry 3-4-8 in the stack")
    assert (app.map["popup"], app.form.fields[0].value) == ("", ("top",))


def test_overlays_are_for_a_side_or_the_tapped_unit_and_follow_the_game(app):
    app.press("Map options")
    app.press(ZONES)
    app.press(REACH)
    app.press("Map options")
    assert app.shows(ZONES)
    assert app.shows("Tap a unit to see its reach.")
    assert {"1303", "1407"} <= set(app.map["overlays"][ZONES])

    app.hold_hex("0905")
    assert "0805" in app.map["overlays"][REACH]
    app.tap_hex("1304")
    assert "1407" not in app.map["overlays"][ZONES]
    assert app.shows("Tapped: Kestrian mechanized 3-2-12")
    app.tap_hex("1302")
    assert {"1301", "1407"} <= set(app.map["overlays"][ZONES])
    app.press("Undo")
    assert "1301" not in app.map["overlays"][ZONES]

    for key in ("m", "down", "enter", "down", "enter", "escape"):
        app.key(key)
    assert not app.map["overlays"]
    assert not app.shows(ZONES)


def test_in_a_replay_a_tap_names_or_fans_out_and_no_overlay_is_offered(app):
    app.press("Menu")
    app.press("Step through the game")
    app.until(lambda app: app.map)
    app.tap_hex("0905")
    assert app.shows("Marenne infantry 2-3-8")
    app.tap_hex("0403")
    assert app.map["popup"] == "Fan"
    app.press("Map options")
    assert ZONES not in app.controls
    app.press("Close")
    assert not app.form.fields[0].value
