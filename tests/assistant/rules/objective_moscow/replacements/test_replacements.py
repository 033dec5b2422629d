"""15.1, 20.31, 20.32, 22.5. The reduced sides and the numbers of counters are made up."""

from dataclasses import replace
from random import Random

import pytest

from assistant.engine.play import Play
from assistant.errors import Illegal
from assistant.games.objective_moscow.drafts import CITIES_HELD, CountCities
from assistant.rules.common.sequence import BeginPhase
from assistant.rules.objective_moscow.chapter import chapters
from assistant.rules.objective_moscow.marks import FELL_AT, REDUCED
from assistant.rules.objective_moscow.replacements import resting, sites, spending
from assistant.rules.objective_moscow.results.reduced import FULL_SIDE, RESTING_SINCE
from tests.assistant.rules.objective_moscow.positions import position
from tests.assistant.rules.objective_moscow.results.fights import Excerpt, knowing, marked

CITIES = '[map.hexes]\nurban = ["0303", "0606"]\nmajor-airbase = ["0808"]'
MECH, INF = "replacement-points/us/mechanized", "replacement-points/us/infantry"
KINDS = ("om.replace", "om.recruit", "om.count-cities")
DIVISION = (3, "4-5-5", 1)


@pytest.fixture(autouse=True)
def _supply_everywhere_but_0606(monkeypatch):
    monkeypatch.setattr(sites, "would_be_supplied", lambda position, unit, label: label != "0606")
    for module in (spending, resting):
        monkeypatch.setattr(module, "is_supplied", lambda position, unit, purpose: unit.location != "0606")


class Phase(Excerpt):
    """A side's Replacement Phase, with none of its steps but those for replacements."""

    def __init__(self, units, turn, side="us", more=CITIES, ledger=None, counters=None, marks=None, **settings):
        switches = settings.pop("switches", {})
        settings.setdefault("country", "west-germany" if side == "us" else "ussr")
        start = marked(knowing(position(units, more, phasing=side, **settings), **counters or {}), **marks or {})
        super().__init__(start, ledger=ledger or {}, switches=switches)
        self.begin(turn)

    def begin(self, turn):
        play = Play(self.position, "", self.dice)
        play.change(steps=())
        BeginPhase(turn, play.state.phasing, "replacement").run(play)
        self.position = play.now
        return self.run(*(step for step in reversed(play.state.steps) if step.kind in KINDS))

    @property
    def points(self):
        return self.position.count(MECH), self.position.count(INF)

    def refusal(self, verb, **picks):
        with pytest.raises(Illegal) as refusal:
            self.do(verb, **picks)
        return [breach.case for breach in refusal.value.breaches]


def dead(count, counter):
    return "\n".join(f"{counter.split()[1]}{n} {counter} eliminated" for n in range(count)) + "\n"


def test_four_mechanized_and_three_infantry_points_buy_the_rulebooks_three_units():
    units = "a british armor 4-5-5 eliminated\nb french infantry 1-1-4 eliminated\nc french infantry 2-2-4 eliminated"
    phase = Phase(units, 4, ledger={MECH: 4, INF: 3}, counters={"a": 1, "b": 1, "c": 1})
    for name in "abc":
        phase.do("replace", unit=name, to="0303")
    assert phase.points == (0, 0) and phase.is_over


def test_points_arrive_once_and_are_saved_and_a_phase_with_nothing_to_buy_needs_no_tap():
    phase = Phase("a british armor 4-5-5 0101", 2).begin(2).begin(3)
    assert phase.points == (21, 17) and phase.is_over
    assert {MECH, INF} <= set(phase.position.rules.ledgers(phase.position))


def test_one_type_of_point_does_not_buy_the_other():
    units = "a british armor 4-5-5 eliminated\nb french infantry 1-1-4 eliminated"
    phase = Phase(units, 4, ledger={MECH: 0, INF: 9}, counters={"a": 1})
    assert phase.refusal("replace", unit="a", to="0303") == ["15.12"]


def test_a_replacement_needs_a_friendly_supplied_city_on_its_own_half():
    units = "a british armor 4-5-5 eliminated\nb british armor 5-6-5 eliminated"
    phase = Phase(units, 2, ledger={FELL_AT + "b": "SE0101"})
    assert set(phase.options("replace", "to", unit="a")) == {"0303"}
    for name, label in (("a", "0606"), ("a", "0101"), ("b", "0303")):
        assert phase.refusal("replace", unit=name, to=label) == ["15.13"]
    assert Phase(units, 2, country="ussr").is_over


def test_a_unit_may_come_back_reduced_and_starts_its_rest():
    phase = Phase("a american mechanized 9-11-5 eliminated", 5, ledger={MECH: 9}, counters={"a": DIVISION})
    phase.do("replace", unit="a", strength="reduced", to="0303")
    assert phase.points[0] == 5 and phase.is_over
    unit = phase.position.unit("a")
    assert (str(unit.face.factors), REDUCED in unit.marks, phase.position.count(RESTING_SINCE + "a")) == (
        "4-5-5",
        True,
        5,
    )


@pytest.mark.parametrize(("turn", "label", "is_rebuilt"), [(6, "0303", False), (7, "0303", True), (7, "0101", False)])
def test_a_reduced_unit_that_entered_a_city_on_turn_six_is_rebuilt_on_turn_seven(turn, label, is_rebuilt):
    ledger = {MECH: 5, INF: 0, FULL_SIDE + "a": "9-11-5", RESTING_SINCE + "a": 6}
    phase = Phase(f"a american mechanized 4-5-5 {label}", turn, ledger=ledger, marks={"a": REDUCED})
    assert phase.is_over != is_rebuilt
    if is_rebuilt:
        unit = phase.do("rebuild").position.unit("a")
        assert (str(unit.face.factors), REDUCED in unit.marks, phase.points[0]) == ("9-11-5", False, 10)


