import argparse
import asyncio
import signal
import sys
from collections.abc import Callable, Coroutine, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.errors import BadInput, reading
from hexsight.arguments import Within, address
from protocol.messages import CODE_DIGITS, DEFAULT_PORT

if TYPE_CHECKING:
    from assistant.match import Match
    from hexsight.host.hosting import Hosted

Beside = Callable[["Hosted"], Coroutine[None, None, None]]


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="saved games")
    parser.add_argument(
        "--camera",
        metavar="SOURCE",
        help="watch the first game through a webcam's number, a video file, an MJPEG address or a folder of photos",
    )
    describe_host(parser)


def describe_host(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--bind", type=address, default="0.0.0.0", help="listen and announce on this address alone")
    parser.add_argument("--port", type=Within(0, 65535), default=DEFAULT_PORT, help="0 takes any free port")
    parser.add_argument("--code", type=_code, help="the join code (default: a random one)")
    parser.add_argument("--name", default="", help="what devices call this host (default: the machine's name)")


def run(options: argparse.Namespace, beside: Beside | None = None) -> None:
    """The host stops when what runs `beside` it returns."""
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(options, beside))


def _code(text: str) -> str:
    if not (text.isascii() and text.isdigit() and len(text) == CODE_DIGITS):
        raise argparse.ArgumentTypeError(f"{text!r} is not {CODE_DIGITS} digits")
    return text


async def _serve(options: argparse.Namespace, beside: Beside | None) -> None:
    from assistant.files.copies import data_folder
    from assistant.match import Match
    from hexsight.console import Console
    from hexsight.host.collecting import collect_less
    from hexsight.host.hosting import hosting

    loop, stop, home = asyncio.get_running_loop(), asyncio.Event(), data_folder()
    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(stop.set))
    with ExitStack() as stack:
        matches = [stack.enter_context(closing(Match.open(file, home))) for file in options.files]
        if options.camera:
            _check_camera(options.camera, matches)
        async with hosting(matches, home, options.bind, options.port, options.code or "", options.name) as host:
            collect_less()
            if options.camera:
                host.server.picker.start_with(next(iter(host.server.tables)), options.camera)
            console = Console(host.server)
            console.show_invitation()
            host.server.on_new_invitation = console.show_invitation
            jobs = [stop.wait(), *([beside(host)] if beside else [])]
            if sys.stdin and sys.stdin.isatty():
                jobs.append(console.obey_keyboard())
            await _first_of(jobs)


async def _first_of(jobs: Sequence[Coroutine[None, None, object]]) -> None:
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        await next(asyncio.as_completed(tasks))
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


def _check_camera(source: str, matches: Sequence["Match"]) -> None:
    """Refuse now what can never work. A camera that is only unplugged is waited for."""
    from vision.equipment import check_calibrated
    from vision.live.sources import open_source

    if not matches:
        raise BadInput("--camera: name a saved game for it to watch")
    with reading("--camera"):
        open_source(source).close()
        check_calibrated(matches[0].copy)
