import argparse

from assistant.errors import BadInput
from hexsight.arguments import address


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--bind", type=address, help="look for hosts from this address alone")
    parser.add_argument("--address", default="", metavar="HOST:PORT", help="a host to go to without looking")
    parser.add_argument("--code", default="", help="the host's join code")
    parser.add_argument("--game", default="", help="the game to join, as the host lists it")
    parser.add_argument("--seat", action="append", default=[], help="a seat to take; may be repeated")
    parser.add_argument("--name", default="", help="what the other players see this device called")


def run(options: argparse.Namespace) -> None:
    from mobile.display import why_no_window

    if reason := why_no_window():
        raise BadInput(f"{reason}; to play without the app, open the host's address in a browser")

    from mobile import main

    interfaces = [options.bind] if options.bind else None
    main.run(
        interfaces=interfaces,
        address=options.address,
        code=options.code,
        game=options.game,
        seats=options.seat,
        name=options.name,
    )
