import json
import re
import shlex
import tomllib
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest
import tomlkit

from assistant.engine.transition import begin, opening
from assistant.files.added import read_added
from assistant.files.checking import check
from assistant.files.games import shipped_folders, shipped_game
from assistant.files.mistakes import line_of
from assistant.setting import Setting
from hexsight.cli import main
from tests.support.added_games import GAME, MAP, PAGE, SCENARIO, edit, write_example


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write_example(tmp_path)


def test_the_manuals_commands_print_what_it_shows(folder, capsys):
    clean, broken = re.findall(r"```console\n(.*?)```", PAGE, re.DOTALL)

    def run(session, status):
        for command, answer in re.findall(r"\$ hexsight (.*)\n([^$]*)", session):
            assert main(shlex.split(command)) == status
            assert capsys.readouterr().out.replace("\\", "/") == answer

    run(clean, 0)
    edit(folder / MAP, "0703", "0903")
    edit(folder / SCENARIO, "turns = 4", "turn = 4")
    edit(folder / SCENARIO, "4-2-12", "4-2")
    run(broken, 2)


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        (GAME, '"Heron Marsh"', "\u201cHeron Marsh\u201d", "straight quotes"),
        (GAME, 'title = "Heron Marsh"', "Heron Marsh, typed in May", "begin a title or a remark with #"),
        (GAME, "modern_battles", "../games/ossel", "unknown system"),
        (GAME, 'colour = "#35506b"', 'color = "#35506b"', "Did you mean colour?"),
        (GAME, "#e0c27a", "sand", "not a colour"),
        (GAME, "marsh = { move", "mrash = { move", "Did you mean marsh?"),
        (GAME, "move = 3", 'move = "1,500"', "thousands or decimals"),
        (GAME, "infantry-u-8", "infantry-u-9", "Did you mean southern-infantry-u-8?"),
        (GAME, "[charts.mix]", "[charts.cells.activ]", "Did you mean active?"),
        (MAP, '"0202"', "0202", "begins with 0 in quotes"),
        (MAP, '"0702"', '"0404"', "already town"),
        (MAP, '"0702"', "true", "expected text"),
        (MAP, "0503/0504", "0503/0505", "do not touch"),
        (MAP, '"0402", ', "", "do not touch"),
        (MAP, '"0806"', '"last"', "not a hex number"),
        (SCENARIO, '"marsh"', '"fen"', "unknown map"),
        (SCENARIO, "turns = 4", "turns = 0", "expected 1 to"),
        (SCENARIO, "turns = 4", "turns = 4\nTurns = 5", "given twice"),
        (SCENARIO, "turns = 4", 'like = "first-light"', "like itself"),
        (SCENARIO, '"south", "north"', '"south", "south"', "each side once"),
        (SCENARIO, '["southern"]', '["suothern"]', "Did you mean southern?"),
        (SCENARIO, "[2, 1, 1, 0]", "[2, 1]", "each of the 4 turns"),
        (SCENARIO, "{ north = 2 }", "{ west = 2 }", "unknown side"),
        (SCENARIO, "points_for_a_unit", "points_for_unit", "Did you mean points_for_a_unit?"),
        (SCENARIO, '"0605", points', '"0607", points', "not on the map"),
        (SCENARIO, '2, holder = "south"', '2, holder = "southern"', "unknown holder"),
        (SCENARIO, '"0304"]', '"0404"]', "do not stack"),
        (SCENARIO, 'id = "relief"', 'id = "Garrison"', "same id"),
        (SCENARIO, '"armor"', '"armour"', "Did you mean armor?"),
        (SCENARIO, "count = 3", "count = 1.5", "whole number"),
        (SCENARIO, "turn = 2", "turn = 5", "expected 0 to 4"),
        (SCENARIO, "turn = 2", "paradrop = true", "standard rules have no such thing"),
    ],
)
def test_one_slip_is_one_mistake_on_its_own_line(folder, name, old, new, cause):
    line = edit(folder / name, old, new)
    (mistake,) = check(folder / GAME)
    assert (mistake.file, mistake.line) == (folder / name, line) and cause in mistake.text


def test_a_missing_key_is_put_down_to_its_table(folder):
    line = edit(folder / SCENARIO, 'name = "Vanguard"', "") - 2
    assert [(each.line, each.text) for each in check(folder)] == [(line, "forces[2].name: missing")]


