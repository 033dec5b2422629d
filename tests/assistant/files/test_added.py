import json
import shutil
from collections import Counter

import pytest

from assistant.errors import BadInput
from assistant.files.catalog import find_game, find_scenario, game_ids, left_out
from assistant.match import Match
from hexsight.cli import main
from hexsight.host.games.shelf import Shelf
from hexsight.host.lobby.starting import starts
from protocol.prompts import Action
from tests.assistant.test_random_play import Watched
from tests.support.added_games import GAME, MAP, SCENARIO, edit, write_example

SHIPPED = game_ids()


@pytest.fixture
def folder(home):
    return write_example(home / "games")


@pytest.mark.parametrize(("name", "turns"), [("heron-marsh", 4), pytest.param("long-dawn", 7, marks=pytest.mark.slow)])
def test_the_manuals_game_is_played_to_the_end(home, tmp_path, name, turns):
    write_example(home / "games", name)
    game = Watched(name, 1, tmp_path, seen := Counter())
    game.finish()
    state = game.match.position.state
    assert state.turn == turns and state.verdict.endswith("points.")
    assert seen["move"] and seen["attack"]


def test_a_game_on_the_standard_rules_of_cold_war_battles_is_played_to_the_end(folder, tmp_path):
    edit(folder / GAME, '"modern_battles"', '"cold_war_battles"\nhexsides = ["bridge"]')
    before, _, rest = (folder / SCENARIO).read_text(encoding="utf-8").partition("[special]")
    (folder / SCENARIO).write_text(before + rest[rest.index("[[forces]]") :], encoding="utf-8")
    end = Watched("heron-marsh", 1, tmp_path, seen := Counter()).finish()
    assert (end.state.turn, end.state.verdict) == (4, "A draw, at 0 to 0 points (15.2).")
    assert seen["move"] and seen["attack"]


def test_the_standard_rules_score_objectives_and_losses(folder, tmp_path, capsys):
    (position := tmp_path / "position.toml").write_text(
        'game = "Heron Marsh"\n[units]\n'
        'lost = { nation = "southern", type = "infantry", factors = "1-2-8", box = "eliminated" }'
    )
    assert main(["new", str(position), str(tmp_path / "saved")]) == 0
    match = Match.open(tmp_path / "saved", folder.parents[1])
    match.close()
    assert [side.points for side in match.position.rules.score(match.position).sides] == [1, 5]


def test_a_broken_folder_is_named_and_the_others_go_on_and_it_comes_back_once_mended(home, folder, capsys):
    write_example(home / "games", "long-dawn")
    (home / "games" / "old evenings").mkdir()
    line = edit(folder / SCENARIO, "turns = 4", "turns = four")
    assert main(["games", "--json"]) == 0
    said = capsys.readouterr()
    assert [game["id"] for game in json.loads(said.out)["games"]] == [*SHIPPED, "long-dawn"]
    assert said.err.count("\n") == 1 and f"first-light.toml:{line}: " in said.err
    assert "heron-marsh cannot be used" in starts(Action(""))[0].form.hints[-1].text
    with pytest.raises(BadInput, match=f"first-light.toml:{line}: "):
        find_game("heron-marsh")
    edit(folder / SCENARIO, "four", "4")
    assert "heron-marsh" in game_ids() and not left_out()


def test_a_folder_cannot_take_a_shipped_games_place_or_run_code(home, folder):
    (folder / "rules.py").write_text("raise SystemExit")
    shutil.copytree(folder, home / "games" / "Ossel")
    assert find_game("ossel").title == "Crossing the Ossel"
    assert "already a game called ossel" in left_out()[0]
    assert main(["new", "heron-marsh", str(home / "saved")]) == 0


def test_a_saved_game_says_what_is_gone_and_opens_once_it_is_back(home, folder, tmp_path):
    Match.start(file := home / "games" / "friday.hexsight", *find_scenario("heron-marsh"), home).close()
    assert Shelf(home, home).saved()[0].about.startswith("Heron Marsh")
    folder.rename(tmp_path / "away")
    assert "heron-marsh, whose folder is gone" in Shelf(home, home).saved()[0].about
    with pytest.raises(BadInput, match="whose folder is gone: put it back in"):
        Match.open(file, home)
    (tmp_path / "away").rename(folder)
    edit(folder / SCENARIO, '"relief"', '"column"')
    with pytest.raises(BadInput, match="it needs the force relief"):
        Match.open(file, home)
    edit(folder / SCENARIO, '"column"', '"relief"')
    Match.open(file, home).close()


def test_a_named_folder_is_read_where_it_lies_and_can_be_named_again_when_it_moves(tmp_path):
    folder = write_example(tmp_path)
    assert main(["games", "--add", str(folder)]) == 0
    edit(folder / GAME, "Heron Marsh", "Heron Fen")
    assert find_game("heron-marsh").title == "Heron Fen"
    (tmp_path / "elsewhere").mkdir()
    folder = folder.rename(tmp_path / "elsewhere" / folder.name)
    assert "the folder is gone" in left_out()[0]
    assert main(["games", "--add", str(folder)]) == 0
    assert find_game("heron-marsh").folder == folder and not left_out()


def test_a_folder_as_people_really_save_it_is_the_same_game(folder):
    def essence():
        game, scenario = find_scenario("heron-marsh")
        return game.nations, scenario.id, scenario.facts, scenario.sides, scenario.forces

    clean = essence()
    edit(folder / GAME, "northern = { name", "NORTHERN = { Name")
    edit(folder / GAME, "modern_battles", "Modern Battles")
    edit(folder / GAME, "move = 3", 'move = "3,0"')
    edit(folder / MAP, '["0404", "0605"]', '[404, "605"]')
    edit(folder / SCENARIO, '"armor", factors = "4-2-12"', '"Armor", factors = "4 \u2013 2 \u2014 12"')
    edit(folder / SCENARIO, 'nation = "southern"', 'Nation = " Southern"')
    for name in (GAME, MAP, SCENARIO):
        (folder / name).write_text((folder / name).read_text("utf-8"), "utf-8-sig", newline="\r\n")
    (folder / MAP).write_bytes((folder / MAP).read_bytes().replace(b"\n", b""))
    (folder / SCENARIO).rename(folder / "scenarios" / "First Light.TOML")
    (folder / "scenarios" / "._First Light.TOML").write_bytes(b"\0\5\x16\7")
    (folder / "maps").rename(folder / "Maps")
    folder.rename(folder.with_name("Héron Marsh"))
    assert essence() == clean
