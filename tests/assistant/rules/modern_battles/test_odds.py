"""The odds of an attack, against a count of every deal and die; and the hints about guns."""

import json
from collections import Counter
from itertools import permutations, product

import pytest

from tests.assistant.games.yugoslavia.scenes import CIVIL_WAR, playing
from tests.assistant.rules.scenes import FOOT, PAIR, TANK, attack, fighting, put

# Made-up tables, so that these figures stand whatever becomes of the shipped ones.
LADDERS = {
    "Active": "Ae Ae A1 A1 A1 Br Br Ex Ex Ax Ax D2 D2 D3 D4 De De",
    "Mobile": "Ae A1 A1 A1 A1 A1 Br Br D1 D1 D1 D2 D2 D3 D3 D4 De",
}
ROWS = {name: [ladder.split()[6 - die :][:12] for die in range(1, 7)] for name, ladder in LADDERS.items()}
CELLS = "".join(
    f"\n[cells.{name.lower()}]\n" + "".join(f'{die} = "{" ".join(row)}"\n' for die, row in enumerate(rows, 1))
    for name, rows in ROWS.items()
)
HIGHEST = (-7, -5, -3, -2, -1, 0, 1, 3, 5, 8, 11)
"""The top differential in each printed heading but the last."""

TANKS, FEET = ["1-2-12", "1-2-12", "4-2-12", "7-3-12"], ["1-1-8", "0-2-8", "2-5-8"]
MIXES = f"\n[mix]\nsoviet-armor-u-12 = {json.dumps(TANKS)}\nyugoslav-infantry-u-8 = {json.dumps(FEET)}\n"
UNTRIED = "tank soviet armor U-12 0706\nwing soviet armor U-12 0806\nfoot yugoslav infantry U-8 0707\n"
GUN = "gun soviet artillery 5-1-7/1-9 0702\n"


def counted(table, differentials, shift=0, hurting=None):
    columns = [max(sum(differential > top for top in HIGHEST) - shift, 0) for differential in differentials]
    results = [row[column] for column in columns for row in ROWS[table]]
    results = [result if hurting is None or result in hurting else "No effect" for result in results]
    return pytest.approx({result: count / len(results) for result, count in Counter(results).items()}, abs=1e-4)


def factor(counter, index):
    return int(counter.split("-")[index])


def deals(tanks=TANKS, feet=FEET, more=0):
    pairs = product(permutations(tanks, 2), feet)
    return [factor(one, 0) + factor(two, 0) + more - factor(foot, 1) for (one, two), foot in pairs]


def scene(units, more="", **features):
    return fighting(units, more=more + CELLS, **features)


def weighed(game, by="tank", on="foot", **picks):
    return game.form("attack", by=by.split(), on=on.split(), **picks).working


def odds(working):
    return {each.title: {chance.result: chance.share for chance in each.chances} for each in working.odds}


@pytest.mark.parametrize(("terrain", "shift"), [("clear", 0), ("rough", 3)])
@pytest.mark.parametrize("strength", [0, 2, 5, 9, 20])
def test_both_tables_are_shown_before_one_is_picked(strength, terrain, shift):
    shown = odds(weighed(scene(f"tank soviet armor {strength}-3-12 0706\n" + FOOT, default=terrain)))
    assert [shown[table] for table in ROWS] == [counted(table, [strength - 3], shift) for table in ROWS]


def test_8_15_fire_alone_has_one_table_and_mostly_no_effect():
    shown = odds(weighed(scene(FOOT + GUN, air=3), "gun", air=3))
    assert set(shown) == {"Mobile", "Mobile, with 1 more point"}
    assert shown["Mobile"] == counted("Mobile", [5], hurting=("D2", "D3", "D4", "De"))


@pytest.mark.parametrize("table", ROWS)
def test_11_0_untried_units_are_dealt_without_replacement(table):
    shown = odds(weighed(scene(UNTRIED + GUN, MIXES, woods="0707"), "tank wing gun"))
    assert shown[table] == counted(table, deals(more=5), 2)
    assert shown[f"{table}, with 1 more point"] == counted(table, deals(more=6), 2)


def test_11_0_counters_already_seen_are_out_of_the_mix_even_when_dead():
    seen = "old soviet armor 7-3-12 eliminated\nfar yugoslav infantry 1-1-8 1212"
    shown = odds(weighed(scene(UNTRIED + seen, MIXES), "tank wing"))
    assert shown["Active"] == counted("Active", deals(TANKS[:3], FEET[1:]))


def test_11_0_an_untried_unit_elsewhere_changes_nothing():
    shown = odds(weighed(scene(UNTRIED + "far soviet armor U-12 1212", MIXES), "tank wing"))
    assert shown["Active"] == counted("Active", deals())