def test_an_inherited_mistake_is_reported_once_and_where_it_is_written(folder):
    (folder / "scenarios" / "later.toml").write_text('title = "Later"\nlike = "first-light"\nwithout = ["releif"]')
    line = edit(folder / SCENARIO, '"0406"', '"0409"')
    assert [(each.file.stem, each.line) for each in check(folder)] == [("first-light", line), ("later", 3)]


def test_another_encoding_is_named_with_its_line(folder):
    line = edit(folder / SCENARIO, "Reedham", "Röhricht")
    (folder / SCENARIO).write_text((folder / SCENARIO).read_text("utf-8"), "cp1252")
    assert [(each.line, each.text) for each in check(folder)] == [(line, "not UTF-8 text; save it as UTF-8")]


def test_borrowed_rules_get_what_their_own_scenarios_give_them(tmp_path):
    file = write_example(tmp_path, "long-dawn") / "scenarios" / "seven-turns.toml"
    assert check(file) == []
    line = edit(file, "[special]", '[special]\nsupply_length = "far"')
    assert [(each.line, each.text) for each in check(file)] == [
        (line, "special.supply_length: expected a whole number")
    ]


@pytest.mark.parametrize("name", shipped_folders())
def test_our_own_games_pass_and_each_can_be_borrowed_whole(name, tmp_path):
    assert check(shipped_folders()[name]) == []
    scenarios = [scenario.id for scenario in shipped_game(name).scenarios]
    (tmp_path / "game.toml").write_text(f'title = "Ours"\nlike = "{name}"\nscenarios = {scenarios}')
    assert check(tmp_path) == []


def test_all_the_mistakes_of_a_position_come_at_once(folder, capsys):
    Path("position.toml").write_text(
        """game = "yugoslavia"
        phasing = "swiss"
        [cells.active]
        1 = "A1 A1"
        [units]
        tanks = { nation = "soviet", type = "tank", factors = "4-2-12", hex = "9999" }
        guns = { nation = "sovet", type = "artillery", factors = "5-1-7/1-9", hex = 501 }
        """
    )
    assert main(["check", "position.toml", "--json"]) == 2
    said = capsys.readouterr()
    assert [each["line"] for each in json.loads(said.out)["mistakes"]] == [2, 4, 6, 6, 7]
    assert said.err == "hexsight: 5 mistakes in position.toml\n"


def test_a_copy_is_known_by_its_place_or_is_named(folder, home, capsys):
    (file := home / "copies" / "yugoslavia" / "copy.toml").parent.mkdir(parents=True)
    file.write_text('[map.hexes]\nwods = [505]\ntown = [\n505,\n9999]\n[mix]\nsoviet-armor-u-21 = ["4-2-12"]')
    Path("copy.toml").write_bytes(file.read_bytes())
    for words in ([], [str(file.parent)], ["copy.toml", "--copy", "yugoslavia"]):
        assert main(["check", *words]) == 2
        assert re.findall(r"copy.toml:(\d)", capsys.readouterr().out) == ["2", "5", "7"]
    assert main(["check", "copy.toml"]) == 2
    assert "give --copy GAME" in capsys.readouterr().err


def test_lines_are_found_within_values_that_span_several():
    text = 'a = """\n[b]\n"""\n[b]\nc = [  # ]\n  [1,\n   2],\n  { d = [\n  3] },\n]\r\ne.f = 1\n'
    paths = [("a",), ("b",), ("b", "c", 0, 1), ("b", "c", 1, "d", 0), ("b", "e", "f"), ("b", "absent"), ("absent",)]
    assert [line_of(text, keys) for keys in paths] == [1, 4, 7, 9, 11, 4, 1]


def places_in(value, keys=()):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield (*keys, key)
        yield from places_in(value[key], (*keys, key))


@pytest.mark.slow
@pytest.mark.parametrize("name", [GAME, MAP, SCENARIO])
def test_whatever_is_typed_for_any_value_the_game_is_refused_or_can_start(folder, name):
    random, whole = Random(1), tomllib.loads((folder / name).read_text("utf-8"))
    for *path, last in places_in(whole):
        for wrong in random.sample([None, "", "x", -1, 10**9, 1.5, True, [], [[]], {}, [{}], {"x": 1}], 3):
            table = changed = deepcopy(whole)
            for key in path:
                table = table[key]
            table[last] = wrong
            if wrong is None:
                del table[last]
            (folder / name).write_text(tomlkit.dumps(changed), "utf-8")
            if game := (added := read_added(folder)).game:
                setting = Setting(game, game.scenario(), game.scenario().facts)
                position = begin(opening(setting), random).position
                assert position.rules.score(position).sides
            assert all(mistake.line for mistake in added.mistakes)
