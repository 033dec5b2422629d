import argparse
import asyncio
from pathlib import Path


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--no-window", action="store_true", help="play it through as text, without opening the app")
    parser.add_argument(
        "--out",
        type=Path,
        default=Path("hexsight-demo"),
        metavar="FOLDER",
        help="where the annotated picture goes when there is no window (default: %(default)s)",
    )


def run(options: argparse.Namespace) -> None:
    from mobile.display import why_no_window

    reason = None if options.no_window else why_no_window()
    if reason:
        print(f"Playing the demo as text, because {reason}.")
    asyncio.run(_as_text(options.out) if options.no_window or reason else _in_the_app())


async def _as_text(out: Path) -> None:
    from hexsight.demo.script import play
    from hexsight.demo.staging import staged

    async with staged() as stage:
        await play(stage.connection, out)


async def _in_the_app() -> None:
    from hexsight.demo.staging import GAME, LOOPBACK, staged
    from hexsight.window import run_app

    async with staged() as stage:
        words = ["--bind", LOOPBACK, "--address", stage.connection.host.address, "--code", stage.code, "--game", GAME]
        words += [word for seat in stage.connection.view.seats for word in ("--seat", seat.id)]
        await stage.connection.sit([])
        print("You hold both seats. Accept the photo's moves, end movement, and attack Sarnel.", flush=True)
        await run_app(words, stage.home)
