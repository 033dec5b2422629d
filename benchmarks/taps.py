"""Time a tap until the last device has the new view, against a real host on loopback.

    uv run python -m benchmarks.taps

The random player plays for the seated devices, and the rest watch. All the devices share this process, so their
decoding is counted one after another, where at a table it runs side by side. Painting is not counted.
"""

import asyncio
import gc
import io
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image

from assistant.engine.position import Position
from assistant.engine.transition import perform
from assistant.files.catalog import find_scenario
from assistant.files.journal import Journal
from assistant.match import Match
from benchmarks.campaign import started
from benchmarks.supply import battle
from hexsight.sample import sample_picture
from protocol.client import Connection, Host
from protocol.prompts import Action
from tests.support.campaigner import Campaigner
from tests.support.hosts import served
from tests.support.random_player import RandomPlayer

TAPS, BAR = 400, 50
PAUSE_SECONDS = 0.02  # between taps, which keeps one device under the host's limit
PHONE_WIDTH = 4000


@dataclass(frozen=True)
class Sitting:
    match: Match
    """The saved game, opened a second time so that the random player can see the position."""
    devices: Sequence[Connection]
    player: RandomPlayer

    async def taps(self, count: int) -> list[float]:
        """The milliseconds of each action that was acknowledged."""
        times: list[float] = []
        while len(times) < count and (position := self._position()).step:
            side, action = self._choose(position)
            device = self.devices[position.all_sides.index(side)]
            gc.collect(1)  # the random player's garbage is no part of any device
            gc.freeze()
            await asyncio.sleep(PAUSE_SECONDS)
            began, reply = time.perf_counter(), await device.act(action)
            if reply.overridable:  # the phase ends with the photo's moves unaccepted
                began, reply = time.perf_counter(), await device.act(replace(action, overrides=reply.refusal))
            if not reply.refusal:
                await self._all_at(device.view.revision)
                times.append(1000 * (time.perf_counter() - began))
        return times

    def _position(self) -> Position:
        return replace(self.match.position, state=self.match.journal.state())

    def _choose(self, position: Position) -> tuple[str, Action]:
        assert position.step
        side, random = position.step.sides(position)[0], self.player.random
        return side, self.player.play(position, lambda _, action: perform(position, side, action, random), side)  # type: ignore[no-untyped-call]

    async def _all_at(self, revision: int) -> None:
        for device in self.devices:
            await device.until(lambda view: view.revision >= revision)


def main() -> None:
    print(f"Milliseconds from a tap to the last device's view (bar: 99% within {BAR})")
    asyncio.run(_report("Crossing the Ossel", _ossel, 8))
    asyncio.run(_report("Crossing the Ossel, while photos are read", _ossel, 8, with_photos=True))
    asyncio.run(_report("Crossing the Ossel", _ossel, 80))
    asyncio.run(_report("Objective Moscow with 1,200 counters", lambda file: started(file, battle()), 8))


def _ossel(file: Path) -> Match:
    return Match.start(file, *find_scenario("ossel/road-to-valdenne"), file.parent, Random(0))


async def _report(title: str, start: Callable[[Path], Match], devices: int, with_photos: bool = False) -> None:
    async with _sitting(start, devices) as sitting:
        photos = asyncio.create_task(_send_photos(sitting)) if with_photos else None
        times = sorted(await sitting.taps(TAPS))
        if photos:
            photos.cancel()
        with closing(Journal(sitting.match.journal.file)) as journal:
            saved = journal.newest(1)[0][0].revision
        behind = sum(device.view.revision != saved for device in sitting.devices)
    print(f"{title}, {devices} devices: half within {times[len(times) // 2]:.0f}", end=", ")
    print(f"99% within {times[len(times) * 99 // 100]:.0f}, all within {times[-1]:.0f}")
    print(f"  {len(times)} actions acknowledged, {saved - sitting.match.revision} saved, {behind} devices behind")


@asynccontextmanager
async def _sitting(start: Callable[[Path], Match], count: int) -> AsyncIterator[Sitting]:
    async with AsyncExitStack() as stack:
        file = Path(stack.enter_context(TemporaryDirectory())) / "game.hexsight"
        match = stack.enter_context(closing(start(file)))
        host, devices = stack.enter_context(served(file, home=file.parent)), []
        for number in range(count):
            await (own := Host(host.address)).join(host.code, f"Device {number}")
            devices.append(await stack.enter_async_context(Connection(own, file.stem)))
        for device, side in zip(devices, match.position.all_sides, strict=False):
            await device.sit([side])
        yield Sitting(match, devices, (RandomPlayer if match.position.game.print_and_play else Campaigner)(Random(0)))


async def _send_photos(sitting: Sitting) -> None:
    """One after another, so that there is always one being read."""
    position, device = sitting.match.position, sitting.devices[0]
    table = [(unit.face.key, unit.location) for unit in position.state.units.values() if unit.on_map]
    sample, photo = Image.open(io.BytesIO(sample_picture(position.game, table, 0, position.scenario))), io.BytesIO()
    sample.resize((PHONE_WIDTH, PHONE_WIDTH * sample.height // sample.width)).save(photo, "JPEG", quality=90)
    while True:
        await device.host.send_photo(device.game_id, photo.getvalue())


if __name__ == "__main__":
    main()
