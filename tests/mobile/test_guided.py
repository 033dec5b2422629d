"""A guided room, by touch."""

import pytest

from hexsight.teaching import rooms
from hexsight.teaching.charts import ChartsPage
from protocol.messages import LOBBY
from tests.mobile.device import PHONE, TABLET
from tests.mobile.easel import Easel, hosted_here, jpeg
from tests.mobile.scenes import to_the_steps


@pytest.fixture
def enter(open_app, tmp_path, monkeypatch):
    """Opens the app at the steps of a copy, and gives it with the easel."""
    pages = []
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setenv("HOME", str(tmp_path))

    class Watched(Easel):
        def opened(self):
            pages.append(self)

    monkeypatch.setattr(rooms, "PAGES", (Watched, ChartsPage))
    with hosted_here(tmp_path / "host") as host:

        def enter(size):
            app = open_app("Ann", size, address=host.addresses[0], code=host.code, game=LOBBY)
            to_the_steps(app, "Yugoslavia")
            app.press("Easel")
            return app, pages[0]

        yield enter


def photographed(app, folder):
    (folder / "map.jpg").write_bytes(jpeg("#c8c0a0"))
    app.drop(folder / "map.jpg")
    app.until(lambda app: app.map and app.map["tiles"])


def near(points, tolerance=0.2):
    return [pytest.approx(point, abs=tolerance) for point in points]


def test_one_finger_paints_on_a_photo_and_two_move_it(enter, tmp_path):
    app, easel = enter(PHONE)
    assert "Photo again" in app.controls and not app.map
    photographed(app, tmp_path)
    assert not {"Photo", "Find a hex", "Log"} & set(app.controls)

    app.press("River")
    title = app.map["tracing"]["title"]
    app.stroke([(5, 5), (15, 8), (25, 20)])
    assert app.inked and app.shows("1 drawn")
    assert easel.strokes == [("river", near([(5, 5), (15, 8), (25, 20)]))]
    assert app.map["tracing"]["lines"] and app.map["tracing"]["title"] == title

    app.pinch(2)
    zoomed = app.viewport
    app.shove(40, 0)
    assert app.viewport["x"] < zoomed["x"] and len(easel.strokes) == 1

    app.key("t")
    app.stroke([(20, 15)])
    app.stroke([(10 + step / 5, 15) for step in range(101)])
    assert easel.strokes[1] == ("river", near([(20, 15)]))
    thinned = easel.strokes[2][1]
    assert len(thinned) == 20 and [thinned[0], thinned[-1]] == near([(10, 15), (30, 15)], 0.5)

    app.press("Name a point")
    app.pinch(2)
    before = app.viewport
    app.drag(0, 40)
    assert app.viewport != before and not app.form.fields[0].value
    app.stroke([(22, 14)])
    app.retype("Ford")
    assert easel.heard == [("Ford", *near([(22, 14)]))]
    assert (app.viewport["x"], app.viewport["y"]) == pytest.approx((20, 10))  # the focus, on the turned map
    assert app.strokes == 4 and app.touches > app.taps + app.strokes


@pytest.mark.slow
def test_an_app_that_was_killed_comes_back_to_its_step(enter, open_app):
    app, _ = enter(PHONE)
    app.kill()
    open_app("Ann", PHONE).until_shown("Photograph the map from above.")


@pytest.mark.slow
def test_a_mouse_and_a_keyboard_draw_too(enter, tmp_path):
    app, easel = enter(TABLET)
    photographed(app, tmp_path)
    app.stroke([(5, 5), (9, 9)], "left")
    app.key("=")
    app.key("=")
    before = app.viewport
    app.stroke([(20, 15), (22, 15)], "right")
    assert app.viewport["x"] == pytest.approx(before["x"] - 2, abs=0.1) and len(easel.strokes) == 1

    for key in ("c", "spacebar", "right", "right", "down", "enter", "enter"):
        app.key(key)
    (_, (start, _, corner, end)), (_, dot) = easel.strokes[1:]
    assert start[0] < corner[0] == end[0] and start[1] == corner[1] < end[1] and dot == [end]


@pytest.mark.slow
def test_pictures_text_and_files_go_up_and_a_download_comes_down(enter, tmp_path):
    app, easel = enter(PHONE)
    photographed(app, tmp_path)
    app.press("Face")
    app.press("Sand")
    app.press("Text")
    app.copy("1\tAe\n2\tDr")
    app.press("Paste")
    app.press("Enter")
    (tmp_path / "club.zip").write_bytes(b"zip")
    app.press("File")
    app.press("entry")
    app.retype(str(tmp_path / "club.zip"))
    app.until(lambda _: len(easel.heard) == 3)
    assert easel.heard == ["sand", "1\tAe\n2\tDr", ("club.zip", b"zip")]

    app.press("Export")
    app.until_shown("Saved as easel.txt")
    assert (tmp_path / "Downloads" / "easel.txt").read_bytes() == b"strokes"

    app.press("Wait")
    assert app.shows("Drying · 40%")
    app.drop(tmp_path / "club.zip")
    assert app.shows("this step takes no file")
    app.press("Stop")
    app.press("All steps")
    app.press("Back to the lobby")
    app.until(lambda app: "Teach Hexsight your copy" in app.controls)


@pytest.mark.slow
def test_the_keypad_fills_a_charts_gaps_in_order_and_follows_an_undo(enter):
    app, _ = enter(PHONE)
    app.press("Next: Charts")

    def cells():
        return [cell for row in app.view.prompt.forms[0].fields[0].chart.cells for cell in row if cell.id]

    def texts(ids):
        return [cell.text for cell in cells() if cell.id in ids]

    field = app.form.fields[0]
    gaps, (first, second, *_) = [cell.id for cell in cells() if not cell.text][:3], field.options
    app.press(first.label)
    app.press(first.label)
    app.press("Undo")
    app.press(second.label)
    assert texts(gaps) == [first.label, second.label, ""]
    app.write(first.label.lower())
    assert texts(gaps) == [first.label, second.label, first.label]

    chart = field.chart
    app.press(f"{chart.rows[-1]}, {chart.columns[-1]}")
    app.press(second.label)
    assert cells()[-1].text == second.label
