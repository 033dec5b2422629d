"""From an empty host to a game, with the settings changed on the way."""

from mobile import theme
from mobile.memory import Memory
from tests.mobile.device import PHONE
from tests.support.hosts import served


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
        app.until_shown("first-game")
    kept = Memory(tmp_path / "Ann", "Ann").kept
    assert (kept.theme, kept.text_size, kept.addresses, kept.place) == ("light", 1.5, (host.address,), None)
