"""The table, touched, against a real host."""

import pytest

from tests.mobile.device import PHONE
from tests.mobile.scenes import hosted, skirmish, straight_to


def test_a_rule_is_overridden_and_undone_and_a_unit_corrected(open_app, tmp_path):
    with hosted(tmp_path, skirmish("movement")) as host:
        app = open_app("Ann", **straight_to(host, "kestrian", "marenne"))
        app.until_seated()
        app.tap_hex("1304")
        app.tap_hex("0101")
        assert app.shows("That breaks a rule")
        assert app.pieces["scout"] == "1304"
        app.press("Do it anyway")
        assert app.pieces["scout"] == "0101"
        app.press("Undo")
        assert app.pieces["scout"] == "1304"
        app.press("Log")
        assert app.shows("overrode")
        assert app.shows("undone")

        app.press("Menu")
        app.press("Correct a unit")
        app.tap_hex("0905")
        app.tap_hex("0805")
        app.press("entry", "Factors")
        app.retype("[b]9[/b]")
        assert app.shows("[b]9[/b]")  # in the host's complaint, as it was typed
        app.press("entry", "Factors")
        app.retype("3-4-8")
        app.press("Correct")
        assert app.pieces["guard"] == "0805"
        assert "3-4-8" in app.view.counters["guard"].name


def test_a_combat_takes_a_tap_for_each_decision_and_shows_its_working(open_app, tmp_path):
    with hosted(tmp_path, skirmish("combat")) as host:
        app = open_app("Ann", PHONE, **straight_to(host, "kestrian", "marenne"))
        app.until_seated()
        app.press("Supply")
        (raider,) = (entry for entry in app.view.supply[0].entries if "0107" in entry.text)
        app.press(raider.text)
        assert app.marks == list(raider.marks)
        app.press("Play")

        app.taps = 0
        app.press("Mobile")
        app.tap_hex("0905")
        assert app.shows("Attack 6 · Defense 3 · Column")
        app.press("Attack")
        assert app.shows("Marenne to act")
        app.press("Hold fire")
        working = app.view.prompt.working
        assert all(app.shows(reason.text) and app.shows(reason.case) for reason in working.reasons)
        app.press("Roll")
        assert app.taps == 5
        assert app.view.working.column == working.column
        assert app.shows(app.view.working.result)


@pytest.mark.slow
def test_a_photo_that_cannot_be_read_says_why(open_app, tmp_path):
    with hosted(tmp_path, skirmish("movement")) as host:
        app = open_app("Ann", **straight_to(host, "kestrian"))
        app.until_seated()
        app.drop(tmp_path / "absent.jpg")
        app.until_shown("Cannot open absent.jpg")
        (tmp_path / "notes.jpg").write_text("not a picture")
        app.drop(tmp_path / "notes.jpg")
        app.until_shown("notes.jpg was not read")
        assert not app.view.notices


@pytest.mark.slow
def test_a_large_map_is_a_few_meshes_that_moving_about_leaves_alone(open_app, tmp_path):
    with hosted(tmp_path, "yugoslavia/thrust-for-zagreb") as host:
        app = open_app("Ann", PHONE, **straight_to(host))
        app.until_shown("Just watch")
        app.press("Just watch")
        app.until_seated()
        whole, painted = app.viewport, app.instructions
        assert len(painted) < 30

        app.pinch(4)
        assert app.viewport["scale"] == pytest.approx(4 * whole["scale"], rel=0.02)
        before = app.viewport
        app.drag(60, 0)
        assert app.viewport["x"] == pytest.approx(before["x"] - 60 / before["scale"], abs=0.05)
        app.wheel("2013", "scrolldown")
        assert app.viewport["scale"] > before["scale"]
        assert app.instructions == painted
        assert not app.shows("Hex ")  # none of that was a tap

        app.tap_hex("2013")
        assert app.shows("Hex 2013")
        app.press("Fit the map")
        assert app.viewport == pytest.approx(whole)
        app.write("+")
        assert app.viewport["scale"] > whole["scale"]

        app.press("Menu")
        app.press("Change seats")
        app.until_shown("Every side")
        app.press("Every side")
        app.until_seated()
        app.press("Skip, and decide by hand")
        last = [name for name in app.controls if name in app.view.counters][-1]
        app.press(last)  # at the far end of the tray
        app.tap_hex("1010")
        assert app.pieces == {last: "1010"}
