"""11.2, 14.0, 15.13, 15.24 and 20.0."""

import pytest

from tests.assistant.games.jerusalem.scenes import JUNCTION, fighting, staged, strike
from tests.assistant.rules.scenes import asked, logged, refused, retreats
from tests.assistant.rules.switching import cited, switched

AROUND = {"0706", "0806", "0807", "0708", "0607", "0606"}


def walled(*gaps, around=AROUND, centre="0707"):
    return " ".join(f"{centre}/{label}" for label in sorted(around - set(gaps)))


@pytest.mark.parametrize(
    ("gaps", "land", "best"),
    [
        (AROUND, {"road": "0606 0605", "trail": "0708 0709"}, "0606"),
        (AROUND, {"road": "0606 0605", "rough": "0606"}, "0606"),
        (AROUND, {"trail": "0708 0709", "rough": "0606"}, "0706 0806"),
        (AROUND, {"trail": "0708 0709", "rough": "0606 0706 0806"}, "0708"),
        (AROUND, {"mountain": "0606 0706 0806 0708"}, "0607 0807"),
        (AROUND, {"default": "rough"}, "0606 0706 0806"),
        (["0708"], {"default": "rough"}, "0708"),
        ([], {}, ""),
    ],
)
def test_a_jordanian_takes_the_best_priority_that_is_open(gaps, land, best):
    assert retreats(staged("foot 0707", impassable=walled(*gaps), **land)) == (best, False)


def test_home_is_the_other_way_for_israel():
    assert retreats(staged("para 0807"), unit="para") == ("0708 0808 0908", False)


def test_a_better_first_step_is_passed_over_if_it_leads_to_elimination():
    dead_end = walled("0707", around={"0705", "0805", "0806", "0707", "0606", "0605"}, centre="0706")
    assert retreats(staged("foot 0707", impassable=f"{walled('0706', '0708')} {dead_end}"), 2) == ("0607 0807", False)


def test_a_retreat_against_the_priorities_is_flagged():
    game = strike(fighting("para 0708, foot 0707", "D1", rough="0706"), "para", "foot")
    assert set(game.options("retreat", "route")) == {"0606", "0806"}
    assert refused(game.do, "retreat", route="0706") == "14.1"


@pytest.mark.parametrize(("is_on", "ends"), [(True, {"0708"}), (False, {"0607", "0708", "0807"})])
def test_half_a_hex_counts_as_towards_home_only_with_the_ruling_off(is_on, ends):
    start = staged("para 0707", more=switched("towards-by-row-number", is_on))
    assert set(retreats(start, unit="para")[0].split()) == ends


def test_the_log_says_when_the_meaning_of_towards_decided_a_retreat():
    game = fighting("foot 0706, para 0707", "D1", phasing="jordanian", more=switched("towards-by-row-number", False))
    strike(game, "foot", "para").do("retreat", route="0807")
    assert cited(game)["towards-by-row-number"] is False


@pytest.mark.parametrize("road", ["2115", "2116", "2214", "2315"])
def test_armor_leaves_the_junction_by_any_road_that_is_free(road):
    others = [label for label in ("2115", "2116", "2214", "2315") if label != road]
    start = staged("tank 2215", default="rough", more=JUNCTION, impassable=" ".join(f"2215/{end}" for end in others))
    assert retreats(start, unit="tank") == (road, False)


def test_armor_dies_if_enemies_hold_the_roads_where_infantry_takes_to_the_hills():
    enemies = "foot1 2115, foot2 2116, foot3 2214, foot4 2315"
    assert retreats(staged(f"tank 2215, {enemies}", default="rough", more=JUNCTION), unit="tank") == ("", False)
    assert retreats(staged(f"para 2215, {enemies}", default="rough", more=JUNCTION), unit="para")[0] == "2216 2316"


