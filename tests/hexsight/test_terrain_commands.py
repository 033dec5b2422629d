import json

import pytest

from assistant.board import Board
from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy
from calibration.calibration import save
from hexsight.cli import main
from tests.calibration.survey.maps import EXAMPLES, RIVER, ROAD, TERRAIN, calibrated

PAINTED = [f"{label}={name}" for label, name in EXAMPLES.items()]


@pytest.fixture(scope="module")
def board(tmp_path_factory):
    save(calibrated(), file := tmp_path_factory.mktemp("survey") / "map.board")
    return file


@pytest.fixture
def answer(capsys):
    def run(*words):
        assert main([*map(str, words), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def typed(links):
    return ["/".join(link) for link in links]


def test_survey_answers_for_every_hex_and_line(board, answer):
    examples = [word for text in PAINTED for word in ("--example", text.lstrip("0").upper())]
    lines = "--hexside", ",".join(typed(RIVER[:2])) + "=river", "--route", ",".join(typed(ROAD[:2])) + "=rail"
    found = answer("survey", "--board", board, *examples, *lines, "--absent", typed(RIVER)[-1] + "=river")
    assert {label: guess["name"] for label, guess in found["terrain"].items()} == TERRAIN
    assert found["terrain"]["0303"] == {"name": "woods", "sure": True}
    assert [link for link, seen in found["hexsides"]["river"].items() if seen["present"]] == typed(RIVER[:-1])
    assert [link for link, seen in found["routes"]["rail"].items() if seen["present"]] == typed(ROAD)


def test_survey_marks_doubts_for_a_person(board, capsys):
    assert main(["survey", "--board", str(board), "--example", "0106,0505,1004=clear"]) == 0
    assert " 0106 0107" in (text := capsys.readouterr().out)
    assert " 0303? " in text


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "give some examples"),
        ("--example 0203", "write where and what"),
        ("--example 4040=woods", "--example 4040=woods: hex 4040 is not on the map"),
        ("--example 0203=woods --example 203=clear", "contradicts"),
        ("--hexside 0203=river", "not a hexside"),
        ("--hexside 0101/off=river", "only a route can leave the map"),
        ("--route 0203/0206=road", "do not touch"),
        ("--route 0203/0204=road --absent 0203/0204=rail", "unknown line 'rail'"),
    ],
)
def test_survey_names_the_cause_of_a_bad_example(board, capsys, words, cause):
    assert main(["survey", "--board", str(board), *words.split()]) == 2
    assert cause in capsys.readouterr().err


def test_proposals_are_stored_only_when_accepted(home, answer):
    copy = Copy(*find_scenario("bundeswehr"), home)
    copy.folder.mkdir(parents=True)
    save(calibrated(), copy.calibration)
    found = answer("terrain", "bundeswehr", "--mark", *PAINTED, ",".join(typed(RIVER[:2])) + "=river")
    assert (found["terrain"]["0304"], found["proposed"]["terrain"]["0304"]["name"]) == (None, "woods")
    found = answer("terrain", "bundeswehr", "--accept", "terrain", "river")
    assert {label: found["terrain"][label] for label in TERRAIN} == TERRAIN
    shipped = Board(copy.scenario.facts).hexsides("river")
    assert found["layers"]["river"] == {"hexsides": typed(RIVER + shipped), "complete": False}


def test_a_map_is_typed_in_and_taken_back_with_no_photo(answer):
    marks = "0203,204=Grove", "off/0101/0102=road", "0126,0226=seoul", "0105,3905=north korea"
    found = answer("terrain", "dmz", "--mark", *marks, "--complete", "road")
    assert (found["terrain"]["0204"], found["places"]["seoul"]) == ("grove", ["0126", "0226"])
    assert found["layers"]["road"] == {"hexsides": ["0101/0102", "0101/off"], "complete": True}
    assert {"2002", "2020"} & set(found["places"]["north-korea"]) == {"2002"}
    found = answer("terrain", "dmz", "--reopen", "road", "--erase", "0204=grove", "0101/off=road", "all=seoul")
    assert (found["terrain"]["0203"], found["terrain"]["0204"], found["places"]["seoul"]) == ("grove", None, None)
    assert found["layers"]["road"] == {"hexsides": ["0101/0102"], "complete": False}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("0303=swamp", "unknown name 'swamp'"),
        ("0303=zagreb", "gives Zagreb 19 hexes, not 1"),
        ("0101/off=river", "not on the edge"),
        ("--accept all", "until the map has been calibrated"),
    ],
)
def test_a_refused_command_changes_nothing(home, capsys, words, cause):
    assert main(["terrain", "yugoslavia", "--mark", "0202=woods", *words.split()]) == 2
    assert cause in capsys.readouterr().err
    assert Copy(*find_scenario("yugoslavia"), home).facts() == {}