def test_11_0_like_counters_on_both_sides_come_from_one_pile():
    units = 'tank yugoslav infantry U-8 0706\nfoot yugoslav infantry U-8 0707 side = "croatian"'
    game = playing(CIVIL_WAR, units, 2, "combat", more=MIXES + CELLS)
    differentials = [factor(one, 0) - factor(other, 1) for one, other in permutations(FEET, 2)]
    assert odds(weighed(game))["Active"] == counted("Active", differentials)


@pytest.mark.parametrize("tanks", ["", 'soviet-armor-u-12 = ["4-2-12"]'])
def test_11_0_a_mix_that_is_unknown_or_too_small_gives_no_odds(tanks):
    shown = weighed(scene(UNTRIED, f"\n[mix]\nyugoslav-infantry-u-8 = {json.dumps(FEET)}\n{tanks}"), "tank wing")
    assert (shown.odds, shown.outlook) == (
        (),
        ("No odds: the mix of Soviet armor U-12 is not known. It can be entered from the menu.",),
    )


def test_11_0_nothing_is_drawn_or_shown_until_all_fire_is_committed():
    game = scene(UNTRIED + "cover yugoslav artillery 3-3-7/1-9 0711", MIXES)
    dice = game.dice.getstate()
    shown = [weighed(game, "tank wing"), attack(game, "tank wing").form("fire", guns="cover").working]
    assert [(each.attack, each.defense, each.column) for each in shown] == [(None, None, None)] * 2
    assert not any(back in repr((shown, game.lines, game.position.state)) for back in TANKS + FEET)
    assert game.dice.getstate() == dice


def test_8_43_the_defender_sees_what_his_fire_would_do_on_the_table_picked():
    game = attack(scene(UNTRIED + "cover yugoslav artillery 3-3-7/1-9 0711", MIXES), "tank wing", table="active")
    assert odds(game.form("fire").working) == {"Active": counted("Active", deals())}
    assert odds(game.form("fire", guns="cover").working) == {"Active": counted("Active", deals(more=-3))}


@pytest.mark.parametrize(
    ("strength", "terrain", "advice"),
    [
        (6, "clear", "One more point of barrage would buy column +4,5."),
        (9, "clear", "One more point of barrage buys nothing; 3 more would buy column +9,11."),
        (0, "rough", "One more point of barrage buys nothing; 2 more would buy column -6,5."),
        (15, "rough", "More barrage would buy nothing."),
    ],
)
def test_what_one_more_point_buys(strength, terrain, advice):
    shown = weighed(scene(f"tank soviet armor {strength}-3-12 0706\n" + FOOT, default=terrain))
    assert shown.outlook == (advice,)
    assert ("Active, with 1 more point" in odds(shown)) == (strength == 6)


@pytest.mark.parametrize(("features", "least"), [({"default": ""}, 0), ({"grove": "0707", "unknown": ["river"]}, 1)])
def test_7_42_unchecked_terrain_gives_the_best_case_and_says_so(features, least):
    shown = weighed(scene(PAIR, **features))
    assert (shown.column, odds(shown)["Mobile"]) == (None, counted("Mobile", [2], least))
    assert "These odds are the best that the unchecked terrain allows." in shown.outlook


def hints(game, verb="attack", **picks):
    return [(hint.case, hint.text) for hint in game.form(verb, **picks).hints]


def test_8_11_the_attacker_is_told_which_guns_reach():
    guns = "edge soviet artillery 3-1-7/1-9 0714\nfar soviet artillery 3-1-3/1-9 0703\n"
    assert hints(scene(PAIR + GUN + guns), on="foot") == [
        ("", "Guns ready and in range: 0702, 0714. Out of range: 1 gun.")
    ]
    assert hints(scene(PAIR), on="foot") == []


@pytest.mark.parametrize(
    ("gun", "case"),
    [
        ('marks = ["fought"]', "7.14"),
        ('marks = ["displaced"]', "7.82"),
        ("\npost yugoslav infantry 1-2-8 0701", "8.31"),
    ],
)
def test_8_1_a_gun_in_range_that_may_not_fire_has_its_case(gun, case):
    ready, barred = hints(scene(f"{PAIR}{GUN.strip()} {gun}"), on="foot")
    assert (ready[1], barred[0]) == ("Guns ready and in range: none.", case)


def test_8_41_the_defender_is_told_the_same_and_a_correction_shows_at_once():
    guns = "cover yugoslav artillery 3-3-7/1-9 0711\nally american artillery 1-2-7/2-12 0911"
    game = attack(scene(TANK + FOOT + guns + "\nspare yugoslav artillery 3-1-3/1-9 0714"))
    ready, barred = hints(game, "fire")
    assert (ready[1], barred[0]) == ("Guns ready and in range: 0711. Out of range: 1 gun.", "20.11")
    assert hints(put(game, "spare", "0710"), "fire")[0][1] == "Guns ready and in range: 0711, 0710."
