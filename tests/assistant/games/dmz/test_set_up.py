"""11.0, 22.12, 22.13 and their like: setting up from an empty copy."""

import shutil
from random import Random

import pytest

from assistant.errors import Impossible
from assistant.files.catalog import find_game
from assistant.match import Match
from assistant.units import SET_UP, WAITING
from assistant.views import view
from protocol.codec import dumps
from tests.assistant.games.dmz.scenes import NORTH, fighting, scene
from tests.assistant.rules.scenes import asked, logged, override, put, refused
from tests.support.games import Playing, action

OUTLINES = {
    "place/north-korea": ["0102", "3902"],
    "place/south-korea": ["0104", "3904"],
    "place/north-korean-air-defense": ["0110", "3910"],
    "place/south-korean-air-defense": ["0120", "3920"],
    "place/seoul": ["0226", "0326"],
}
GUN = "3-1-7/1-9"
GUN_30 = "roster/south-korean-30-9-artillery"
ARMOR = "roster/north-korean-1st-armored-division"


class Table(Playing):
    """A saved game on an owner's copy, at its first question."""

    def __init__(self, home, scenario="battle-for-seoul"):
        game, file = find_game("dmz"), home / f"game-{len(list(home.iterdir()))}.hexsight"
        self.match, self.lines = Match.start(file, game, game.scenario(scenario), home, Random(0)), []
        self.do("options")

    @property
    def position(self):
        return self.match.position

    def do(self, verb, side=None, **picks):
        side, deed = side or self.side, action(verb, **picks)
        outcome = self.match.attempt(side, deed)
        self.match.commit(side, deed, outcome)
        self.lines += outcome.lines
        return self

    def answer(self, until=""):
        while self.step == "questions" and until not in asked(self):
            self.do("answer", picks={need.fact: reply(need) for need in self.position.step.needs})
        return self

    def skip(self):
        while self.step == "questions":
            self.do("skip")
        return self

    def ids(self, force):
        return [unit.id for unit in self.position.units_of(force)]

    def zone(self, force):
        return set(self.options("place", "to", unit=self.ids(force)[0]))


def reply(need):
    if need.answer == "roster":
        return {1: GUN, 6: "armor U-12 x6"}.get(need.most, f"infantry U-8 x2, {GUN}")
    return OUTLINES[need.fact]


@pytest.fixture
def start(tmp_path):
    tables = []

    def begin(scenario="battle-for-seoul"):
        tables.append(Table(tmp_path, scenario))
        return tables[-1]

    yield begin
    for table in tables:
        table.match.close()


