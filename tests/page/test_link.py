"""A phone whose link fails in the middle of a combat. `benchmarks/page.py` times its return."""

import pytest

from tests.mobile.scenes import hosted, skirmish
from tests.page.scenes import at_the_roll
from tests.support.relay import Relay


@pytest.mark.slow
def test_a_roll_whose_answer_is_lost_is_rolled_once_and_a_restart_keeps_the_seat(open_page, tmp_path):
    with hosted(tmp_path, skirmish("combat")) as host, Relay(host.address) as relay:
        phone = at_the_roll(open_page(), host, relay)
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

        host.process.kill()
        phone.until_shown("Offline")
        with hosted(tmp_path, skirmish("combat"), port=host.address.rpartition(":")[2]):
            phone.until(lambda phone: not phone.shows("Offline"))
            assert (phone.view.seats, phone.view.prompt) == (rolled.seats, rolled.prompt)


@pytest.mark.slow
def test_a_revoked_phone_is_asked_for_the_code(open_page, tmp_path):
    with hosted(tmp_path, skirmish("combat")) as host:
        phone = open_page().sit(host, "Kestrian")
        laptop = open_page().scan(host.address, f"code={host.code}&game=%2Blobby")
        laptop.press("Revoke a device")
        laptop.touch(laptop.page.get_by_role("group", name="Device").get_by_role("button"))
        laptop.press("Revoke it")
        phone.until_shown("Join the table")
        assert not phone.view
