"""A game from a player's own folder, on a real host."""

import pytest

from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy
from assistant.grid import Grid
from hexsight.cli import main
from hexsight.host.hosting import hosting
from hexsight.teaching.pages import PAGES
from protocol.client import Connection, Host
from protocol.codec import loads
from protocol.drawing import BoardDrawing
from protocol.messages import LOBBY
from protocol.prompts import Action
from tests.calibration.vassal.modules import small_game
from tests.hexsight.host.tables import asynchronous
from tests.hexsight.teaching.rooms import CODE, teaching
from tests.support.added_games import write_example
from vision.equipment import Equipment


@asynchronous
async def test_a_folder_dropped_in_while_the_host_runs_is_started_beside_a_broken_one(home):
    async with hosting([], home, "127.0.0.1", 0, code=CODE, name=home.name) as hosted:
        host = Host(hosted.addresses[0])
        await host.join(hosted.code, "tablet")
        write_example(home / "games")
        (write_example(home / "games", "long-dawn") / "game.toml").write_text("title =")
        async with Connection(host, LOBBY) as lobby:
            table = (await lobby.act(Action("start", {"game": ("heron-marsh",)}))).goto
        async with Connection(host, table) as connection:
            assert connection.view.prompt.title == "Set up"
            board = loads(await host.file(connection.view.board), BoardDrawing)
            assert (connection.view.title, max(board.centres)) == ("Heron Marsh: First Light", "0806")


@pytest.mark.slow
@asynchronous
async def test_every_step_of_teaching_opens_and_the_camera_takes_the_result(home, tmp_path):
    write_example(home / "games")
    for page in PAGES:
        async with teaching(home, "heron-marsh", page.id) as owner:
            assert owner.view.prompt.forms
    (module := tmp_path / "game.vmod").write_bytes(small_game(grid=(grid := Grid.between("0101", "0806"))))
    assert main(["vassal", str(module), "--copy", "heron-marsh"]) == 0
    assert Equipment(Copy(*find_scenario("heron-marsh"), home)).scanners(grid)
