"""A real host, and devices that lose it in the middle of a combat."""

import asyncio
from itertools import islice

import pytest

from protocol import redial
from protocol.client import seats_held
from tests.faults.scenes import before_a_roll, entries, seated
from tests.hexsight.host.tables import asynchronous
from tests.support.games import action
from tests.support.hosts import served
from tests.support.relay import Relay


def test_the_clients_waits_leave_time_to_take_the_seat_within_two_seconds():
    waits = list(islice(redial.pauses(), 50))
    assert max(waits) == redial.LONGEST_RETRY <= 0.5
    assert 2 * redial.PULSE + waits[0] <= 1.25
    assert redial.ATTEMPT_SECONDS / redial.LONGEST_RETRY <= 6  # handshakes under way at once


async def dropped(relay, device):
    relay.drop()


async def asleep(relay, device):
    relay.go_dead()
    device.renew()  # as the app does on waking


async def partitioned(relay, device):
    """For long enough that the device's first new links hang too."""
    relay.cut()
    await asyncio.sleep(3 * redial.PULSE)
    relay.mend()


@pytest.mark.slow
@pytest.mark.parametrize("fault", [dropped, asleep, partitioned])
@asynchronous
async def test_a_device_that_never_heard_its_roll_returns_to_it_and_rolls_no_other(home, fault):
    with served(file := before_a_roll(home), home=home) as host, Relay(host.address) as relay:
        async with seated(relay.address, "kestrian") as device, seated(host.address, "marenne") as other:
            before = device.view.revision
            relay.lose_answers()
            rolling = asyncio.create_task(device.act(action("roll")))
            rolled = await other.until(lambda view: view.revision > before)
            assert (rolling.done(), device.view.revision) == (False, before)
            await fault(relay, device)
            assert not (await rolling).refusal
            assert (device.online, seats_held(device.view)) == (True, ("kestrian",))
            assert (device.view.revision, device.view.prompt.title) == (rolled.revision, rolled.prompt.title)
            assert (device.view.log, other.view.revision) == (rolled.log, rolled.revision)
    assert sum(len(entry.rolls) for entry in entries(file)) == 1
