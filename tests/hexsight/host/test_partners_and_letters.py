import asyncio

import pytest

from protocol.client import Connection, Host, Refused
from tests.assistant.mail.test_post import start
from tests.assistant.test_seating import PARTNER, UNITS
from tests.hexsight.host.tables import asynchronous, press, table
from tests.support.games import action, position


@asynchronous
async def test_a_partner_takes_the_new_seat_and_both_move_at_once(home):
    async with table(home, position(UNITS)) as (hosted, first, _):
        await press(first, "Share a side", seat="new/soviet", way="area", corners=["0701", "1212"])
        host = Host(hosted.addresses[0])
        await host.join(hosted.code, "partner")
        async with Connection(host, "game") as second:
            await second.sit([PARTNER])
            moves = (
                first.act(action("move", unit="west", to="0203")),
                second.act(action("move", unit="east", to="1003")),
            )
            assert [reply.refusal for reply in await asyncio.gather(*moves)] == [(), ()]
            await second.act(action("end-phase"))
            view = await first.until(lambda view: "is done" in view.log[-1].text)
            assert view.record.phase == "Soviet Movement Phase"
            await first.act(action("end-phase"))
            await second.until(lambda view: view.record.phase != "Soviet Movement Phase")


@asynchronous
async def test_a_letter_goes_from_one_host_to_another_and_its_correction_waits_for_consent(home):
    for name in ("one", "other"):
        (home / name).mkdir(parents=True)
    async with table(home / "one", start()) as (_, us, _), table(home / "other", start()) as (_, _, soviet):
        await us.act(action("move", unit="c", to="0203"))
        await press(us, "Adjust the score", side="us", amount=1)
        letter = await us.host.download((await us.act(action("write-letter"))).download)
        await soviet.host.send_letter("game", letter)
        assert (await soviet.until(lambda view: view.notices)).counters["c"].hex == "0202"
        await press(soviet, "Accept all this")
        assert soviet.view.counters["c"].hex == "0203"
        with pytest.raises(Refused, match="in this game already"):
            await soviet.host.send_letter("game", letter)
