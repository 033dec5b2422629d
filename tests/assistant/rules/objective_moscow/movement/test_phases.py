import pytest

from assistant.units import ELIMINATED, HELD
from protocol.prompts import Note
from tests.assistant.rules.objective_moscow.movement.helpers import FUTURE, SPARE, log, playing, refused

TANK = "a soviet armor 5-6-5 0101"
MECHANIZED = "mechanized-movement"
CONVOY = """h american corps-hq 1-1-5 0101
i american infantry 4-5-4 0101
j american infantry 4-5-4 0101
k american infantry 4-5-4 0101"""


def stack(count, label="0505", kind="armor 5-6-5"):
    return "\n".join(f"{kind[0]}{number} soviet {kind} {label}" for number in range(count))


def test_a_unit_moves_once_and_the_log_gives_its_cost():
    game = playing(TANK + SPARE).do("move", unit="a", to="0104")
    assert "moves from 0101 to 0104 for 3 MP" in log(game)
    assert refused(game, "move", unit="a", to="0105") == ["5.13"]


def test_each_refusal_has_its_case():
    game = playing(TANK + "\ne american armor 9-9-5 0108" + SPARE, '[map.hexes]\nsea = ["0301"]')
    cases = [refused(game, "move", unit="a", to=label) for label in ("0108", "0107", "1111", "0301")]
    assert cases == [["5.12"], ["5.2"], ["5.13"], ["5.32"]]
    assert refused(game, "move", unit="e", to="0109") == ["5.11"]


def test_a_player_may_give_the_path_and_pays_for_it():
    game = playing(TANK + SPARE)
    assert refused(game, "move-by-path", unit="a", to=["0601", "0102"]) == ["5.13"]
    game.do("move-by-path", unit="a", to=["0301", "0102"])
    assert next(line.path for line in game.lines if line.path) == ("0101", "0201", "0301", "0201", "0102")


def test_a_stack_goes_no_farther_than_its_slowest():
    game = playing(TANK + "\nb soviet infantry 1-1-2 0101" + SPARE)
    assert "0107" not in game.options("move", "to", unit="a", picks={"with": "b"})
    game.do("move", unit="a", to="0106", picks={"with": "b"})
    assert game.where("a") == game.where("b") == "0106"


def test_the_assumed_path_keeps_out_of_a_hex_that_has_consequences(monkeypatch):
    game = playing(TANK + SPARE)
    chapter = type(game.position.rules.chapters[0])
    monkeypatch.setattr(chapter, "warnings", lambda *args: [Note("16.12", "Made up.")] * ("0102" in args[-1]))
    assert game.form("move", unit="a", to="0102").submit == "Move"
    game.do("move", unit="a", to="0202")
    assert next(line.path for line in game.lines if line.path) == ("0101", "0201", "0202")


def test_only_mechanized_units_move_again_at_half():
    game = playing(TANK + "\nb soviet infantry 1-1-4 0301" + SPARE, phase=MECHANIZED)
    assert set(game.options("move", "unit")) == {"a", "spare"}
    assert {"0103", "0104"} & game.options("move", "to", unit="a").keys() == {"0103"}


def test_a_phase_with_nothing_to_move_ends_by_itself():
    game = playing("b soviet infantry 1-1-4 0301\nother american armor 5-6-5 1201", phase=MECHANIZED)
    assert (game.position.state.phasing, game.position.state.phase) != ("soviet", MECHANIZED)


def test_the_camera_reads_a_move():
    start = playing(TANK + SPARE).position
    assert "0109" in start.step.destinations(start, start.unit("a"))
    assert start.step.carrying(start, start.unit("a"), "0109").picks == {"unit": ("a",), "to": ("0109",)}


def test_a_us_corps_carries_two_divisions_and_drops_one_off():
    game = playing(CONVOY + SPARE, phase=MECHANIZED, phasing="us")
    assert refused(game, "move", unit="i", to="0102", picks={"with": []}) == ["10.21"]
    game.do("move", unit="h", to="0103", picks={"with": "i"})
    assert set(game.options("move", "to", unit="j")) == {"0102", "0103"}
    game.do("move", unit="j", to="0102")
    assert [game.where(unit) for unit in "hij"] == ["0103", "0103", "0102"]
    assert refused(game, "move", unit="k", to="0102") == ["5.0"]


def test_a_division_that_can_walk_takes_no_seat():
    game = playing(CONVOY + SPARE, phasing="us").do("move", unit="h", to="0109")
    game.do("move", unit="i", to="0108").do("move", unit="j", to="0109").do("move", unit="k", to="0109")
    assert log(game).count("carried") == 2