def cut_off(more):
    """Infantry in 2215 can only begin its retreat with 2316."""
    walls = walled("2316", around={"2115", "2116", "2214", "2216", "2315", "2316"}, centre="2215")
    return {"default": "rough", "more": more, "impassable": walls}


def test_infantry_takes_only_one_step_into_the_hills_off_the_road():
    assert retreats(staged("para 2215", **cut_off(JUNCTION)), 2, "para") == ("2216", False)
    assert retreats(staged("para 2215", **cut_off("")), 2, "para") == ("", False)


@pytest.mark.parametrize(("is_on", "end"), [(True, "2216"), (False, "box:eliminated")])
def test_a_retreat_may_end_beside_its_start_only_with_the_ruling_on(is_on, end):
    land = cut_off(JUNCTION + switched("retreat-counts-hexes-entered", is_on))
    land["impassable"] = land["impassable"].replace("2215/2214", "")
    game = strike(fighting("para 2215, foot 2214", "D2", phasing="jordanian", **land), "foot", "para")
    assert game.where("para") == end
    assert cited(game)["retreat-counts-hexes-entered"] is is_on


def squeezed(is_on):
    """The example in 11.2."""
    walls = walled("2416", "2418", around={"2317", "2318", "2416", "2418"}, centre="2417")
    land = {"rough": "2416", "impassable": walls, "more": switched("squeeze-kills", is_on)}
    game = strike(fighting("para 2418, foot1 2417, foot2 2417", "D1", **land), "para", "foot1 foot2")
    return game.do("retreat", unit="foot1", route="2416")


def test_two_jordanians_driven_into_rough_lose_the_one_that_their_owner_picks():
    game = squeezed(True)
    assert (game.side, set(game.options("shed", "unit"))) == ("jordanian", {"foot1", "foot2"})
    game.do("shed", unit="foot1")
    assert (game.where("foot1"), game.where("foot2")) == ("box:eliminated", "2416")
    assert cited(game)["squeeze-kills"] is True


def test_with_the_ruling_off_the_second_displaces_the_first():
    game = squeezed(False)
    assert (game.where("foot1"), game.where("foot2")) == ("2415", "2416")
    assert cited(game)["squeeze-kills"] is False


def test_a_retreat_joins_a_stack_with_room_and_displaces_from_a_full_one():
    assert retreats(staged("foot 0707, foot1 0706", impassable=walled("0706"))) == ("0706", False)
    assert retreats(staged("foot 0707, foot1 0706, foot2 0706", impassable=walled("0706"))) == ("0706", True)


@pytest.mark.parametrize("result", ["Br", "D1"])
def test_a_garrison_that_must_retreat_is_eliminated(result):
    game = strike(fighting("para 0708, garrison 0707", result), "para", "garrison")
    assert game.where("garrison") == "box:eliminated"
    assert "a garrison never retreats" in logged(game, "20.12")


def test_the_jerusalem_brigade_retreats_only_within_the_city():
    assert retreats(staged("militia 2912, para 2913"), unit="militia") == ("3012", False)
    assert retreats(staged("militia 2912, para 2913, para2 3012"), unit="militia") == ("", False)


def test_a_garrison_is_never_displaced():
    units = "militia 2912, para 2913, militia1 3012, militia2 3012, militia3 3012"
    assert retreats(staged(units), unit="militia") == ("", False)


def test_on_a_blank_map_a_retreat_asks_only_about_the_route_that_was_picked():
    blank = {"default": "", "clear": "0707 0708", "unknown": ["road", "trail"]}
    game = strike(fighting("para 0708, patton 0707", "D2", **blank), "para", "patton")
    assert game.step == "mb.retreat"
    assert all(option.unchecked for option in game.options("retreat", "route").values())
    game.do("retreat", route=["0705", "0706"])
    assert {part for fact in asked(game) for part in fact.split("/") if part.isdigit()} == {"0705", "0706"}
    game.do("skip")
    assert game.where("patton") == "0705"
    assert "no better way is open" in logged(game, "7.7")
