"""`hexsight` alone: a host, and the app in its lobby."""

import argparse
from functools import partial
from typing import TYPE_CHECKING

from hexsight.commands import serve
from protocol.messages import LOBBY

if TYPE_CHECKING:
    from hexsight.host.hosting import Hosted


def describe(parser: argparse.ArgumentParser) -> None:
    serve.describe_host(parser)
    parser.set_defaults(files=[], camera=None)


def run(options: argparse.Namespace) -> None:
    from mobile.display import why_no_window

    if reason := why_no_window():
        print(f"Hosting without the app, because {reason}. Start a game from a phone or another computer.")
    serve.run(options, None if reason else partial(_in_the_app, options.bind))


async def _in_the_app(bind: str, host: "Hosted") -> None:
    from hexsight.host.announcing import EVERY_ADDRESS
    from hexsight.window import run_app

    # Loopback outlasts a change of network, and no firewall asks about it.
    port = host.addresses[0].rpartition(":")[2]
    way = (
        ["--address", f"127.0.0.1:{port}"] if bind == EVERY_ADDRESS else ["--address", f"{bind}:{port}", "--bind", bind]
    )
    await run_app([*way, "--code", host.code, "--game", LOBBY], host.server.tables.home)
