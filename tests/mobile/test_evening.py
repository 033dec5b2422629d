"""Around the play itself, against a real host: coaching, the set-up list, catching up, the replay, and secrets."""

import pytest

from tests.mobile.device import PHONE
from tests.mobile.scenes import hosted, skirmish, straight_to
from tests.support.games import position_text

LATER = position_text(
    """
    scout kestrian mechanized U-12 1204
    tank kestrian armor 6-3-12 1204
    guard marenne infantry 2-3-8 eliminated
    """,
    game="ossel",
    head='turn = 3\nphasing = "marenne"\nphase = "movement"',
    board="",
)
PLOTTING = position_text(
    "tank soviet armor 5-3-12 0303\nfoot west-german mechanized 2-3-12 0707",
    game="bundeswehr",
    head='scenario = "soviet-invasion"\nturn = 7\nphase = "interphase"\nphasing = "soviet"\n'
    "[switches]\nnuclear-weapons = true\n[figures]\nsoviet-20kt = 2\nsoviet-50kt = 1",
)


@pytest.mark.slow
def test_a_first_game_is_coached_caught_up_listed_and_stepped_through(open_app, tmp_path):
    with hosted(tmp_path, skirmish("movement")) as host:
        app = open_app("Ann", **straight_to(host, "kestrian", "marenne"))
        app.until_seated()
        put_the_advice_away(app)
        app.pinch(4)
        app.drag(2000, -2000)
        catch_up_from_a_file(app, tmp_path)
        app.locate("1204")
        assert all(0 < at < room for at, room in zip(app.map["located"], (800, 700), strict=True))

        app.press("Menu")
        app.press("List where the counters go")
        top, bottom = (app.view.counters[unit].name for unit in ("tank", "scout"))  # in the order of their coming
        assert app.texts[-6:-1] == [top, "on top", "1204", bottom, "at the bottom"]
        app.press("Off the map")
        assert {"Eliminated", app.view.counters["guard"].name} <= set(app.texts)
        app.key("escape")

        app.press("Menu")
        app.press("Step through the game")
        app.until_seated()
        assert app.pieces["tank"] == "1204"
        app.key(",")
        assert app.pieces["tank"] == "1005"
        assert app.shows("Turn 1 of 6 · Step 0 of 1")
        app.key("escape")
        assert app.pieces["tank"] == "1204"


@pytest.mark.slow
def test_a_once_only_state_is_caught_up(open_app, tmp_path):
    head = 'turn = 5\nphasing = "kestrian"\nphase = "combat"'
    units = "tank kestrian armor 6-3-12 1005\nguard marenne infantry 2-3-8 0905"
    with hosted(tmp_path, position_text(units, game="ossel", head=head, board="")) as host:
        app = open_app("Ann", PHONE, **straight_to(host, "kestrian"))
        app.until_seated()
        assert "Active" in app.controls
        for button in ("Menu", "Correct a ledger", "Kestrian first turn on the Active table", "1", "Correct"):
            app.press(button)
        assert "Active" not in app.controls  # its one spell has been used up


def put_the_advice_away(app):
    advice = app.view.prompt.coaching
    assert advice in app.texts
    app.press("Got it")
    assert advice not in app.texts
    app.press("Menu")
    app.press("Show the tips again")
    assert advice in app.texts
    app.press("No more tips")
    assert advice not in app.texts


def catch_up_from_a_file(app, folder):
    (folder / "[b]bad & worse.toml").write_text("turn =")
    (folder / "later.toml").write_text(LATER)
    for name, outcome in (("[b]bad & worse.toml", "[b]bad & worse.toml was not read"), ("later.toml", "Turn 3 of 6")):
        app.press("Menu")
        app.press("Catch up: take the position from a file")
        app.press("Folder or file")
        app.retype(folder)
        app.press(name)
        app.until_shown(outcome)


@pytest.mark.slow
def test_a_shared_device_changes_hands_before_each_secret_and_after_the_last(open_app, tmp_path):
    with hosted(tmp_path, PLOTTING) as host:
        app = open_app("Ann", PHONE, **straight_to(host, "soviet", "nato"))
        for side in ("Soviet", "NATO"):
            app.until_shown(f"Hand the device to {side}")
            app.key("escape")
            assert app.controls == [f"I am {side}"]
            app.press(f"I am {side}")
            assert app.shows("Plot nuclear attacks")
            app.until_seated()
            assert "Fit the map" not in app.controls
            app.pinch(3)
            assert "Fit the map" in app.controls
            app.press("Plot nothing")
        assert app.controls == ["Carry on"]
        app.key("spacebar")
        assert "Menu" in app.controls
