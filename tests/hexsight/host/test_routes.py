"""Every route of the real router, called by each side, a spectator and a stranger, in a game that has secrets."""

from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass
from random import Random

import aiohttp
import pytest

from assistant.proposals import Changes, Doubt, Proposal, Remark, SeenMove, put_right
from hexsight.host.camera.notices import ACCEPT_SOME, AS_CORRECTIONS, naming, settling
from hexsight.host.camera.orders import Proposed
from hexsight.host.camera.sight import WITHHELD
from hexsight.host.web.porter import Porter
from hexsight.host.web.routes import Routes
from protocol.client import Refused
from protocol.codec import content_hash, dumps
from protocol.messages import Hello
from tests.assistant.rules.objective_moscow.positions import position as moscow
from tests.hexsight.host.callers import call, session, spectator
from tests.hexsight.host.tables import asynchronous, press, table
from tests.hexsight.host.test_afterwards import PLOTTERS, do, verbs
from tests.support.games import action, position

# The mountain division lies under the armor, in rough ground. The US player is to move.
UNITS = """
    lurker soviet mountain 7-7-4 0505
    cover soviet armor 4-4-5 0505
    tank american armor 12-16-5 0202
"""
ROUGH = '[map.hexes]\nrough = ["0505", "0506"]\n'
CROP, WHOLE_TABLE = b"a crop of the lurker", b"a photo of the table"
SECRETS = ("lurker", "mountain 7-7-4")
MOVES = (SeenMove("lurker", "0505", "0506"), SeenMove("cover", "0505", "0506"))
DOUBT = Doubt("0505", "Is the lurker there?", {"yes": "Yes"}, "", CROP, others={"lurker": "It"}, about=("lurker",))


@dataclass(frozen=True)
class Row:
    """A call, and the status that it gets: a stranger's, a spectator's, the US player's and the Soviet player's."""

    statuses: tuple[int, int, int, int]
    path: str = ""
    request: Callable[[], dict] = dict
    tells_owner: bool = False


def photo_form():
    form = aiohttp.FormData({"code": "wrong", "game": "game"})
    form.add_field("photo", b"x", filename="x.jpg")
    return {"data": form()}


ALL, DEVICES, REFUSED = (200,) * 4, (401, 200, 200, 200), (401, 422, 422, 422)
ROWS = {
    "GET /": Row(ALL),
    "GET /page/{name}": Row(ALL, "/page/main.js"),
    "GET /games": Row(ALL),
    "GET /photo": Row(ALL),
    "POST /photo": Row((403,) * 4, request=photo_form),
    "POST /join": Row((400,) * 4),
    "GET /files/{hash}": Row((401, 404, 404, 200), f"/files/{content_hash(CROP)}", tells_owner=True),
    "GET /games/{game}/socket": Row((401, 101, 101, 101), tells_owner=True),
    "GET /games/{game}/past/{revision}": Row(DEVICES, "/games/game/past/1", tells_owner=True),
    "GET /games/{game}/report": Row(DEVICES),
    "GET /games/{game}/camera": Row(REFUSED),
    "GET /games/{game}/letter": Row(REFUSED),
    "POST /games/{game}/letter": Row(REFUSED),
    "POST /games/{game}/position": Row(REFUSED),
    "POST /games/{game}/photo": Row(REFUSED, "/games/+copy+yugoslavia/photo"),
    "POST /games/{game}/upload": Row(DEVICES, "/games/+copy+yugoslavia/upload"),
    "GET /print/{game}/{scenario}/{sheets}/{paper}": Row(REFUSED, "/print/ossel/bridges-at-dawn/kit/papyrus"),
}


def camouflaged(home):
    return table(home, moscow(UNITS, ROUGH, phasing="us"))


def by_side(devices):
    return {device.view.seat: device for device in devices}


async def sees_the_stack_move(hosted, device):
    await do(device, AS_CORRECTIONS)
    seated = hosted.server.tables["game"]
    _, checked = put_right(seated.match.position, "soviet", MOVES, Random(0))
    remark = Remark(("0505",), "The lurker lies askew.", ("lurker",))
    proposal = Proposal(Changes(MOVES, {}), tuple(checked), (remark,), (DOUBT,), 3, WHOLE_TABLE, False, corrects=True)
    seated.proposer.hear(Proposed("game", proposal, new_picture=True))
    hosted.server.sockets.refresh(seated)
    return proposal


async def answer_to(caller, route, row):
    method, pattern = route.split()
    path = row.path or pattern.format(game="game")
    if not path.endswith("/socket"):
        return await call(caller, method, path, **row.request())
    try:
        async with caller.ws_connect(path) as socket:
            await socket.send_str(dumps(Hello(1)))
            return 101, await socket.receive_str()
    except aiohttp.WSServerHandshakeError as error:
        return error.status, ""


