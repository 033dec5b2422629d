"""11.6 to 11.8"""

from random import Random

import pytest

from assistant.errors import Illegal
from assistant.facts import MissingFacts
from assistant.rules.objective_moscow.marks import AIRBORNE, MOBILIZING
from assistant.rules.objective_moscow.results import advance
from protocol.codec import dumps, loads
from tests.assistant.rules.objective_moscow.positions import position
from tests.assistant.rules.objective_moscow.results.fights import Fight, marked
from tests.support.random_player import RandomPlayer

FRONT = "a soviet armor 5-6-5 0504\nd british armor 5-6-5 0505"
LANE = "a soviet armor 5-6-5 0101\nd british armor 5-6-5 0102"
"""With `last="0108"`, the map is one column wide."""


def asked(units, length, more="", **settings):
    start = position(units, more, **settings)
    found = start.rules.retreats(start, start.unit("d"), length)
    return set(found.ends), found.displaces


def friends(*labels, kind="armor 4-5-5"):
    return "".join(f"\nf{label} british {kind} {label}" for label in labels)


def test_a_retreat_keeps_out_of_zones_and_goes_the_whole_distance():
    assert asked(FRONT, 1) == ({"0405", "0506", "0605"}, False)
    assert asked(FRONT, 2)[0] == {"0305", "0306", "0406", "0507", "0606", "0706", "0705"}


def test_a_friend_does_not_cancel_a_zone_but_a_major_river_does():
    assert "0404" not in asked(FRONT + friends("0404", "0405", "0506", "0605"), 1)[0]
    assert "0404" in asked(FRONT, 1, '[map.hexsides]\nmajor-river = ["0504/0404"]')[0]


def test_blocked_hexsides_and_neutral_units_bar_the_way():
    ends, _ = asked(FRONT + "\nn austrian corps-hq 1-1-5 0405", 1, '[map.hexsides]\nblocked = ["0505/0506"]')
    assert ends == {"0605"}


def test_vacant_hexes_come_first_even_where_friends_have_room():
    assert asked(FRONT + friends("0405", "0506"), 1) == ({"0605"}, False)
    assert asked(FRONT + friends("0405", "0506", "0605"), 1) == ({"0405", "0506", "0605"}, True)


def test_an_unknown_hexside_is_asked_for_and_not_guessed():
    with pytest.raises(MissingFacts):
        asked(FRONT, 1, 'unknown = ["blocked"]')


def test_displacement_runs_down_a_chain_without_a_tap():
    fight = Fight("D1", LANE + friends("0103", "0104"), last="0108")
    assert [fight.where(name) for name in ("d", "f0103", "f0104")] == ["0103", "0104", "0105"]


def test_a_friend_is_displaced_twice_if_it_must_be():
    fight = Fight("D2", LANE + friends("0103"), last="0108")
    assert (fight.where("d"), fight.where("f0103")) == ("0104", "0105")


def test_the_retreating_unit_dies_before_a_friend_does():
    fight = Fight("D1", LANE + friends("0103", "0104"), last="0104")
    assert (fight.dead, fight.where("f0103")) == ({"d"}, "0103")


@pytest.mark.parametrize(("ruling", "dead"), [(True, set()), (False, {"d"})])
def test_a_fatal_vacant_route_is_no_route(ruling, dead):
    fight = Fight("D2", LANE + friends("0104"), last="0108", switches={"displace-before-dying": ruling})
    assert fight.dead == dead and any("displace-before-dying" in line.text for line in fight.lines)


def test_every_unit_of_a_hex_is_displaced_where_its_owner_says():
    fight = Fight("D1", FRONT + friends("0405", "0506", "0605") + "\ng british infantry 1-1-4 0506")
    fight.do("retreat", route="0506")
    assert set(fight.options("displace", "to")) == {"0406", "0507", "0606"}
    fight.do("displace", unit="g", to="0507").do("displace", unit="f0506", to="0507")
    assert (fight.where("d"), fight.where("g"), fight.where("f0506")) == ("0506", "0507", "0507")


@pytest.mark.parametrize(("other_base", "ends"), [("0105", {"0103"}), ("0108", set())])
def test_aircraft_are_displaced_only_if_they_have_a_base_in_range(other_base, ends):
    units, bases = (
        LANE + friends("0103", kind="fighter 0-5-3"),
        f'[map.hexes]\nmajor-airbase = ["0103", "{other_base}"]',
    )
    assert asked(units, 1, bases, last="0108", country="west-germany") == (ends, bool(ends))


