from contextlib import closing
from random import Random

import pytest

from assistant.engine.secrets import hidden_from
from assistant.engine.state import bottom_first
from assistant.errors import Impossible
from assistant.history import past_view
from assistant.match import Match
from assistant.overlays import overlay_form
from assistant.seating import preview_for
from assistant.views import view
from protocol.codec import dumps
from tests.assistant.rules.objective_moscow.arrivals.support import setting_up
from tests.assistant.rules.objective_moscow.movement.helpers import playing as moving
from tests.assistant.rules.objective_moscow.positions import position
from tests.support.games import action

UNITS = """
    under soviet armor 7-9-5 0505
    top soviet corps-hq 1-1-5 0505
    open soviet armor 5-6-5 0808
    beside soviet armor 4-5-5 0808
    foe american armor 13-16-5 0202
"""
WOODS = '[map.hexes]\nforest = ["0505", "0506"]\n'


@pytest.fixture
def match(tmp_path):
    with closing(Match.start_from(tmp_path / "game", position(UNITS, WOODS), tmp_path, Random(0), True)) as match:
        yield match


def test_opponents_and_onlookers_see_only_the_top_unit_and_the_count(match):
    for seat in ("us", ""):
        seen = view(match, seat)
        stack = sorted((each.level, each.name) for each in seen.counters.values() if each.hex == "0505")
        assert stack == [(0, "A hidden unit"), (1, "Soviet corps HQ 1-1-5")]
        assert {each.face for each in seen.counters.values()} <= seen.faces.keys()
        told = dumps((seen.counters, seen.prompt, seen.supply, seen.record, seen.log, seen.tools))
        assert "7-9-5" not in told
        assert '"under"' not in told
    assert "under" not in past_view(match, 0, "us").counters


def test_the_owner_sees_all_behind_a_hand_over(match):
    seen = view(match, "soviet", shared=True)
    assert seen.counters["under"].name == "Soviet armor 7-9-5"
    assert seen.prompt.secret


def test_only_the_terrain_of_14_0_hides_and_nothing_does_by_mail():
    assert hidden_from(position(UNITS, WOODS), "us") == {"under"}
    assert not hidden_from(position(UNITS, '[map.hexes]\nswamp = ["0505"]\n'), "us")
    assert not hidden_from(position(UNITS, WOODS + "[switches]\nplay-by-mail = true\n"), "us")


def test_no_correction_or_overlay_looks_beneath(match):
    listed = preview_for(match.position, "us", action("correct-unit")).fields[0].options
    assert "under" not in [option.value for option in listed]
    with pytest.raises(Impossible, match="hidden from you"):
        preview_for(match.position, "us", action("correct-unit", unit="under"))
    zones = action("overlay", show="zones/soviet")
    assert "0504" not in overlay_form(match.position, zones, "us").marks[0].hexes
    assert "0504" in overlay_form(match.position, zones, "soviet").marks[0].hexes


def test_the_owner_picks_the_top_unit(match):
    match.act("soviet", action("correct-stack", unit="under"))
    assert hidden_from(match.position, "us") == {"top"}


def test_the_log_does_not_name_a_unit_that_stays_hidden(match):
    match.act("soviet", action("correct-unit", unit="under", marks="moved"))
    assert "Soviet armor" in view(match, "soviet").log[-1].text
    assert view(match, "us").log[-1].text.startswith("Corrected by hand: a hidden unit in 0505")
    assert "7-9-5" not in view(match, "us").log[-1].text


def order(game, label):
    return [unit.id for unit in bottom_first(game.position.state, game.position.stacks[label])]


def told(game):
    """What the US player reads in the log."""
    return " ".join(line.cover if line.audience else line.text for line in game.lines)


def test_a_stack_that_moves_keeps_its_order_and_the_enemy_reads_only_where_it_went():
    game = moving(UNITS, WOODS).do("move", unit="top", picks={"with": "under"}, to="0506")
    assert order(game, "0506") == ["under", "top"]
    assert told(game).endswith(" ".join(["A Soviet unit moves from 0505 to 0506."] * 2))
    assert game.lines[-1].text == "Soviet armor 7-9-5 moves from 0505 to 0506 for 2 MP."


def test_a_stack_keeps_its_order_in_the_open_too():
    game = moving(UNITS).do("move", unit="beside", picks={"with": "open"}, to="0809")
    assert order(game, "0809") == ["open", "beside"]


@pytest.mark.parametrize(("mover", "stack"), [("under", ["under", "host"]), ("top", ["host", "top"])])
def test_only_a_unit_that_was_seen_lands_on_top_of_friends_in_cover(mover, stack):
    game = moving(UNITS + "host soviet motorized 4-4-5 0506", WOODS).do("move", unit=mover, to="0506")
    assert order(game, "0506") == stack
    assert "7-9-5" not in told(game)


def test_a_unit_that_sets_up_on_friends_in_cover_is_not_named():
    game = setting_up("korea-minigame")
    tank, division = (unit.id for unit in game.position.units_of("north-korean")[1:3])
    game.do("correct-terrain", hexes="SE1040", terrain="rough")
    game.do("place", unit=division, to="SE1040").do("place", unit=tank, to="SE1040")
    assert order(game, "SE1040") == [tank, division]
    assert "armor" not in told(game)


def test_an_attack_preview_does_not_tell_aircraft_from_land_units():
    def preview(beneath):
        units = f"x soviet {beneath} 0505\ntop soviet armor 4-4-5 0505\nfoe american armor 13-16-5 0504"
        return moving(units, WOODS, phase="combat", phasing="us").form("attack", target="0505")

    assert preview("fighter 0-8-15") == preview("armor 7-9-5")


def test_the_supply_overlay_leaves_out_a_hidden_unit():
    start = moving(UNITS.replace("7-9-5 0505", "7-9-5 0505 supplied = false"), WOODS).position
    supply = action("overlay", show="supply")
    assert overlay_form(start, supply, "soviet").marks
    assert not overlay_form(start, supply, "us").marks
