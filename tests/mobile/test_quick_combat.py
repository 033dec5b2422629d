"""Quick combat on a phone, against a real host: the keypad, the dice, the turn record and the score."""

from tests.mobile.device import PHONE
from tests.mobile.scenes import quick_combat
from tests.support.hosts import served

NOTE = "[b]Bridge[/b] & <i>town"


def test_an_evening_with_no_map(open_app, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DOWNLOAD_DIR", str(tmp_path))
    with served(home=tmp_path / "host") as host:
        app = open_app("Ann & [b]Al", PHONE, **quick_combat(host))
        app.until_seated()
        assert not {"Photo", "Supply", "entry"} & set(app.controls)
        fight_by_touch(app)
        fight_by_keyboard(app)
        keep_the_score(app)
        look_back(app, tmp_path)


def fight_by_touch(app):
    app.taps = 0
    for key in ("Attack +4", "Attack +6", "Defense +3", "Woods 2"):
        app.press(key)
    assert {"4 + 6", "10", "Mobile: +2,3"} <= set(app.texts)
    app.press("Roll")
    assert app.taps == 5  # one for each counter, the terrain and the roll
    fought = app.view.working
    assert (fought.attack, fought.defense, fought.heading) == (10, 3, "+2,3")
    assert app.shows(f"Kestrian rolled {fought.die}")
    assert app.shows(fought.result)


def fight_by_keyboard(app):
    app.write("739")
    app.key("backspace")
    app.key("tab")
    app.write("2")
    app.press("My die shows 2")
    assert (app.view.working.attack, app.view.working.defense, app.view.working.die) == (10, 2, 2)
    assert app.shows("Kestrian rolled 2 on a real die")
    app.key("z")
    assert app.view.working.defense == 3
    app.press("Redo")
    assert app.view.working.defense == 2
    assert not app.shows("rolled")  # it is the same roll

    app.key("f6")
    assert app.shows("Rolled by Hexsight: 1 roll,")
    assert app.shows("Real dice: 1 roll, average 2.0")
    assert app.shows("No rolls yet.")


def keep_the_score(app):
    app.press("Score")
    app.press("Adjust the score")
    app.press("Marenne")
    app.press("5")
    app.press("entry", "What for?")
    app.retype(NOTE)
    app.key("enter")
    assert app.shows("The Marenne side would win now")
    assert f"{NOTE} (turn 1)" in app.texts  # still in the same tab

    app.press("Play")
    for _ in range(4):
        app.press(app.view.prompt.forms[1].label)
    app.press("Score")
    assert app.shows("Points at the end of each turn")
    app.press("Turns")
    assert {"Turn 2 of 6", *app.view.record.phases} <= set(app.texts)
    app.press("7.64")
    app.until_shown("7.64 Combat")
    app.key("escape")


def look_back(app, downloads):
    app.key("f10")
    app.press("Step through the game")
    last = app.view.revision
    for button, step in (("− Turn", 0), ("Step on", 1), ("+ Turn", last), ("Step back", last - 1)):
        app.press(button)
        assert app.shows(f"Step {step} of {last}")
    assert app.shows("Marenne Combat Phase")
    app.press("Close")

    app.press("Menu")
    app.press("Save the after-action report")
    app.until_shown("Saved as")
    (report,) = downloads.glob("*.html")
    assert app.shows(report.name)
    page = report.read_text(encoding="utf-8")
    assert "[b]Bridge[/b] &amp; &lt;i&gt;town" in page
    assert "Kestrian: Ann &amp; [b]Al" in page
