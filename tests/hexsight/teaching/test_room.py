"""What the room does for any page, shown with a made-up one."""

import time
from dataclasses import dataclass
from functools import partial

import pytest

from assistant.engine.forms import Filling
from assistant.errors import BadInput
from assistant.facts import OWNER, Fact
from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy
from assistant.progress import report
from hexsight.teaching import rooms
from hexsight.teaching.page import Page
from protocol.client import Refused
from protocol.prompts import Action, Prompt
from tests.hexsight.host.tables import asynchronous
from tests.hexsight.teaching.rooms import teaching


@dataclass(frozen=True)
class Weighed:
    size: int = 0


def weigh(file):
    report("Weighing", 0.5)
    if file.read_bytes() == b"slow":
        time.sleep(600)
    if file.read_bytes() == b"bad":
        raise BadInput("it is blurred")
    return file.stat().st_size


class Scales(Page):
    id, title = "scales", "Scales"

    def standing(self):
        return f"{self.bench.draft('scales', Weighed()).size} bytes"

    def prompt(self, draft):
        photo, paint = Filling(None, draft, "weigh", "Weigh"), Filling(None, draft, "paint", "Paint")
        photo.upload("photo", "Photo", "photo")
        paint.choose("terrain", "Terrain", ["woods", "town"])
        return Prompt(self.title, str(self.bench.board.terrain("0505")), (photo.form(), paint.form()))

    def on_weigh(self, picks):
        job = partial(weigh, self.bench.upload(picks.one("photo")))
        self.bench.start("Starting", job, lambda size: self.bench.keep_draft("scales", Weighed(size)))

    def on_paint(self, picks):
        self.bench.copy.learn({"terrain/0505": Fact(picks.one("terrain"), OWNER)})


@pytest.fixture(autouse=True)
def pages(monkeypatch):
    monkeypatch.setattr(rooms, "PAGES", (Scales,))


@asynchronous
async def test_undo_goes_back_step_by_step_but_never_over_what_a_game_has_learned(home):
    async with teaching(home, page="scales") as owner:
        for terrain in ("woods", "town"):
            await owner.do("paint", {"terrain": terrain})
        for before in ("woods", "None"):
            await owner.do("undo")
            assert owner.view.prompt.text == before
        assert (await owner.attempt("undo")).refusal
        await owner.do("paint", {"terrain": "town"})
        Copy(*find_scenario("yugoslavia"), home).learn({"terrain/0606": Fact("rough", OWNER)})
        assert "changed elsewhere" in (await owner.attempt("undo")).refusal[0].text
        assert owner.view.prompt.text == "town"


@pytest.mark.slow
@asynchronous
async def test_a_long_step_shows_progress_can_be_stopped_and_is_kept_over_a_restart(home):
    async with teaching(home) as owner:
        host, room = owner.connection.host, owner.connection.game_id
        with pytest.raises(Refused, match="wants no photo"):
            await host.send_photo(room, b"early")
        await owner.do("open/scales")
        await owner.connection.act(Action("weigh", {"photo": await owner.upload(b"slow")}))
        await owner.connection.until(lambda view: view.prompt.progress.share == 0.5)
        await owner.do("stop")
        await owner.do("weigh", {"photo": await owner.upload(b"bad")})
        assert "it is blurred" in owner.notes
        await host.send_photo(room, b"from a phone")
        await owner.connection.until(lambda view: view.tools[0].ready)
    async with teaching(home) as owner:
        assert owner.view.prompt.forms[0].label == "Scales: 12 bytes"


@asynchronous
async def test_a_slip_in_the_owners_file_is_named_and_the_room_stays_open(home):
    async with teaching(home, page="scales") as owner:
        await owner.do("paint", {"terrain": "town"})
        Copy(*find_scenario("yugoslavia"), home).file.write_text("[map.hexes]\nswamp = ['0505']")
        await owner.do("steps")
        await owner.do("open/scales")
        assert "unknown terrain or place 'swamp'" in owner.notes