@asynchronous
async def test_every_route_has_a_row_and_wants_a_token_unless_it_says_otherwise(home):
    async with table(home) as (hosted, *_), session(hosted.addresses[0], "no such token") as stranger:
        routes = Routes(hosted.server, Porter()).application().router.routes()
        assert {f"{route.method.replace('HEAD', 'GET')} {route.resource.canonical}" for route in routes} == ROWS.keys()
        for route, row in ROWS.items():
            assert (await answer_to(stranger, route, row))[0] == row.statuses[0], route


@pytest.mark.slow
@asynchronous
async def test_no_route_tells_of_a_camouflaged_unit_but_to_its_owner(home):
    async with camouflaged(home) as (hosted, *devices), spectator(hosted) as watcher, AsyncExitStack() as stack:
        us, soviet = by_side(devices)["us"], by_side(devices)["soviet"]
        await do(us, "move", unit="tank", to="0203")
        await sees_the_stack_move(hosted, us)
        tokens = ("", *(device.host.token for device in (watcher, us, soviet)))
        callers = [await stack.enter_async_context(session(hosted.addresses[0], token)) for token in tokens]
        for route, row in ROWS.items():
            statuses, texts = zip(*[await answer_to(caller, route, row) for caller in callers], strict=True)
            assert statuses == row.statuses, route
            told = [any(secret in text for secret in SECRETS) for text in texts]
            assert told == [False, False, False, row.tells_owner], route


@asynchronous
async def test_a_proposal_tells_of_a_camouflaged_unit_only_its_owner(home):
    async with camouflaged(home) as (hosted, *devices), spectator(hosted) as watcher:
        us, soviet = by_side(devices)["us"], by_side(devices)["soviet"]
        choosing = naming(ACCEPT_SOME, await sees_the_stack_move(hosted, us))
        for device in (us, soviet):
            replies = [await device.preview(action(verb)) for verb in (choosing, settling(DOUBT, ""))]
            assert [("lurker" in repr(each)) for each in (*replies, device.view)] == [device is soviet] * 3
        assert (await us.act(action(settling(DOUBT, "yes")))).refusal
        assert await soviet.host.file(content_hash(CROP)) == CROP
        assert await us.host.file(us.view.notices[0].picture) == WHOLE_TABLE
        for device, picture in ((us, CROP), (watcher, CROP), (watcher, WHOLE_TABLE)):
            with pytest.raises(Refused):
                await device.host.file(content_hash(picture))

        offered = (await us.preview(action(choosing))).form.fields[0].options
        await press(us, "Choose", moves=[option.value for option in offered])
        assert (await soviet.until(lambda view: view.revision)).counters["lurker"].hex == "0506"


async def is_shown_the_camera(device):
    with pytest.raises(Refused) as refusal:
        await device.host.camera_picture("game")
    assert str(refusal.value) in (WITHHELD, "no camera watches this game")
    return str(refusal.value) != WITHHELD


@asynchronous
async def test_with_camouflage_the_table_is_shown_to_the_side_to_act_and_to_one_that_knows_all(home):
    start = moscow(f"{UNITS} escort american armor 1-1-5 0202", ROUGH.replace('"0506"', '"0202"'), phasing="us")
    async with table(home, start) as (hosted, *devices), spectator(hosted) as watcher:
        us, soviet = by_side(devices)["us"], by_side(devices)["soviet"]
        assert [await is_shown_the_camera(device) for device in (us, soviet, watcher)] == [True, False, False]
        await sees_the_stack_move(hosted, us)
        assert (await soviet.until(lambda view: "difference" in repr(view.notices))).notices[0].picture == ""
        with pytest.raises(Refused):
            await soviet.host.file(content_hash(WHOLE_TABLE))
        await do(us, "move", unit="escort", to="0203")
        assert [await is_shown_the_camera(device) for device in (us, soviet, watcher)] == [True, True, False]


@asynchronous
async def test_nobody_watches_the_table_while_another_side_plots(home):
    head = 'turn = 3\nphase = "combat"\nphasing = "nato"\n[switches]\nnuclear-weapons = true'
    start = position(PLOTTERS, game="bundeswehr", head=head)
    async with table(home, start) as (hosted, soviet, nato), spectator(hosted) as watcher:

        async def shown():
            return [await is_shown_the_camera(device) for device in (soviet, nato, watcher)]

        assert await shown() == [True, True, True]
        while "plot" not in verbs(nato.view):
            await do(nato, verbs(nato.view)[-1])
        assert await shown() == [False, False, False]
        await do(soviet, "plot")
        assert await shown() == [False, True, False]
        for device in (nato, watcher):
            await device.until(lambda view: view.revision == soviet.view.revision)
            assert "Your plot" not in repr([device.view, await device.host.past("game", soviet.view.revision)])
