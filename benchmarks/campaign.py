"""Time a move and size the host, with 1,200 counters on a made-up map of four sheets and on one ten times as big.

    uv run python -m benchmarks.campaign [SAVED_GAME]

With a saved game, such as a whole campaign from `benchmarks.whole_games`, it also reopens and hosts a copy of that.
Times are of the processor. The host's memory is read from /proc, so that part needs Linux.
"""

import asyncio
import shutil
import statistics
import sys
import time
import tracemalloc
from collections.abc import Iterator
from contextlib import AsyncExitStack, closing
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import aiohttp

from assistant.engine.position import Position
from assistant.match import Match
from assistant.rules.objective_moscow.marks import LAND
from assistant.seating import forms_for, preview_for
from assistant.views import view
from benchmarks.supply import battle
from hexsight.host.collecting import collect_less
from protocol.codec import dumps, loads
from protocol.messages import VERSION, Changed, Hello, Join, Joined, Sit, Whole
from protocol.patches import difference
from protocol.prompts import Action
from tests.support.campaigner import Campaigner
from tests.support.hosts import Served, served

MOVES = 60
MOVE_BAR, REOPENING_BAR, FILE_BAR, HOST_BAR = 50, 1000, 50, 300
MEGABYTE = 1_000_000


def main() -> None:
    with TemporaryDirectory() as folder:
        home = Path(folder)
        usual = _report_moves(home / "battle.hexsight", battle())
        _report_saved(home / "battle.hexsight")
        for saved in sys.argv[1:]:
            print(f"{saved}:")
            _report_saved(Path(shutil.copy(saved, home / "saved.hexsight")))
        big = _report_moves(home / "big.hexsight", battle(size=10))
        larger = _bytes(home / "big.hexsight") / _bytes(home / "battle.hexsight")
        print(f"  {big / usual:.1f} times the time, {larger:.1f} times the memory")


def started(file: Path, position: Position) -> Match:
    """At the start of the Land Movement Phase."""
    position = replace(position, state=replace(position.state, phase=LAND))
    return Match.start_from(file, position, file.parent, Random(0), own_map=True)


def timed_moves(match: Match, count: int) -> Iterator[float]:
    """Milliseconds to make and save each move, and to send every seat what has changed."""
    random, side = Random(0), match.position.state.phasing
    shown = {seat: view(match, seat) for seat in match.position.seats}
    moving, bystander = match.position.step, Campaigner(random)  # type: ignore[no-untyped-call]
    for _ in range(count):
        while match.position.step != moving:  # the move has brought a Neutral into the war, for one
            bystander.play(match.position, match.act)  # type: ignore[no-untyped-call]
        action = _a_move(match.position, side, random)
        # What the previews have worked out would flatter a move that the camera reports.
        match.position = replace(match.position)
        began = time.process_time()
        match.act(side, action)
        for seat, before in shown.items():
            shown[seat] = view(match, seat)
            dumps(Changed(difference(before, shown[seat], reusing=True)))
        yield 1000 * (time.process_time() - began)


def _a_move(position: Position, side: str, random: Random) -> Action:
    """To an empty hex, as that is what opens and cuts lines. It is not tried out, or its supply would be known."""
    (units,) = forms_for(position, side)[0].fields
    while True:
        picks: dict[str, tuple[str, ...]] = {"unit": (random.choice(units.options).value,), "with": ()}
        options = preview_for(position, side, Action("move", picks)).fields[-1].options
        if ends := [option.value for option in options if option.value not in position.stacks]:
            return Action("move", picks | {"to": (random.choice(ends),)})


def _report_moves(file: Path, position: Position) -> float:
    print(f"{len(position.board.neighbours):,} hexes, {len(position.state.units):,} counters:")
    with closing(started(file, position)) as match:
        collect_less()
        times = sorted(timed_moves(match, MOVES))
    median, most = statistics.median(times), times[len(times) * 9 // 10]
    print(
        f"  a move with every seat's view: {median:.0f} ms, nine in ten within {most:.0f}, all within {times[-1]:.0f}"
    )
    return median


def _report_saved(file: Path) -> None:
    began = time.process_time()
    with closing(Match.open(file, file.parent)) as match:
        opened = time.process_time()
        dumps(Whole(view(match, match.position.all_sides[0])))
        shown, seats = time.process_time(), list(match.position.seats)
        print(f"  turn {match.position.state.turn}, {match.revision:,} actions")
    print(f"  the file: {file.stat().st_size / MEGABYTE:.1f} MB (bar: {FILE_BAR})")
    print(f"  reopened in {1000 * (opened - began):.0f} ms (bar: {REOPENING_BAR})")
    print(f"  its first view after {1000 * (shown - opened):.0f} ms more")
    with served(file, home=file.parent) as host:
        most = asyncio.run(_with_devices(host, file.stem, seats))
    print(f"  the host, with {len(seats)} devices seated: at most {most / MEGABYTE:.0f} MB (bar: {HOST_BAR})")


async def _with_devices(host: Served, game: str, seats: list[str]) -> int:
    """The most bytes that the host has held, once each device has its seat and the board."""
    async with aiohttp.ClientSession(f"http://{host.address}") as session, AsyncExitStack() as sockets:
        for seat in seats:
            joined = await session.post("/join", data=dumps(Join(host.code, seat)), raise_for_status=True)
            headers = {"Authorization": f"Bearer {loads(await joined.text(), Joined).token}"}
            connecting = session.ws_connect(f"/games/{game}/socket", headers=headers, max_msg_size=0)
            socket = await sockets.enter_async_context(connecting)
            await socket.send_str(dumps(Hello(VERSION)))
            board = loads(await socket.receive_str(), Whole).view.board
            await (await session.get(f"/files/{board}", headers=headers, raise_for_status=True)).read()
            await socket.send_str(dumps(Sit(seat, (seat,))))
            await socket.receive_str()
        status = Path(f"/proc/{host.process.pid}/status").read_text()
    return 1024 * int(status.partition("VmHWM:")[2].split()[0])


def _bytes(file: Path) -> int:
    """What an open game holds, with a view for every seat."""
    tracemalloc.start()
    with closing(Match.open(file, file.parent)) as match:
        _views = [view(match, seat) for seat in match.position.seats]
        held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return held


if __name__ == "__main__":
    main()
