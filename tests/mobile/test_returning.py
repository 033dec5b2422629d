"""The app finds its own way back to its seat."""

import pytest

from tests.mobile.device import PHONE
from tests.mobile.scenes import hosted, skirmish, straight_to
from tests.support.relay import Relay


@pytest.mark.slow
def test_after_a_sleep_a_host_that_has_moved_and_being_killed(open_app, tmp_path):
    # Hosts of other tests may be heard, but none has this one's id.
    with hosted(tmp_path, skirmish("movement")) as host, Relay(host.address) as wifi:
        app = open_app("Ann", PHONE, **straight_to(host, "kestrian") | {"address": wifi.address})
        app.until_seated()
        assert app.awake
        wifi.go_dead()
        app.sleep_and_wake()
        app.until(lambda app: not app.shows("Offline"))
        app.tap_hex("1304")
    app.until_shown("Offline")

    with hosted(tmp_path, skirmish("movement")):  # on another port
        app.until(lambda app: not app.shows("Offline"))
        app.tap_hex("1203")
        assert app.pieces["scout"] == "1203"
        app.kill()

    app = open_app("Ann", PHONE)
    app.until_shown("as soon as test host is found")
    assert not app.awake
    with hosted(tmp_path, skirmish("movement")):
        app.until_seated()
        assert (app.view.seat, app.pieces["scout"]) == ("kestrian", "1203")
