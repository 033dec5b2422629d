"""Addresses, codes and seats, and finding the way back after the host has been away."""

import socket

import pytest

from tests.mobile.device import PHONE
from tests.mobile.scenes import hosted, skirmish, straight_to


@pytest.mark.slow
def test_mistakes_on_the_way_in_say_what_to_do_and_a_held_seat_is_handed_over(open_app, tmp_path):
    with hosted(tmp_path, skirmish("movement")) as host, socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        holder = open_app("Ann", **straight_to(host, "kestrian"))
        app = open_app("[b]Bob[/b]", PHONE)
        app.press("entry")
        app.retype(f"127.0.0.1:{silent.getsockname()[1]}")
        app.until_shown("Check that the host is running")
        app.press("entry")
        app.retype(f"http://{host.address.replace('127.0.0.1', 'localhost')}/")
        app.until(lambda app: app.shows("On test host") and not app.shows("Calling"))
        app.press("Crossing the Ossel")  # typed hosts are listed first
        app.until_shown("Join code")
        app.write("000000")
        app.until_shown("not the code")
        app.write(host.code)
        holder.until_seated()
        app.until_shown("Held by Ann")
        app.press("Kestrian")
        assert app.shows("has been asked to hand it over")
        holder.until_shown("asks for")
        holder.press("Keep it")
        app.until_shown("Ann keeps the Kestrian seat")
        app.press("Kestrian")
        holder.until_shown("[b]Bob[/b] asks for the Kestrian seat")
        holder.press("Hand it over")
        assert holder.shows("You are watching")
        app.until_seated()
        assert app.shows("You are Kestrian")


def test_a_game_appears_with_nothing_typed_and_goes_with_its_host(open_app, tmp_path):
    app = open_app("Ann", PHONE)
    with hosted(tmp_path, skirmish("movement"), name="porch"):
        app.until_shown("Bridges at Dawn · Turn 1 of 6\nOn porch · evening")
    app.until(lambda app: not app.shows("On porch"))


@pytest.mark.slow
def test_the_app_returns_to_its_seat_and_its_picks_and_keeps_its_token(open_app, tmp_path):
    with hosted(tmp_path, skirmish("movement")) as host:
        app = open_app("Ann", PHONE, **straight_to(host, "kestrian"))
        app.until_seated()
        app.tap_hex("1304")
    app.until_shown("Offline")
    app.tap_hex("1204")

    with hosted(tmp_path, skirmish("movement"), port=host.address.rpartition(":")[2]):
        app.until(lambda app: not app.shows("Offline"))
        assert app.pieces["scout"] == "1304"
        app.tap_hex("1203")
        assert app.pieces["scout"] == "1203"

        app.press("Menu")
        app.press("Leave this game")
        app.until_shown("On test host")
        app.press("Crossing the Ossel")
        app.until_seated()
        assert app.view.seat == "kestrian"
