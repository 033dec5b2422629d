import pytest

from assistant.rules.objective_moscow.arrivals.schedule import due_units
from assistant.units import WAITING
from tests.assistant.rules.objective_moscow.arrivals.support import breach_of, offered, setting_up
from tests.assistant.rules.objective_moscow.positions import playing, position

CAMPAIGN = "contemporary-campaign"


def waiting(force, counter, count=1, name="r"):
    return "".join(f'{name}{index} {counter} reinforcements force = "{force}"\n' for index in range(count))


def reinforcing(units, more="", phasing="us", turn=2, **settings):
    return playing(units, more, phase="replacement", phasing=phasing, turn=turn, **settings)


def due(game):
    return list(game.options("place", "unit")) if game.step == "om.reinforce" else []


def test_americans_arrive_in_a_friendly_port_even_next_to_the_enemy():
    ports = '[map.hexes]\nmajor-port = ["0303", "0808"]\nminor-port = ["0505"]'
    units = waiting("nw-american-2", "american armor 13-16-5") + "s soviet armor 5-6-5 0304\nt soviet armor 5-6-5 0808"
    game = reinforcing(units, ports, country="west-germany")
    assert sorted(offered(game, "r0")) == ["0303", "0505"]
    assert breach_of(game, "place", to="0101").case == "19.15"
    assert game.do("place", to="0303").where("r0") == "0303"


def test_only_americans_and_norwegians_arrive_in_norway():
    units = waiting("italian-air", "italian fighter-bomber 9-9-18")
    units += waiting("nw-american-air-2", "american bomber 82-2-80", name="a")
    lands = '[map.hexes]\nnorway = ["0101"]\nfrance = ["0505"]\nmajor-airbase = ["0101", "0505"]'
    game = reinforcing(units, lands, country="")
    assert (list(offered(game, "r0")), list(offered(game, "a0"))) == (["0505"], ["0101", "0505"])


@pytest.mark.parametrize(("turn", "units"), [(1, []), (2, ["r0"]), (6, ["r0"])])
def test_a_unit_is_due_from_its_turn_on(turn, units):
    tanks = waiting("nw-american-2", "american armor 13-16-5")
    assert [unit.id for unit in due_units(position(tanks, phase="replacement", phasing="us", turn=turn))] == units


def test_a_unit_may_be_withheld():
    game = reinforcing(waiting("nw-american-2", "american armor 13-16-5")).do("end-phase")
    assert game.where("r0") == WAITING
    assert "Reinforcements held back: 1." in [line.text for line in game.lines]


def test_the_norwegians_go_to_their_own_hexes_with_one_tap():
    game = setting_up("nato-front")
    game.do("correct-turn", side="us", turn=1, phase="us/replacement")
    while game.step != "om.reinforce":
        game.do("skip" if game.step == "questions" else "end-phase")
    hexes = [unit.location for unit in game.do("place-fixed").position.units_of("norwegian-1")]
    assert hexes == ["NW3518", "NW3713", "NW3722", "NW3530", "NW3518", "NW3518"]


def test_in_the_campaign_americans_arrive_in_a_box_by_themselves():
    game = reinforcing(waiting("american-east-5", "american armor 9-11-5"), scenario=CAMPAIGN, turn=5)
    assert game.where("r0") == "box:eastern-usa"


@pytest.mark.parametrize(("turn", "count"), [(10, 0), (11, 1), (13, 1), (14, 2)])
def test_fighters_come_in_instalments(turn, count):
    units = waiting("american-fighters", "american fighter 0-6-14", 5)
    assert len(due_units(position(units, phase="replacement", phasing="us", scenario=CAMPAIGN, turn=turn))) == count


def test_the_chinese_are_asked_for_their_spare_air_units_on_turn_11_and_take_two():
    settings = {"scenario": CAMPAIGN, "phasing": "chinese", "turn": 11, "country": "china"}
    game = reinforcing("c chinese infantry 1-1-2 0101", '[map.hexes]\nmajor-airbase = ["0505"]', **settings)
    (question,) = game.form("answer").fields
    game.do("answer", picks={question.name: "fighter-bomber 4-4(9) x3, bomber 49-2-26"})
    assert len(due(game)) == 3
    game.do("place", to="0505").do("place", to="0505")
    assert (len(game.position.stacks["0505"]), due(game)) == (2, [])


@pytest.mark.parametrize(
    ("first", "units", "whereabouts"),
    [("", [], "Turn 1, if the North"), ("north-korean", ["r0"], "Turn 1"), ("south-korean", [], "Not in this game")],
)
def test_americans_come_to_korea_only_if_the_north_attacks_first(first, units, whereabouts):
    ledger = f'[ledger]\nfirst-to-attack = "{first}"' * bool(first)
    marines = waiting("american-1", "american marine 4-5-4")
    game = reinforcing(marines, ledger, scenario="korea-minigame", phasing="south-korean")
    assert due(game) == units
    assert game.position.rules.whereabouts(game.position, game.position.unit("r0")).startswith(whereabouts)


@pytest.mark.parametrize(("ruling", "left"), [("true", 2), ("false", 0)])
def test_ten_by_rail_may_be_read_as_a_limit_on_arrivals(ruling, left):
    settings = {"scenario": "china-front", "phasing": "chinese", "sheet": "SE", "last": "0230", "country": "china"}
    game = reinforcing(
        waiting("chinese-1", "chinese infantry U-2", 12), f"[switches]\nten-by-rail = {ruling}", **settings
    )
    for label, count in (("SE0125", 3), ("SE0126", 3), ("SE0127", 3), ("SE0128", 1)):
        game.do("place", count=count, to=label)
    assert len(due(game)) == left


def test_the_turn_record_says_what_comes_when_and_where():
    start = setting_up(CAMPAIGN).position
    (section,) = (section for section in start.rules.record(start) if section.title == "Reinforcements")
    entries = {entry.text: entry.value for entry in section.entries}
    assert entries["American infantry: 9 units, in the Eastern USA box"] == "Turn 9"
    assert entries["Chinese air units, on a Friendly airbase"] == "Turns 11 to 23: 2 each"
    assert entries["American 0-8-14 fighters: 2 units, on a Friendly airbase"] == "Turns 16, 25: 1 each"
