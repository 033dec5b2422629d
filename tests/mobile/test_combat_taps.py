"""What a combat costs in taps, from the map to its result, against a real host."""

import pytest

from tests.mobile.device import PHONE
from tests.mobile.scenes import hosted, straight_to
from tests.support.games import position_text

OSSEL = """
    tank kestrian armor 6-3-12 1005
    guard marenne infantry 2-3-8 0905
    foot kestrian infantry 3-3-8 0102
    gun kestrian artillery 4-1-6/1-9 0301
    recruits marenne infantry U-8 0101
    battery marenne artillery 2-2-6/1-8 0105
"""
YUGOSLAVIA = """
    tank soviet armor 4-2-12 1211
    guard yugoslav infantry 2-2-6 1212
    foot soviet mechanized 3-3-12 0102
    gun soviet artillery 4-1-7/1-9 0301
    recruits yugoslav infantry U-6 0101
    battery yugoslav artillery 2-1-7/1-6 0105
"""


def combat_phase(units, game, side, **board):
    return position_text(units, game=game, head=f'turn = 1\nphasing = "{side}"\nphase = "combat"', **board)


def taps_to_the_result(app, *taps):
    """A tap is on the map if it names a unit."""
    app.taps, before = 0, app.view.dice.newest.number if app.view.dice.newest else 0
    for tap in taps:
        (app.tap_hex if tap in app.pieces else app.press)(app.pieces.get(tap, tap))
    assert app.view.dice.newest.number == before + 1
    assert app.shows(app.view.working.result)
    return app.taps


def undo_to(app, phase_start):
    while app.view.prompt.title != phase_start.prompt.title or app.view.counters != phase_start.counters:
        assert "Undo" in app.controls
        app.key("z")


def test_the_bundled_game_whose_table_is_chosen_for_the_phase(open_app, tmp_path):
    with hosted(tmp_path, combat_phase(OSSEL, "ossel", "kestrian", board="")) as host:
        app = open_app("Ann", PHONE, **straight_to(host, "kestrian", "marenne"))
        app.until_seated()
        app.press("Mobile")
        start = app.view
        # The defender has Ground Support, so he is always asked about defensive fire.
        assert taps_to_the_result(app, "guard", "Attack", "Hold fire", "Roll") == 3 + 1
        reason = next(reason for reason in app.view.working.reasons if reason.case == "7.42")
        app.press(reason.case)
        app.until_shown("7.42 Combat")
        app.press("Close")

        undo_to(app, start)
        assert taps_to_the_result(app, "recruits", "gun", "Attack", "The gun fires", "3-4-8", "Roll") == 3 + 3
        assert (app.view.working.attack, app.view.working.defense) == (3 + 4, 4 + 2)


@pytest.mark.slow
@pytest.mark.parametrize("size", [PHONE, PHONE[::-1]])
def test_on_a_phone_a_back_and_the_roll_need_no_scrolling(open_app, tmp_path, size):
    units = "tank soviet armor 4-2-12 1211\nrecruits yugoslav infantry U-6 1212"
    with hosted(tmp_path, combat_phase(units, "yugoslavia", "soviet")) as host:
        app = open_app("Ann", size, **straight_to(host, "soviet", "nato"))
        app.until_seated()
        app.key("1")
        app.tap_hex("1212")
        app.press("Mobile")
        for field in app.form.fields:
            assert {field.label, "0", "10"} <= set(app.in_sight)
            app.press("2", field.label)
        app.press("Turn over")

        working = app.view.prompt.working
        column = [row[working.column] for row in working.rows]
        assert f"Attack 4 · Defense 2 · Column {working.heading}" in app.in_sight
        assert {working.odds[0].title, *column} <= set(app.in_sight)
        app.press("See the table")
        assert all(app.shows(reason.text) for reason in working.reasons)
        app.press("Close")
        app.press("My die shows 5")
        assert app.view.working.result.startswith(column[4])


@pytest.mark.slow
def test_a_published_game_whose_dice_roll_on_every_device(open_app, tmp_path):
    with hosted(tmp_path, combat_phase(YUGOSLAVIA, "yugoslavia", "soviet")) as host:
        app = open_app("Ann", **straight_to(host, "soviet", "nato"))
        app.until_seated()
        app.key("1")  # a real die, for air support
        start = app.view
        watcher = open_app("Bob", PHONE, **straight_to(host))
        watcher.until_shown("Just watch")
        watcher.press("Just watch")
        watcher.until_seated()
        assert watcher.view.dice.newest.real
        assert not watcher.shows("rolled")  # that was before it came

        assert taps_to_the_result(app, "guard", "Mobile", "Roll") == 3
        watcher.until_shown(f"Soviet rolled {app.view.working.die}")
        undo_to(app, start)
        assert taps_to_the_result(app, "recruits", "gun", "Mobile", "The gun fires", "2-2-6", "6") == 3 + 3
        assert (app.view.working.attack, app.view.working.defense, app.view.working.die) == (3 + 4, 2 + 1, 6)
