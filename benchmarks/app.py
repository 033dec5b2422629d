"""Time the app on a huge game: 1,200 counters on 8,000 hexes, with views and patches from the real engine.

python -m benchmarks.app

It counts the process's CPU time, with the window's own painting switched off, so the figures are Python's alone.
"""

# ruff: noqa: E402
# mypy: allow-untyped-calls

import asyncio
import os
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from mobile.main import prepare_kivy

os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
prepare_kivy()

from kivy.clock import Clock
from kivy.core.window import Window
from kivy.lang import Builder

from assistant.engine.transition import preview
from assistant.files.positions import read_position
from assistant.match import Match
from assistant.overlays import ZONES, overlay_form
from assistant.views import board_file, view
from mobile import theme
from mobile.app import HexsightApp
from mobile.board.overlays import Overlay
from mobile.drafts import Draft
from mobile.launch import Launch
from mobile.screens.table import Table
from protocol.codec import dumps, loads
from protocol.drawing import BoardDrawing
from protocol.messages import Changed, FromHost, Whole
from protocol.patches import difference, patched
from protocol.prompts import Form, Mark
from protocol.views import OVERLAY, View
from tests.mobile.map_report import map_report
from tests.mobile.staged import StandIn
from tests.support.games import action, position_text

COLUMNS, ROWS, COUNTERS = 99, 81, 1200
MOVES, PANS = 30, 200
BAR = 16
SIDE = "soviet"


@dataclass(frozen=True)
class Move:
    picked: Form
    """The form once the unit is picked."""
    message: str
    """The `Changed` that follows the move, as it comes over the socket."""
    zones: tuple[Mark, ...]
    """The whole army's zones of control after it."""


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["HEXSIGHT_HOME"] = folder
        with closing(_huge_game(Path(folder))) as match:
            board = loads(board_file(match.position.setting)[1], BoardDrawing)
            first, moves = view(match, SIDE), list(_moves(match))
        print(f"{len(first.counters):,} counters on {len(board.centres):,} hexes. Milliseconds of CPU time:")
        asyncio.run(_measure(first, board, moves))


def _huge_game(home: Path) -> Match:
    """Two armies, each in its own half of the map. Every counter of the side to move can be picked."""
    random, lines = Random(0), []
    for nation, columns in ((SIDE, range(1, 48)), ("yugoslav", range(52, COLUMNS + 1))):
        labels = [f"{column:02}{row:02}" for column in columns for row in range(1, ROWS + 1)]
        for label in random.sample(labels, COUNTERS // 2):
            kind, strength = random.choice(("armor", "infantry", "mechanized")), random.randint(1, 6)
            lines.append(f"u{label} {nation} {kind} {strength}-2-8 {label}")
    clear = f'[map]\nfirst = "0101"\nlast = "{COLUMNS}{ROWS}"\ndefault = "clear"\n'
    head, file = f'turn = 3\nphasing = "{SIDE}"\nphase = "movement"', home / "position.toml"
    file.write_text(position_text("\n".join(lines), head=head, board=clear), encoding="utf-8")
    return Match.start_from(home / "huge.hexsight", read_position(file, home=home).position, home, own_map=True)


def _moves(match: Match) -> Iterator[Move]:
    random, before = Random(1), view(match, SIDE)
    for unit in random.sample(before.prompt.forms[0].fields[0].options, MOVES):
        picked = preview(match.position, SIDE, action("move", unit=unit.value))
        match.act(SIDE, action("move", unit=unit.value, to=random.choice(picked.fields[1].options).value))
        after = view(match, SIDE)
        zones = overlay_form(match.position, action(OVERLAY, show=f"{ZONES}/{SIDE}")).marks
        yield Move(picked, dumps(Changed(difference(before, after))), zones)
        before = after


async def _measure(first: View, board: BoardDrawing, moves: list[Move]) -> None:
    theme.MOTION = 0
    Window.add_widget(screen := HexsightApp(Launch([], "benchmark")).build())
    host: Any = StandIn(loads(dumps(Whole(first)), FromHost).view, board)
    began = time.process_time()
    screen.clear_widgets()
    screen.add_widget(table := Table(host, change_seats=lambda: None, leave=lambda: None))
    pane = table.ids.map
    while not pane.ids.board.map:
        await asyncio.sleep(0)
        _frame()
    _frame()
    print(f"Opening the game: {1000 * (time.process_time() - began):.0f}")
    _report_pans(table)
    _report_moves(table, host, moves)
    times = [_milliseconds(partial(pane.ids.board.overlay, host.view, [Overlay("", 1, move.zones)])) for move in moves]
    print(
        f"An overlay of {len(moves[0].zones[0].hexes):,} hexes: {times[0]:.0f}, then after a move {_figures(times[1:])}"
    )
    print(f"Turning the map: {_milliseconds(pane.turn):.0f}")
    await table.tasks.close()


def _report_pans(table: Table) -> None:
    board = table.ids.map.ids.board
    _milliseconds(lambda: board.zoom(5))
    before = set(map_report(table.ids.map)["canvas"])
    times = [_milliseconds(lambda: board.pan(-3, 2)) for _ in range(PANS)]
    made = set(map_report(table.ids.map)["canvas"]) - before
    print(f"Panning: {_figures(times)}; {len(made)} of {len(before):,} canvas instructions made anew in {PANS} steps")


def _report_moves(table: Table, host: StandIn, moves: list[Move]) -> None:
    def pick(move: Move) -> None:
        table.player.draft = Draft(move.picked, {"unit": move.picked.fields[0].value})
        table.redraw()

    def apply(move: Move) -> None:
        host.view = patched(host.view, loads(move.message, FromHost).patch)
        table.player.cancel()  # as when the host has accepted the action
        table.player.view_changed()

    picks, times, repainted = [], [], []
    for move in moves:
        picks.append(_milliseconds(partial(pick, move)))
        before = map_report(table.ids.map)["counters"]
        times.append(_milliseconds(partial(apply, move)))
        repainted.append(sum(now != before[unit] for unit, now in map_report(table.ids.map)["counters"].items()))
    print(f"Showing a picked unit's reach: {_figures(picks)}")
    print(f"A move, from the message to the canvas: {_figures(times)}")
    print(f"  {sum(each < BAR for each in times)} of {MOVES} under {BAR}; most counters repainted: {max(repainted)}")


def _milliseconds(work: Callable[[], None]) -> float:
    """With the frame that follows it. What that leaves for later frames, such as a slide, is not counted."""
    began = time.process_time()
    work()
    _frame()
    spent = time.process_time() - began
    for _ in range(3):
        _frame()
    return 1000 * spent


def _frame() -> None:
    """Kivy's own loop, but for its sleep and its painting."""
    Clock.post_idle(Clock.time(), Clock.time())
    Builder.sync()
    Clock.tick_draw()
    Builder.sync()


def _figures(times: list[float]) -> str:
    return f"median {statistics.median(times):.2f}, slowest {max(times):.2f}"


if __name__ == "__main__":
    main()
