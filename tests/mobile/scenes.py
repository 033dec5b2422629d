"""Games for apps to play, and photos of them."""

import asyncio
from contextlib import contextmanager

from assistant.files.catalog import find_game
from hexsight.sample import sample_picture
from protocol.client import Connection, Host
from protocol.messages import LOBBY
from protocol.prompts import Action
from tests.support.games import position_text
from tests.support.hosts import hexsight, served

GAME = "evening"


@contextmanager
def hosted(folder, start, **options):
    """`start` is a scenario, or the text of a position. Called again for one folder, it resumes the game."""
    file = folder / f"{GAME}.hexsight"
    if "\n" in start:
        (folder / "position.toml").write_text(start, encoding="utf-8")
        start = folder / "position.toml"
    if not file.exists():
        made = hexsight("new", start, file, home=folder / "host")
        assert made.returncode == 0, made.stderr
    with served(file, home=folder / "host", **options) as host:
        yield host


def straight_to(host, *seats):
    return {"address": host.address, "code": host.code, "game": GAME, "seats": seats}


def photo_of(view, moves):
    """A JPEG of the bundled game as a view has it, but with some units in other hexes."""
    places = [(counter.face, moves.get(unit, counter.hex)) for unit, counter in view.counters.items()]
    return sample_picture(find_game("ossel"), [(face, label) for face, label in places if label])


def skirmish(phase):
    """A few units of the bundled game: armor that faces a town across the river, and a raider that is cut off."""
    units = """
        tank kestrian armor 6-3-12 1005
        scout kestrian mechanized U-12 1304
        raider kestrian mechanized U-12 0107
        guard marenne infantry 2-3-8 0905
    """
    head = f'turn = 1\nphasing = "kestrian"\nphase = "{phase}"'
    return position_text(units, game="ossel", head=head, board="")


def quick_combat(host):
    """Start one from the host's lobby, and return the way to it with both seats."""

    async def start():
        door = Host(host.address)
        await door.join(host.code, "Starter")
        async with Connection(door, LOBBY) as lobby:
            return (await lobby.act(Action("quick-combat"))).goto

    return straight_to(host, "kestrian", "marenne") | {"game": asyncio.run(start())}


def to_the_steps(app, game):
    """From the lobby to the room in which a copy is taught."""
    app.until_seated()
    app.press("Teach Hexsight your copy")
    app.press(next(option.label for option in app.form.fields[0].options if game in option.label))
    app.press("Begin")
    app.until_shown("Back to the lobby")