def test_the_soviet_points_of_the_mideast_buy_only_iraqis():
    units = "a iraqi armor 1-1-5 eliminated\nb soviet armor 1-1-5 eliminated"
    assert set(Phase(units, 1, "soviet", scenario="mideast-front").options("replace", "unit")) == {"a"}


def test_six_soviet_cities_bring_a_division_if_there_is_a_counter():
    cities = f"[map.hexes]\nurban = {[f'03{row:02}' for row in range(1, 13)] + ['0505']}"
    phase = Phase("a soviet armor 3-3-5 eliminated", 10, "soviet", cities, scenario="contemporary-campaign")
    assert phase.is_over
    unit = phase.position.unit("a")
    units = {"a": replace(unit, face=replace(unit.face, formation="III-W"))}
    phase.position = replace(phase.position, state=replace(phase.position.state, units=units))
    phase.begin(11)
    stocks = {"figure/counters-soviet-iii-w-armor-u-5": 1, "figure/counters-soviet-iii-w-motorized-u-5": 0}
    phase.do("answer", picks=stocks | {"roster/soviet-class-iv-infantry-divisions": 4})
    phase.do("answer", picks={"figure/counters-soviet-iv-infantry-u-4": 5})
    assert set(phase.options("recruit", "counter")) == {"soviet-iii-w-armor-u-5", "soviet-iv-infantry-u-4"}
    phase.do("recruit", counter="soviet-iii-w-armor-u-5", to="0505").do("recruit", to="0505")
    assert phase.is_over and phase.where("a") == "0505"
    assert [unit.is_untried for unit in phase.position.stacks["0505"]] == [True, True]


def test_the_players_count_the_cities_where_the_border_is_not_entered():
    cities = f"[map.hexes]\nurban = {[f'03{row:02}' for row in range(1, 8)]}"
    phase = Phase("a soviet armor 3-3-5 0101", 11, "soviet", cities, scenario="contemporary-campaign")
    facts = {key: fact for key, fact in phase.position.known.facts.items() if "place" not in key}
    phase.position = replace(phase.position, known=replace(phase.position.known, facts=facts))
    assert phase.begin(12).do("count", cities=5).is_over


def test_ten_chinese_divisions_return_untried_on_the_south_edge():
    land = {"sheet": "SE", "last": "0330", "country": "china", "scenario": "contemporary-campaign"}
    assert Phase(dead(11, "chinese infantry 2-2-2"), 10, "chinese", "", **land).is_over
    phase = Phase(dead(11, "chinese infantry 2-2-2"), 11, "chinese", "", **land)
    assert phase.refusal("recruit", to="SE0124") == ["20.32"]
    for count in range(10):
        phase.do("recruit", to=f"SE01{25 + count % 6}")
    assert phase.is_over and sum(unit.is_untried for unit in phase.position.friends("chinese")) == 10


def test_emergency_replacements_triple_one_turn_and_stop_the_next_three():
    phase = Phase(dead(10, "soviet armor 5-6-5"), 2, "soviet", scenario="1998-campaign")
    assert "tank 9" in phase.do("emergency").position.step.describe(phase.position).text
    assert "emergency" not in phase.verbs
    assert phase.begin(5).is_over and not phase.begin(6).is_over


def test_some_units_of_1998_never_return():
    units = dead(1, "american marine 4-5-4") + dead(1, "american hovercraft 3-3-7")
    assert Phase(units, 2, scenario="1998-campaign").is_over
    assert Phase(
        dead(1, "vietnamese mechanized 4-6-5"), 2, "chinese", country="china", scenario="1998-campaign"
    ).is_over


@pytest.mark.parametrize(("turn", "bases"), [(1, {"0808"}), (2, None), (6, None), (7, {"0808"})])
def test_the_space_marines_cost_five_turns_of_aircraft(turn, bases):
    phase = Phase(dead(1, "american bomber 25-5-40"), turn, scenario="1998-campaign", switches={"space-marines": True})
    assert (None if phase.is_over else set(phase.options("recruit", "to"))) == bases


def test_the_log_tells_once_of_the_points_of_turns_that_were_passed_over():
    phase = Phase("a british armor 4-5-5 0101", 2)

    def told(turn):
        play = Play(phase.position, "", phase.dice)
        play.change(turn=turn)
        for chapter in chapters(play.now):
            chapter.phase_begins(play)
        phase.position = play.now
        return [line.text for line in play.lines if line.case == "15.11"]

    assert not told(3)
    (line,) = told(8)
    assert "10 mechanized and 3 infantry" in line and not told(8)


def test_a_city_in_a_lone_enemy_zone_is_not_counted_for_the_draft():
    cities = f"[map.hexes]\nurban = {[f'03{row:02}' for row in range(1, 13, 2)]}"
    for enemy, count in (("0912", 6), ("0312", 5)):
        start = position(f"u american armor 4-4-5 {enemy}", cities, scenario="contemporary-campaign")
        play = Play(start, "", Random(0))
        CountCities().run(play)
        assert play.now.count(CITIES_HELD) == count


def test_a_rebel_is_never_replaced():
    units = 'a british armor 4-5-5 eliminated\nr soviet armor 3-3-5 eliminated side = "us"'
    assert set(Phase(units, 2, scenario="contemporary-campaign").options("replace", "unit")) == {"a"}
