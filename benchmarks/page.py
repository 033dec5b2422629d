"""How soon the browser client is at the table: after a scan of the QR code, and after its link has come back.

python -m benchmarks.page

A real host and Chromium at phone size, on loopback. While the link is cut, nothing passes and neither end is told.
"""

# mypy: allow-untyped-calls

import statistics
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from random import Random

from tests.mobile.scenes import hosted, skirmish
from tests.page.chromium import chromium
from tests.page.guest import Guest
from tests.support.hosts import Served
from tests.support.relay import Relay

RUNS = 20
LONGEST_CUT = 12


def seconds_to_the_map(phone: Guest, host: Served) -> float:
    start = time.perf_counter()
    phone.sit(host, "Just watch")
    phone.page.locator("hex-board[aria-busy=false]").wait_for()
    return time.perf_counter() - start


def seconds_to_return(phone: Guest, host: Served, cut_for: float) -> float:
    """From the link's return until the phone shows the answer to a tap that was made as the link went."""
    with Relay(host.address) as relay:
        phone.sit(replace(host, address=relay.address), "Every side")
        before = phone.view.revision
        relay.cut()
        phone.button("End movement").tap()
        phone.page.wait_for_timeout(1000 * cut_for)
        relay.mend()
        start = time.perf_counter()
        phone.until(lambda _: phone.view.revision > before)
        seconds = time.perf_counter() - start
        assert phone.view.revision == before + 1
        phone.press("Undo")
        phone.use("Change seats or name")
        phone.choose("Just watch")
        phone.until_seated()
        return seconds


def main() -> None:
    random = Random(0)
    with (
        tempfile.TemporaryDirectory() as folder,
        hosted(Path(folder), skirmish("movement")) as host,
        chromium() as browser,
    ):
        measures: dict[str, Callable[[Guest], float]] = {
            "From the scan to the map": lambda phone: seconds_to_the_map(phone, host),
            "Back after a cut": lambda phone: seconds_to_return(phone, host, LONGEST_CUT * random.random() ** 2),
        }
        for name, measure in measures.items():
            times = []
            for _ in range(RUNS):
                with Guest(browser) as phone:
                    times.append(measure(phone))
            print(f"{name}, {RUNS} runs: median {statistics.median(times):.2f} s, longest {max(times):.2f} s")


if __name__ == "__main__":
    main()