def test_a_stack_may_split_and_join_again():
    fight = Fight("D1", FRONT + "\nd2 british infantry 1-1-4 0505\nd3 british infantry 2-2-4 0505")
    fight.do("retreat", units="d", route="0506").do("retreat", units=["d2"], route="0405")
    assert set(fight.options("retreat", "route")) == {"0405", "0506", "0605"}
    assert fight.do("retreat", route="0506").where("d3") == "0506"


def test_an_illegal_route_names_its_rule_and_may_be_overridden():
    fight = Fight("D1", FRONT)
    with pytest.raises(Illegal) as refusal:
        fight.do("retreat", route="0404")
    assert refusal.value.breaches[0].case == "11.61"
    assert fight.do("retreat", route="0404", overrides=refusal.value.breaches).where("d") == "0404"


def test_a_mobilizing_unit_neither_retreats_nor_makes_room():
    assert Fight("D1", FRONT, marks={"d": MOBILIZING}).dead == {"d"}
    start = marked(position(LANE + friends("0103"), last="0108"), f0103=MOBILIZING)
    assert start.rules.retreats(start, start.unit("d"), 1).ends == ()


def test_naval_units_ignore_a_retreat():
    fight = Fight("D3", "a soviet bomber 63-5-26 0505\nd american naval -8- 0505", marks={"a": AIRBORNE})
    assert fight.is_over and fight.where("d") == "0505" and fight.cites("13.13")


def test_by_mail_the_attacker_picks_the_route():
    assert Fight("D1", FRONT).side == "us"
    fight = Fight("D1", FRONT, switches={"play-by-mail": True})
    assert fight.side == "soviet"
    assert fight.do("leave").side == "us"


def test_a_retreat_can_be_saved_in_the_middle_of_a_displacement():
    fight = Fight("D1", FRONT + friends("0405", "0506", "0605")).do("retreat", route="0506")
    steps = fight.position.state.steps[1:]
    assert [loads(dumps(step), type(step)) for step in steps] == list(steps)


def test_infantry_advances_one_hex_and_armor_the_whole_path():
    fight = Fight("D3", LANE + "\na2 soviet infantry 2-2-4 0101", last="0108")
    assert set(fight.options("advance", "to", unit="a")) == {"0102", "0103", "0104"}
    with pytest.raises(Illegal) as refusal:
        fight.do("advance", unit="a2", to="0103")
    assert refusal.value.breaches[0].case == "11.83"


def test_rain_holds_an_advance_to_two_hexes(monkeypatch):
    monkeypatch.setattr(advance, "hexes_under", lambda position, kind: frozenset({"0103"}))
    assert set(Fight("D3", LANE, last="0108").options("advance", "to")) == {"0102", "0103"}


@pytest.mark.parametrize(("ruling", "ends"), [(True, {"0102", "0103"}), (False, {"0102"})])
def test_a_unit_that_is_cut_off_leaves_a_path_to_where_it_fell(ruling, ends):
    fight = Fight("D3", LANE, last="0103", switches={"pursuit-of-the-cut-off": ruling})
    assert (fight.dead, set(fight.options("advance", "to"))) == ({"d"}, ends)


def test_defenders_advance_after_the_attacker_is_beaten():
    assert Fight("Ae", FRONT).do("advance", unit="d", to="0504").where("d") == "0504"
    fight = Fight("A2", FRONT).do("retreat", route="0502")
    assert set(fight.options("advance", "to")) == {"0504", "0503"}


def test_an_advance_stops_at_the_stacking_limit():
    units = "\n".join(f"a{n} soviet armor 5-6-5 {'0504' if n < 3 else '0405'}" for n in range(4))
    fight = Fight("De", units + "\nd british armor 5-6-5 0505")
    for n in range(3):
        fight.do("advance", unit=f"a{n}", to="0505")
    assert fight.is_over


@pytest.mark.parametrize("seed", range(6))
def test_a_crowded_retreat_on_a_doubtful_map_always_ends_with_nobody_stacked_with_a_stranger(seed):
    random = Random(seed)
    labels = [f"0{column}0{row}" for column in range(3, 8) for row in range(5, 9) if (column, row) != (5, 5)]
    units = FRONT + "\nd2 british infantry 1-1-4 0505" + friends(*random.sample(labels, 15))
    fight = Fight(f"D{seed % 3 + 1}", units, 'unknown = ["blocked"]' * (seed % 2), last="0909")
    player = RandomPlayer(random, skipping=0.5)
    for _ in range(100):
        if not fight.is_over:
            player.play(fight.position, lambda side, action: fight.do(action.verb, side, picks=action.picks))
    stacks = [{unit.id for unit in stack} for stack in fight.position.stacks.values()]
    assert fight.is_over and fight.dead <= {"d", "d2"}
    assert all(stack == {"d", "d2"} for stack in stacks if len(stack) > 1)
