"""Saved games for a host to serve, and devices at it."""

import sys
from contextlib import asynccontextmanager, closing

import pytest

from assistant.files.catalog import find_scenario
from assistant.files.journal import Journal
from assistant.match import Match
from protocol.client import Connection, Host
from tests.support.games import action, position
from tests.support.hosts import CODE

GAME = "game.hexsight"
FRONT = """
    a kestrian armor 4-2-12 0504
    d marenne infantry 2-2-8 0505
"""
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux, to do this to another process")


def started(folder):
    """At Kestria's first move."""
    with closing(Match.start(folder / GAME, *find_scenario("ossel"), folder)) as match:
        match.act("kestrian", action("ready"))
    return folder / GAME


def played(folder, start, side, *actions):
    with closing(Match.start_from(folder / GAME, start, folder, own_map=True)) as match:
        for each in actions:
            match.act(side, each)
    return folder / GAME


def before_a_roll(folder):
    start = position(FRONT, game="ossel", head='turn = 2\nphase = "combat"\nphasing = "kestrian"')
    with closing(Match.start_from(folder / GAME, start, folder, own_map=True)) as match:
        match.act("kestrian", action("table", table="mobile"))
        match.act("kestrian", action("attack", on="d"))
        match.act("marenne", action("fire"))
    return folder / GAME


async def joined(address):
    host = Host(address)
    await host.join(CODE, "tablet")
    return host


@asynccontextmanager
async def seated(address, *seats, on_change=None):
    async with Connection(await joined(address), "game", on_change) as device:
        assert not (await device.sit(seats)).refusal
        yield device


def entries(file):
    with closing(Journal(file)) as journal:
        return [entry for entry, _, _ in journal.history()]


def verbs(file):
    return [entry.action.verb for entry in entries(file) if entry.action]


async def refusal(device, verb, **picks):
    return "; ".join(note.text for note in (await device.act(action(verb, **picks))).refusal)
