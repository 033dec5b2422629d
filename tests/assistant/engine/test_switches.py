"""Setting switches: in a game, in a position file and on the command line; and what an export keeps."""

import json
from contextlib import closing

import pytest

from assistant.errors import BadInput, Impossible
from assistant.files.positions import read_position
from assistant.match import Match
from assistant.views import view
from hexsight.cli import main
from tests.assistant.rules.scenes import PAIR, board, fighting, logged, resolve, scene
from tests.assistant.rules.switching import switched
from tests.support.games import action, position_text

OUTWARD = "retreat-outward"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line: (main(line.split()), *capsys.readouterr())


@pytest.fixture
def saved(tmp_path, home):
    return lambda: closing(Match.open(tmp_path / "game", home))


def changing(name, setting):
    return {"switch": name, name: setting}


def test_a_switch_changed_in_the_middle_of_a_retreat_holds_at_once():
    game = resolve(fighting(PAIR, "D2"))
    assert "0807" not in game.options("retreat", "route")
    game.do("correct-switch", side="soviet", picks=changing(OUTWARD, "off"))
    assert "0807" in game.options("retreat", "route")
    assert logged(game, "7.74").startswith("Ruling retreat-outward (off):")


@pytest.mark.parametrize("picks", [changing("b-1-bombers", "on"), changing(OUTWARD, "maybe"), {}])
def test_only_this_games_switches_can_be_set_and_only_on_or_off(picks):
    with pytest.raises(Impossible):
        fighting(PAIR).do("correct-switch", picks=picks)


@pytest.mark.parametrize("line", ["retreat-inward = false", 'retreat-outward = "off"'])
def test_a_position_with_a_bad_switch_names_it(line):
    with pytest.raises(BadInput, match="retreat-"):
        scene(PAIR, more=f"[switches]\n{line}")


def test_a_changed_ruling_is_saved_shown_to_everyone_and_undone(run, saved):
    def unusual(match):
        sections = view(match, "soviet").record.sections
        return [entry.case for part in sections if "rulings" in part.title for entry in part.entries]

    run("new yugoslavia/relief-column game")
    with saved() as match:
        match.act("nato", action("correct-switch", picks=changing(OUTWARD, "off")))
    with saved() as match:
        assert unusual(match) == ["7.74"]
        match.undo(["nato"])
        assert (unusual(match), match.position.state.switches) == ([], {})


def test_new_sets_switches_and_does_not_ask_about_them_again(run, saved):
    assert run(f"new dmz/battle-for-seoul game --on b-1-bombers --off {OUTWARD} --off guns-in-contact")[0] == 0
    with saved() as match:
        assert match.position.state.switches == {"b-1-bombers": True, OUTWARD: False, "guns-in-contact": False}
        assert match.position.step.kind != "choose-options"


def test_an_option_left_open_is_asked_before_the_set_up(run, saved):
    run("new dmz/battle-for-seoul game")
    with saved() as match:
        assert match.position.step.kind == "choose-options"
        match.act("north", action("options"))
        while match.position.step.kind == "questions":
            match.act(match.acting_seat(match.position.all_sides), action("skip"))
        assert match.position.state.switches == {"b-1-bombers": False}


def test_new_overrides_a_positions_switch(run, saved, tmp_path):
    (tmp_path / "p.toml").write_text(position_text(PAIR, board=board(switched(OUTWARD, False))))
    run(f"new p.toml game --on {OUTWARD}")
    with saved() as match:
        assert match.position.state.switches == {OUTWARD: True}


def test_new_refuses_another_games_switch_and_writes_nothing(run, tmp_path):
    status, _, error = run("new yugoslavia/civil-war game --on b-1-bombers")
    assert (status, error.count("\n"), "b-1-bombers" in error) == (2, 1, True)
    assert not (tmp_path / "game").exists()


def test_new_refuses_a_switch_that_is_both_on_and_off(run):
    assert run(f"new yugoslavia/civil-war game --on {OUTWARD} --off {OUTWARD}")[0] == 2


def test_games_lists_one_games_switches(run):
    status, out, _ = run("games dmz")
    assert status == 0
    assert "b-1-bombers (19.3), usually off" in out
    assert "retreat-outward (7.74), usually on" in out
    assert "yugoslavia" not in out
    assert run("games chess")[0] == 2


def test_every_switch_has_its_own_name_a_case_and_two_readings(run):
    for game in json.loads(run("games --json")[1])["games"]:
        switches = game["switches"]
        assert len({switch["id"] for switch in switches}) == len(switches)
        assert all(switch["case"] and switch["on"] != switch["off"] for switch in switches)


@pytest.mark.parametrize(
    ("game", "head", "units"),
    [
        (
            "yugoslavia",
            'scenario = "civil-war"\nturn = 6\nphasing = "croatian"',
            """a yugoslav armor U-12 0303 side = "croatian", marks = ["moved"]
            b yugoslav armor 3-2-12 0909
            c soviet armor U-12 reinforcements side = "croatian", force = "rifle-division"
            d american cavalry U-12 exited""",
        ),
        (
            "dmz",
            "turn = 3",
            """a south-korean infantry U-8 0303 formation = "RR"
            b north-korean infantry 3-3-8 0909 formation = "27"
            d north-korean armor U-12 exited formation = "1A\"""",
        ),
    ],
)
def test_an_export_keeps_switches_sides_formations_and_words(run, saved, tmp_path, game, head, units):
    more = switched(OUTWARD, False) + '[ledger]\n"exit/d" = "south"'
    (tmp_path / "p.toml").write_text(position_text(units, game, head, board(more)))
    assert [run(line)[0] for line in ("new p.toml game", "export game --out q.toml", "new q.toml again")] == [0, 0, 0]
    typed, exported = (read_position(tmp_path / name).position.state for name in ("p.toml", "q.toml"))
    assert (exported.units, exported.phasing, exported.switches) == (typed.units, typed.phasing, {OUTWARD: False})
    assert exported.ledger["exit/d"] == "south"
    assert run("export again")[1] == (tmp_path / "q.toml").read_text()
