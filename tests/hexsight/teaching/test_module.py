import pytest

from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy
from assistant.grid import Grid
from tests.calibration.vassal.modules import board, small_game, upright_grid
from tests.hexsight.host.tables import asynchronous
from tests.hexsight.teaching.rooms import teaching


def numbers(owner):
    return sorted(shape.text for shape in owner.view.tracing["grid"] if shape.kind == "text")


@pytest.mark.slow
@asynchronous
async def test_a_module_is_shown_first_and_is_in_the_copy_only_once_accepted(home):
    copy = Copy(*find_scenario("yugoslavia"), home)
    whole = Grid.between("0101", "3926")
    async with teaching(home, page="module") as owner:
        await owner.do("read", {"module": await owner.upload(small_game(grid=whole, pitch=40), "game.vmod")})
        assert numbers(owner) == list(whole.cubes)
        assert "ghost.png" in owner.view.sections[0].entries[0].text
        assert [path.name for path in copy.folder.iterdir()] == ["drafts"]

    async with teaching(home, page="module") as owner:
        (tile,) = owner.view.artwork.tiles
        assert (await owner.connection.host.file(tile.picture)).startswith(b"\xff\xd8")
        await owner.do("accept")
        assert "named: 1. Waiting for a name: 3" in owner.notes
        assert copy.calibration.exists() and not owner.view.board
        await owner.do("undo")
        assert not copy.calibration.exists() and numbers(owner) == list(whole.cubes)


@pytest.mark.slow
@asynchronous
async def test_the_owner_picks_another_board_and_mends_its_numbers_and_a_bad_file_loses_nothing(home):
    other = board(upright_grid(numbering={"stagger": "false", "hOff": 21}), "Variant")
    async with teaching(home, page="module") as owner:
        await owner.do("read", {"module": await owner.upload(small_game(other), "game.vmod")})
        await owner.do("board", {"board": "Variant"})
        await owner.do("renumber", {"shown": "2203", "printed": "1204"})
        await owner.do("read", {"module": await owner.upload(b"no archive", "notes.txt")})
        assert "notes.txt: it is not a zip" in owner.notes
        assert numbers(owner)[0] == "1102"