@pytest.fixture(scope="module")
def answered(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    Table(home).answer().match.close()
    return home / "copies"


@pytest.fixture
def again(start, answered, tmp_path):
    """Starts a game on a copy whose owner has played before."""
    shutil.copytree(answered, tmp_path / "copies")
    return start


def rows_of(labels):
    """In one column, since a straight outline runs half a hex higher in every other."""
    return sorted(int(label[2:]) for label in labels if label.startswith("21"))


def test_22_12_the_places_are_asked_for_one_by_one_and_then_each_sides_counters(start):
    game, screens = start(), []
    while game.step == "questions":
        screens.append(asked(game))
        game.do("answer", picks={need.fact: reply(need) for need in game.position.step.needs})
    assert screens[:5] == [{fact} for fact in OUTLINES]
    assert [len(screen) for screen in screens[5:]] == [15, 10]
    assert "39 hexes between the two outlines" in logged(game, "")


@pytest.mark.parametrize("scenario", [scenario.id for scenario in find_game("dmz").scenarios])
def test_22_0_a_second_game_of_any_scenario_asks_nothing(again, scenario):
    game = again(scenario)
    assert game.step in ("lay-out", "deploy")
    assert sorted(str(unit.face.factors) for unit in game.position.units_of("division-27")) == [GUN, "U-8", "U-8"]
    assert [game.position.board.terrain(label) for label in ("2102", "2103", "2104")] == [None, "dmz", None]


def test_22_13_an_outline_that_stops_short_of_the_edge_is_refused(start):
    with pytest.raises(Impossible, match="end on an edge"):
        start().do("answer", picks={"place/north-korea": ["0102", "2002"]})


@pytest.mark.parametrize(
    ("fact", "text", "complaint"),
    [
        (GUN_30, "3-1-7/19", "not like"),
        (GUN_30, f"{GUN} x2", "2 counters"),
        (GUN_30, "3-1-7", "3-1-7"),
        (GUN_30, "artillery 3-1-7", "five factors"),
        (ARMOR, "armor U-12 x5", "have 6"),
        (ARMOR, "U-12 x6", "what type"),
        (ARMOR, "tonk U-12 x6", "tonk"),
    ],
)
def test_22_12_a_mistyped_roster_is_refused_and_not_kept(start, fact, text, complaint):
    game = start().answer(until=fact)
    with pytest.raises(Impossible, match=complaint):
        game.do("answer", picks={fact: text})
    assert fact in asked(game)
    assert fact not in game.match.copy.facts()


def test_22_12_only_what_was_skipped_is_asked_again(start):
    game = start().answer(until=GUN_30)
    rest = asked(game) - {GUN_30}
    assert len(game.do("answer", picks={GUN_30: GUN}).answer().ids("ninth-guns")) == 1
    assert asked(start()) == rest


def test_22_13_skipped_counters_are_added_by_hand_and_set_up_with_their_division(start):
    game = start().skip()
    assert "27th Division" in logged(game, "22.13")
    assert not game.match.copy.facts()
    game.do("correct-addition", force="us-camps", counters=GUN, hex="0823")
    override(game.do("ready"), "ready").do("correct-addition", force="division-27", counters="infantry U-8 x2")
    one, other = game.ids("division-27")
    assert (game.where(one), game.position.unit(one).face.formation) == (SET_UP, "27")
    game.do("place", unit=one, to="0101").do("place", unit=other, to="0401").do("place", to="0901")
    assert refused(game.do, "ready") == "22.13"
    assert game.do("place", unit=other, to="0301").do("ready").step == "dmz.support"
    assert all("uncommitted" in unit.marks for unit in game.position.units_of("us-camps"))


def test_22_14_a_reinforcement_that_is_added_by_hand_waits_for_its_turn(start):
    game = start().skip().do("correct-addition", force="marines", counters=GUN)
    assert [game.where(unit) for unit in game.ids("marines")] == [WAITING] * 5


def test_22_12_and_22_13_each_force_keeps_to_its_distance_from_the_dmz(again):
    game = again().do("ready")
    assert [rows_of(game.zone(force)) for force in ("tanks", "ninth-guns")] == [[4, 5, 6], [4, 5, 6, 7, 8]]
    assert rows_of(override(game, "ready").zone("division-3")) == [1, 2]


def test_22_22_without_the_americans_the_guns_and_marines_join_the_border(again):
    game = again("us-withdrawal")
    assert rows_of(game.zone("marines")) == rows_of(game.zone("capital-guns")) == [4, 5, 6]
    assert rows_of(game.zone("ready-reserve")) == list(range(11, 27))


def test_22_32_and_22_33_in_the_counterstroke_the_north_sets_up_first(again):
    game = again("counterstroke")
    assert game.zone("division-27") == {"3608", *game.position.board.neighbours["3608"]}
    assert {"0119", "0118"} & override(game, "ready").zone("ready-reserve") == {"0119"}


def test_22_1_historical_guns_stay_within_two_of_their_division_or_its_tank(again):
    game = again("historical-alternative").do("ready")

    def faults(label):
        game.do("place", unit=game.ids("ninth-artillery")[0], to=label)
        return [note.case for note in game.position.rules.set_up_breaches(game.position, "south")]

    assert (faults("2010"), faults("1904"), faults("0112")) == (["22.1"], [], [])


@pytest.mark.parametrize(("scenario", "count"), [("battle-for-seoul", 2), ("us-withdrawal", 0)])
def test_22_12_infantry_keeps_near_infantry_and_in_22_22_near_any_of_its_division(scenario, count):
    units = """
        a south-korean infantry U-8 0105 formation = "9", force = "ninth-infantry"
        b south-korean infantry U-8 0505 formation = "9", force = "ninth-infantry"
        g south-korean artillery 1-1-5/1-8 0305 formation = "9", force = "ninth-guns"
    """
    start = scene(units, scenario=scenario)
    assert len(list(start.rules.set_up_breaches(start, "south"))) == count


def test_11_0_an_untried_unit_is_drawn_blind_from_its_own_division():
    mixes = '[mix]\nsouth-korean-c-infantry-u-8 = "1-4-8, 1-5-8"\nsouth-korean-9-infantry-u-8 = "1-1-8, 1-2-8"'
    game = fighting(NORTH + 's south-korean infantry U-8 0707 formation = "C"', more=mixes)
    assert game.do("attack", by="n", on="s").position.unit("s").is_untried
    assert game.do("draw").position.unit("s").strength.defense in (4, 5)


def test_11_0_a_units_name_ends_with_its_division(again):
    position = again().position
    assert position.name(position.units_of("division-8")[-1]) == "North Korean infantry U-8 (8th Division)"
    assert position.name(position.units_of("tanks")[0]) == "South Korean armor U-12"


@pytest.mark.parametrize(("turn", "held"), [(1, 14), (6, 0)])
def test_22_14_players_who_skip_the_set_up_have_us_units_held_back_only_in_turn_one(again, turn, held):
    game = again().do("correct-turn", turn=turn, phase="north/movement")
    assert sum("uncommitted" in unit.marks for unit in game.position.state.units.values()) == held


MIXES = {
    "mix/north-korean-8-infantry-u-8": "17-11-8, 16-12-8",
    "mix/south-korean-rr-infantry-u-8": "13-14-8 x5, 18-19-8",
}


def first_attack(game):
    """It has been declared, and the defender has yet to fire."""
    attacker, defender = game.ids("division-8")[-1], game.position.stacks["1221"][0].id
    put(game, attacker, "1220").do("correct-turn", turn=3, phase="north/combat").do("die", die=4)
    game.do("correct-terrain", hexes="1221", terrain="clear").do("table", table="mobile")
    return game.do("attack", by=attacker, on=defender).skip()


def test_11_0_a_mix_is_asked_for_at_the_first_draw_and_kept(again):
    game = first_attack(again()).do("fire").do("draw")
    assert asked(game) == MIXES.keys()
    game.do("answer", picks=MIXES)
    assert first_attack(again()).do("fire").do("draw").step == "mb.turn-over"


def test_11_0_without_the_mix_the_players_read_the_counter(again):
    game = first_attack(again()).do("fire").do("draw").do("skip")
    unit = game.ids("division-8")[-1]
    game.do("turn-over", picks={f"{unit}/attack": 4, f"{unit}/defense": 2})
    assert str(game.position.unit(unit).face.factors) == "4-2-8"
    assert not MIXES.keys() & game.match.copy.facts().keys()


def test_11_0_no_seat_sees_a_strength_before_the_defender_has_fired(again):
    first_attack(again()).do("fire").do("draw").do("answer", picks=MIXES)
    game = first_attack(again())

    def shown():
        views = [dumps(view(game.match, seat)) for seat in ("north", "south", "")]
        return [any(back in str(seen) for back in ("17-11", "16-12", "13-14", "18-19")) for seen in views]

    assert (game.step, shown()) == ("mb.protective-fire", [False] * 3)
    game.do("fire").do("draw")
    assert shown() == [True] * 3
