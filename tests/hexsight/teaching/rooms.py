"""A real client in the room where a copy is taught, on a real host."""

from contextlib import asynccontextmanager

from hexsight.host.hosting import hosting
from protocol.client import Connection, Host
from protocol.messages import LOBBY
from protocol.prompts import Action

CODE = "135790"


class Owner:
    def __init__(self, connection):
        self.connection = connection

    @property
    def view(self):
        return self.connection.view

    @property
    def notes(self):
        return " ".join(note.text for note in self.view.prompt.notes)

    async def attempt(self, verb, picks=None):
        """The reply, once any long job that it started has ended."""
        reply = await self.connection.act(_action(verb, picks))
        await self.settled()
        return reply

    async def do(self, verb, picks=None):
        reply = await self.attempt(verb, picks)
        assert reply.refusal == ()
        return reply

    async def form(self, verb, picks=None):
        return (await self.connection.preview(_action(verb, picks))).form

    async def upload(self, content, name="upload"):
        """The value for a `photo` or `file` field."""
        return await self.connection.host.upload(self.connection.game_id, content), name

    async def settled(self):
        await self.connection.until(lambda view: not view.prompt.progress)


def stroke(*points):
    return [f"{x:.3f},{y:.3f}" for x, y in points]


def _action(verb, picks):
    listed = {name: value if isinstance(value, list | tuple) else [value] for name, value in (picks or {}).items()}
    return Action(verb, {name: tuple(map(str, values)) for name, values in listed.items()})


@asynccontextmanager
async def teaching(home, name="yugoslavia", page=""):
    game, _, scenario = name.partition("/")
    picks = {"game": game} | ({f"{game}-scenario": scenario} if scenario else {})
    async with hosting([], home, "127.0.0.1", 0, code=CODE, name=home.name) as hosted:
        host = Host(hosted.addresses[0])
        await host.join(hosted.code, "tablet")
        async with Connection(host, LOBBY) as lobby:
            room = (await lobby.act(_action("teach", picks))).goto
        async with Connection(host, room) as connection:
            owner = Owner(connection)
            if page:
                await owner.do(f"open/{page}")
            yield owner
