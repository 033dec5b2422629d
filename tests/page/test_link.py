"""A phone whose link fails in the middle of a combat. `benchmarks/page.py` times its return."""

from dataclasses import replace

import pytest

from tests.mobile.scenes import hosted, skirmish
from tests.support.relay import Relay


@pytest.mark.slow
def test_a_roll_whose_answer_is_lost_is_rolled_once(open_page, tmp_path):
    with hosted(tmp_path, skirmish("combat")) as host, Relay(host.address) as relay:
        phone = open_page().sit(replace(host, address=relay.address), "Every side")
        phone.press("Mobile")
        phone.tap_hex("0905")
        phone.press("Attack")
        phone.press("Hold fire")
        before = phone.view
        relay.lose_answers()
        phone.press("Roll")
        phone.until(lambda phone: phone.view.working)
        assert phone.view.revision == before.revision + 1
        assert sum(sum(tally.hosted) for tally in phone.view.dice.tallies) == 1
        assert not phone.shows("That cannot be done")

        rolled = phone.view
        relay.cut()
        phone.until_shown("Offline")
        phone.press("Undo")  # played back minutes later, it would surprise everyone
        relay.mend()
        phone.until(lambda phone: not phone.shows("Offline"))
        assert phone.view == rolled


@pytest.mark.slow
def test_a_seat_outlasts_the_host_until_it_is_revoked(open_page, tmp_path):
    with hosted(tmp_path, skirmish("combat")) as host:
        phone = open_page().sit(host, "Kestrian")
    phone.until_shown("Offline")
    with hosted(tmp_path, skirmish("combat"), port=host.address.rpartition(":")[2]):
        phone.until_shown("You are Kestrian")
        laptop = open_page().scan(host.address, f"code={host.code}&game=%2Blobby")
        laptop.press("Revoke a device")
        laptop.touch(laptop.page.get_by_role("group", name="Device").get_by_role("button"))
        laptop.press("Revoke it")
        phone.until_shown("The host has revoked this device")
        assert not phone.view
