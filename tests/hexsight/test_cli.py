import json
import os
import subprocess
import sys

import pytest

import hexsight
from hexsight.cli import main
from hexsight.libraries import system_libraries
from tests.support.games import CLEAR_MAP, position_text

UNITS = """
    a soviet armor 4-2-12 0504
    g soviet artillery 5-1-7/1-9 0501
    d yugoslav infantry 2-4-8 0505
    s yugoslav infantry 1-2-4 1210 supplied = false
"""


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "p.toml").write_text(position_text(UNITS, board=CLEAR_MAP + '[map.hexes]\nwoods = ["0505"]'))
    (tmp_path / "bare.toml").write_text(position_text(UNITS, board=""))
    (tmp_path / "empty.toml").touch()

    def running(line):
        status = main(line.split())
        return status, *capsys.readouterr()

    return running


def test_games_lists_scenarios_and_their_lengths(run):
    listed = {game["id"]: game["scenarios"][0] for game in json.loads(run("games --json")[1])["games"]}
    assert (listed["yugoslavia"]["id"], listed["yugoslavia"]["turns"]) == ("thrust-for-zagreb", 16)
    assert "ossel/bridges-at-dawn" in run("games")[1]


@pytest.mark.parametrize(
    ("question", "wanted", "for_a_person"),
    [
        ("attack --by a,g --on d --table Mobile --die 1", {"attack": 9, "column": "+1", "result": "D2"}, "column +1"),
        ("attack --air 6 --on d", {"attack": 6, "table": "mobile", "column": "0"}, "Ground Support adds 6"),
        ("moves a", {"moves": {}}, "cannot move"),
        ("zone s", {"hexes": ["1110", "1111", "1209", "1211"]}, "1110 1111"),
        ("retreat d --hexes 1", {"ends": ["0405", "0506", "0605"], "displaces": False}, "0405 0506 0605"),
        ("supply", {"movement": ["a", "g", "d"], "combat": ["a", "g", "d"]}, "s: out of supply"),
    ],
)
def test_ask_answers_as_json_for_a_person_and_in_python(run, question, wanted, for_a_person):
    status, out, _ = run(f"ask p.toml {question} --json")
    assert status == 0
    assert wanted.items() <= json.loads(out).items()
    assert hexsight.ask("p.toml", question) == json.loads(out)
    assert for_a_person in run(f"ask p.toml {question}")[1]


def test_an_illegal_attack_exits_3_with_its_case(run):
    status, out, _ = run("ask p.toml attack --by g --on d --table active --json")
    assert (status, [breach["case"] for breach in json.loads(out)["illegal"]]) == (3, ["8.15"])
    with pytest.raises(hexsight.Illegal):
        hexsight.ask("p.toml", "attack --by g --on d --table active")


def test_a_missing_fact_exits_4_until_the_copy_has_it(run, home):
    status, out, _ = run("ask bare.toml attack --by g --on d --json")
    assert (status, [need["fact"] for need in json.loads(out)["needs"]]) == (4, ["terrain/0505"])
    copy = home / "copies" / "yugoslavia" / "copy.toml"
    copy.parent.mkdir(parents=True)
    copy.write_text('[map.hexes]\ngrove = ["0505"]\n')
    assert json.loads(run("ask bare.toml attack --by g --on d --json")[1])["column"] == "0"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("ask gone.toml zone a", "gone.toml: no such file"),
        ("ask empty.toml zone a", "empty.toml: the file is empty"),
        ("ask . zone a", ".: is a directory"),
        ("ask p.toml zone nobody", "p.toml: there is no unit 'nobody'"),
        ("ask p.toml attack --by a --on d", "--table"),
        ("ask p.toml attack --by a --on d --table lucky", "unknown table 'lucky'"),
        ("ask p.toml attack --by a --on d --table active --die 7", "--die"),
        ("new chess/opening x.hexsight", "unknown game 'chess'"),
        ("new ossel/dusk x.hexsight", "unknown scenario 'dusk'"),
        ("new ossel nowhere/x.hexsight", "nowhere/x.hexsight: no such file"),
        ("new ossel p.toml", "p.toml: the file exists already"),
        ("serve gone.hexsight --bind 127.0.0.1", "gone.hexsight: no such file"),
        ("serve p.toml --bind 127.0.0.1", "p.toml: not a saved game"),
        ("serve --bind table", "--bind"),
        ("export empty.toml", "empty.toml: the file is empty"),
        ("conquer", "invalid choice: 'conquer'"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(run, tmp_path, line, words):
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    status, out, error = run(line)
    assert (status, out, len(error.splitlines())) == (2, "", 1)
    assert words in error
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_a_saved_game_exports_as_a_position_that_answers_questions_and_starts_a_game(run):
    assert run("new ossel/bridges-at-dawn game.hexsight")[0] == 0
    assert run("export game.hexsight --out out.toml")[0] == 0
    assert hexsight.ask("out.toml", "moves u8")["moves"]["1203"] == 0.5
    assert run("export game.hexsight --out out.toml")[0] == 2
    assert run("new out.toml again.hexsight")[0] == 0
    assert run("export again.hexsight")[1] == run("export game.hexsight")[1]


def test_asking_loads_neither_opencv_nor_kivy(run):
    script = (
        "import sys, hexsight; hexsight.ask('p.toml', 'zone a'); print({'cv2', 'kivy', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"


def test_a_reader_that_has_gone_causes_no_traceback():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([sys.executable, "-m", "hexsight", "games"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_a_missing_system_library_is_named_with_its_package():
    with pytest.raises(hexsight.BadInput, match=r"libGL\.so\.1.*apt install libgl1"), system_libraries():
        raise ImportError("libGL.so.1: cannot open shared object file: No such file or directory")


def test_a_game_by_mail_that_has_not_begun_says_what_to_do_first(run):
    assert run("new objective-moscow/korea-minigame k.hexsight --on play-by-mail")[0] == 0
    assert "nothing has been done yet: host the game" in run("letter write k.hexsight 1.txt")[2]
    assert "this game has no letters" in run("letter withdraw k.hexsight")[2]


def test_a_game_without_tags_says_that_its_own_counters_will_do(run):
    status, _, complaint = run("print angola --tags --out tags.pdf")
    assert status == 2
    assert "has no counter tags; the camera reads its own counters" in complaint


def test_the_app_without_a_display_points_to_the_browser(run, monkeypatch):
    monkeypatch.setattr("mobile.display.why_no_window", lambda: "there is no display")
    status, _, complaint = run("app")
    assert status == 2
    assert "there is no display; to play without the app, open the host's address in a browser" in complaint
