"""How long the app takes to list a host's games, from opening its first screen.

python -m benchmarks.discovery

Run it on one machine while `hexsight serve` runs on another.
"""

import asyncio
import statistics
import time

from mobile.directory import Directory

RUNS = 20
PATIENCE = 10


async def seconds_to_list() -> float:
    listed = asyncio.Event()

    def changed() -> None:
        if hosts.lobbies:
            listed.set()

    hosts, start = Directory(None, (), changed), time.perf_counter()
    watching = asyncio.create_task(hosts.watch())
    try:
        await asyncio.wait_for(listed.wait(), PATIENCE)
        return time.perf_counter() - start
    except TimeoutError:
        raise SystemExit(f"No host was listed in {PATIENCE} s. {' '.join(hosts.troubles)}") from None
    finally:
        watching.cancel()
        await asyncio.wait([watching])


def main() -> None:
    times = [asyncio.run(seconds_to_list()) for _ in range(RUNS)]
    print(f"{RUNS} runs: median {statistics.median(times):.2f} s, longest {max(times):.2f} s")


if __name__ == "__main__":
    main()
