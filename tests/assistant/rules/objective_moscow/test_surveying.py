"""The sizes of the sheets here, and how they overlap, are made up."""

from dataclasses import replace
from random import Random

import pytest

from assistant.engine.forms import vetted
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import rules_for
from assistant.engine.state import State
from assistant.engine.transition import attempt
from assistant.files.catalog import find_scenario
from assistant.rules.objective_moscow import geography
from assistant.rules.objective_moscow.surveying import Survey
from assistant.setting import Setting
from tests.assistant.rules.objective_moscow.positions import playing, position
from tests.support.games import action
from tests.support.moscow_box import made_up_map


def surveying(scenario):
    """A game that has only the survey to do, and a unit in SW3810."""
    game, played = find_scenario(f"objective-moscow/{scenario}")
    table = playing("a soviet armor 3-3-5 SW3810", sheet="SW", last="3952")
    state = State(phasing="soviet", units=table.position.state.units)
    start = Position(rules_for(game, played), Setting(game, played, played.facts), state)
    start = replace(start, state=replace(state, steps=tuple(Survey().before_set_up(start))))
    table.position = attempt(start, "", None, Random(0)).position
    return table


def test_the_sheet_s_size_is_asked_for_and_must_hold_what_the_rulebook_names():
    table = surveying("nato-front")
    for last, fault in (("1010", "leave off the map"), ("SW3940", "not on the NW sheet")):
        assert fault in table.form("answer", picks={"sheet/NW": last, "sheet/NWlow": "even"}).notes[0].text
        assert not table.form("answer", picks={"sheet/NW": last, "sheet/NWlow": "even"}).ready
    table.do("answer", picks={"sheet/NW": "NW3940", "sheet/NWlow": "even"})
    assert (len(table.position.board.neighbours), table.position.step) == (39 * 40, None)
    assert not Survey().before_set_up(table.position)


def test_joining_the_sheets_keeps_a_unit_in_the_overlap():
    table = surveying("contemporary-campaign").do("skip")
    assert not table.form("answer", picks={"overlap/NW/SW": "NE0115/SE3816"}).ready
    table.do("answer", picks={"overlap/NW/SW": "sw3816 nw0115"})
    assert (table.where("a"), table.position.step) == ("NW0109", None)
    assert geography.printed(table.position, "SW3810", "SW9999") == {"NW0109"}
    assert "not joined" in table.lines[-1].text


def test_a_typed_map_is_not_asked_about():
    assert not Survey().before_set_up(position("a soviet armor 3-3-5 NW0101", sheet="NW"))


def test_an_answer_about_a_hex_can_be_corrected():
    play = Play(position("a soviet armor 3-3-5 0101"), "soviet", Random(0))
    draft = action("correct-feature", hexes=["0505", "0506"], group="port", place="minor-port")
    form, correct = Survey.corrections[draft.verb]
    correct(play, vetted([form(play.now, draft)], draft))
    assert geography.hexes_in(play.now, "minor-port") == {"0505", "0506"}


@pytest.mark.parametrize("scenario", ["nato-front", "korea-minigame"])
def test_the_made_up_map_leaves_nothing_unknown_and_drowns_nobody(scenario):
    game, played = find_scenario(f"objective-moscow/{scenario}")
    setting = Setting(game, played, {**played.facts, **made_up_map(game, played)})
    assert not any(map(setting.places.in_doubt, game.places))
    fixed = {label for force in played.forces for _, label in force.counters}
    assert fixed.isdisjoint(setting.board.by_terrain["sea"])
