"""From an empty host to a game: the settings on the way, the print kit, options and rulings, and resuming."""

import os

import pytest

from mobile import theme
from mobile.memory import Memory
from protocol.messages import LOBBY
from tests.mobile.device import PHONE
from tests.support.hosts import served


@pytest.mark.slow
def test_a_game_is_started_from_the_list_and_the_settings_apply_without_leaving_it(open_app, tmp_path):
    with served(home=tmp_path / "host", name="den") as host:
        app = open_app("Ann", PHONE)
        app.press("entry")
        app.retype(f" {host.address.replace(':', ' : ')} ")
        app.until_shown("den answered")
        assert app.shows("On den, which has no game open")
        app.press("Start or resume a game")  # typed hosts are listed first
        app.until_shown("Join code")
        app.write(host.code)
        app.until(lambda app: "Learn with a short game" in app.controls)
        app.press("Learn with a short game")
        app.until_shown("Choose your side")
        app.press("Every side")
        app.until_seated()

        app.press("Menu")
        app.press("Show the join code")
        app.until_shown(host.code)
        app.key("escape")  # as Android's back key arrives
        app.until_seated()

        app.press("Menu")
        app.press("Settings")
        app.press("Light")
        assert app.backdrop != theme.BACKDROP
        app.press("150%")
        app.press("entry")
        app.retype("Ann’s  tablet")
        app.press("Done")
        app.until_seated()
        assert [seat.holder for seat in app.view.seats if seat.mine] == ["Ann’s tablet"] * 2

        app.press("Menu")
        app.press("Leave this game")
        app.until_shown("On den · First game")
    kept = Memory(tmp_path / "Ann", "Ann").kept
    assert (kept.theme, kept.text_size, kept.addresses, kept.place) == ("light", 1.5, (host.address,), None)


@pytest.mark.slow
def test_the_bare_command_opens_its_own_window_and_a_phone_discovers_it(open_app, tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", os.environ.get("SDL_VIDEODRIVER", "offscreen"))
    app = open_app("Ann", PHONE)
    with served(home=tmp_path / "host", name="attic", bare=True) as host:
        app.until(lambda _: Memory(tmp_path / "host", "", "").kept.tokens)  # its window has joined, unasked
        app.until_shown("On attic")
        app.press("On attic, which has no game open")
        app.until_shown("Join code")
        app.write(host.code)
        app.until_seated()
        app.press("Learn with a short game")
        take_every_side(app)
        assert app.shows("Coach")


@pytest.mark.slow
def test_a_kit_is_saved_and_a_game_of_ones_choosing_is_started_put_away_and_resumed(open_app, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DOWNLOAD_DIR", str(tmp_path))
    with served(home=tmp_path / "host") as host:
        app = open_app("Ann", PHONE[::-1], address=host.address, code=host.code, game=LOBBY)
        app.until_shown("Print a game or camera aids")
        for button in ("Print a game or camera aids", "Letter", "Save the PDF"):
            app.press(button)
        app.until_shown("Saved as")
        (kit,) = tmp_path.glob("*.pdf")
        assert kit.read_bytes().startswith(b"%PDF")
        for button in ("Bundeswehr", "Quick combat"):
            app.press(button)
        assert app.form.fields[0].value == ("bundeswehr",)
        assert not app.shows("Saved as")
        app.press("Cancel")

        start_with_an_option_and_a_ruling(app)
        app.press("Skip, and decide by hand")
        app.press("Turns")
        assert app.shows("Reinforcements")
        left = app.view
        to_the_lobby(app)
        for button in ("Put a game away", "Tuesday: Ann & Bob", "Put it away"):
            app.press(button)
        assert "Put a game away" not in app.controls

        app.press("Resume a saved game")
        assert app.shows("Tuesday: Ann & Bob: Bundeswehr, NATO Counterattack, setting up")
        app.press("Resume")
        app.until(lambda app: app.view and app.view.seat)  # its seats have been kept
        assert (app.view.revision, app.view.log, app.view.counters) == (left.revision, left.log, left.counters)


def start_with_an_option_and_a_ruling(app):
    for button in (
        "Bundeswehr",
        "NATO Counterattack, 10 turns",
        "Each side secretly plots nuclear attacks a turn ahead.",
    ):
        app.press(button)
    assert "15.0" not in app.controls  # there is no rulebook yet for a link to open
    for button in ("Change some", "NATO exits east (18.28)", "entry"):
        app.press(button)
    app.retype("Tuesday: Ann & Bob")
    app.press("Start")
    take_every_side(app)
    for switch, setting in (("Nuclear weapons (15.0)", "on"), ("NATO exits east (18.28)", "off")):
        for button in ("Menu", "Change a ruling or option", switch):
            app.press(button)
        assert app.form.fields[-1].value == (setting,)
        app.press("Cancel")


def to_the_lobby(app):
    app.press("Menu")
    app.press("Start or resume another game")
    app.until_shown("Put a game away")


def take_every_side(app):
    app.until_shown("Choose your side")
    app.press("Every side")
    app.until_seated()
