"""How soon a device is back in its seat once its link is, in the middle of a combat at a real host on loopback.

uv run python -m benchmarks.returning
"""

import asyncio
import statistics
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from protocol.client import Connection, seats_held
from protocol.prompts import Action
from tests.faults.scenes import before_a_roll, seated
from tests.support.hosts import served
from tests.support.relay import Relay

RUNS, BAR = 20, 2.0
LONGEST_PARTITION = 4.0
FAULTS = ("dropped", "asleep", "dead without closing", "partitioned")


async def seconds_to_return(fault: str, relay: Any, device: Connection, random: Random) -> float:
    """From the moment that a new link could be made, until the host has answered a request from the seat."""
    await asyncio.sleep(random.random())  # at any moment between two pings
    if fault == "dropped":
        relay.drop()
    elif fault == "partitioned":
        relay.cut()
        await asyncio.sleep(random.uniform(0, LONGEST_PARTITION))
        relay.mend()
    else:
        relay.go_dead()
    start, before = time.perf_counter(), device.view
    if fault == "asleep":
        device.renew()  # as the app does on waking
    reply = await device.preview(Action("roll"))
    assert reply.form and seats_held(device.view) == ("kestrian",) and device.view == before
    return time.perf_counter() - start


async def measure(home: Path) -> bool:
    random, longest = Random(0), 0.0
    file = before_a_roll(home)  # type: ignore[no-untyped-call]
    with served(file, home=home) as host, Relay(host.address) as relay:  # type: ignore[no-untyped-call]
        async with seated(relay.address, "kestrian") as device:
            for fault in FAULTS:
                times = [await seconds_to_return(fault, relay, device, random) for _ in range(RUNS)]
                print(f"{fault}: median {statistics.median(times):.2f} s, longest {max(times):.2f} s of {RUNS}")
                longest = max(longest, *times)
    return longest <= BAR


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        sys.exit(0 if asyncio.run(measure(Path(folder))) else f"Over the bar of {BAR:g} s.")