def test_the_owner_is_warned_of_an_overstack_and_may_go_back_or_pick_the_loss():
    game = playing(stack(4) + SPARE)
    assert "0505" in game.form("end-phase").hints[0].text
    assert game.do("end-phase").step == "om.stacking"
    assert game.do("go-back").step == "om.land-movement"
    game.do("end-phase").do("lose", unit="a2")
    assert game.where("a2") == ELIMINATED
    assert game.step != "om.stacking"


def test_a_printed_overstack_stands_until_its_owner_has_moved():
    assert playing(stack(4) + SPARE, phase="reaction", phasing="us", turn=1).step != "om.stacking"
    game = playing(stack(4) + SPARE, phase="strategic-movement", turn=1)
    while game.position.state.phase == "strategic-movement":
        game.do("end-phase")
    assert game.step == "om.land-movement"


def test_the_limits():
    def is_over(*stacks, **settings):
        return playing("\n".join(stacks) + SPARE, **settings).do("end-phase").step == "om.stacking"

    headquarters = stack(1, kind="corps-hq 1-1-5")
    assert not is_over(stack(4), headquarters)
    assert is_over(stack(5), headquarters)
    assert is_over(stack(2, kind="corps-hq 1-1-5"))
    assert is_over(stack(3), stack(3, kind="fighter 0-8-15"))
    assert not is_over(stack(4), stack(1, kind="cruise-missile 0-0-5"), scenario=FUTURE)


def test_a_unit_may_stop_on_friends_only_while_they_can_make_way():
    moved = stack(3, "0102", "armor 5-6-5").replace("0102", '0102 marks = ["moved"]')
    assert refused(playing(f"{TANK}\n{moved}{SPARE}"), "move", unit="a", to="0102") == ["8.0"]
    assert playing(f"{TANK}\n{stack(3, '0102')}{SPARE}").do("move", unit="a", to="0102").where("a") == "0102"


def test_counters_in_a_box_go_with_their_headquarters_and_leave_it_when_they_part():
    def held():
        return {unit.id for unit in game.position.state.units.values() if HELD in unit.marks}

    game = playing(CONVOY + SPARE, phasing="us").do("correct-hq-box", units=["i", "j", "k"])
    game.do("move", unit="k", to="0201").do("move", unit="h", to="0103")
    assert (held(), game.where("i")) == ({"i", "j"}, "0103")
    game.do("correct-hq-box", units="j", where="map")
    assert held() == {"i"}
    game.do("correct-unit", unit="h", hex="0505")
    assert not held()


def test_a_lone_headquarters_with_no_defense_falls_to_a_passing_zone():
    units = TANK + "\nh american corps-hq 0-0-5 0202\ng american artillery 3-0-5 0204\nf american armor 1-1-5 0204"
    game = playing(units + SPARE).do("move-by-path", unit="a", to=["0102", "0103", "0104"])
    assert (game.where("h"), game.where("g")) == (ELIMINATED, "0204")


def test_where_the_hexside_is_unknown_the_end_of_the_phase_asks_once():
    game = playing(TANK + "\nh american corps-hq 0-0-5 0103" + SPARE, 'unknown = ["major-river"]')
    assert game.do("move", unit="a", to="0102").step == "om.land-movement"
    assert game.do("end-phase").step == "questions"
    assert game.do("skip").step == "om.lone-unit"
    assert game.do("waive").where("h") == "0103"
    assert game.position.state.phase != "land-movement"


def test_artillery_left_alone_in_a_zone_is_lost_after_a_warning():
    game = playing("g soviet artillery 3-0-5 0101\ne american armor 9-9-5 0103" + SPARE).do("move", unit="g", to="0102")
    assert [note.case for note in game.form("end-phase").hints] == ["11.93"]
    assert game.do("end-phase").do("lose").where("g") == ELIMINATED


@pytest.mark.parametrize(("more", "remarks"), [("", 0), ('unknown = ["major-river"]', 1)])
def test_no_bonus_is_promised_to_a_unit_that_begins_next_to_the_enemy(more, remarks):
    hints = playing("a soviet armor 5-6-5 0505\ne american armor 5-6-5 0506", more).form("move", unit="a").hints
    assert [hint.text for hint in hints[:1]] == ["It has 5 MP."]
    assert len(hints[1:]) == remarks


def test_a_lone_headquarters_falls_to_a_dropped_division_once_that_has_its_zone():
    units = 'h soviet army-hq 0-0-5 0505\np american airborne 5-6-2 0506 marks = ["dropped"]'
    game = playing(units + SPARE, phase="combat", phasing="us")
    assert "Soviet army HQ 0-0-5 in 0505 is eliminated" in log(game)
    assert log(game).index("No unit can attack") < log(game).index("is eliminated")
