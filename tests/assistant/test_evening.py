"""What surrounds the rules in an evening's play: redo, the dice record, catching up, the score by hand, overlays."""

from random import Random

import pytest

from assistant.errors import BadInput, Impossible
from assistant.files.catalog import find_scenario
from assistant.files.positions import position_text
from assistant.match import Match
from assistant.overlays import overlay_form
from assistant.views import view
from tests.support.games import action

RED, BLUE = BOTH = "kestrian", "marenne"


@pytest.fixture
def match(tmp_path):
    match = Match.start(tmp_path / "game", *find_scenario("ossel"), tmp_path, Random(1))
    do(match, "ready")
    yield match
    match.close()


def do(match, verb, side=None, **picks):
    match.act(side or match.acting_seat(BOTH), action(verb, picks=picks.pop("picks", None), **picks))


def unit_in(match, label):
    return match.position.stacks[label][0].id


def tools(match, side=RED):
    return [form.verb for form in view(match, side).tools]


def jump(match, turn, phase):
    do(match, "correct-turn", turn=turn, phase=phase)


def test_redo_takes_back_undos_in_turn_until_something_else_is_done(match):
    tank, states = unit_in(match, "1304"), [match.position.state]
    for unit, end in ((tank, "1204"), (unit_in(match, "1306"), "1307")):
        do(match, "move", unit=unit, to=end)
        states.append(match.position.state)
    assert "redo" not in tools(match)
    match.undo([RED])
    match.undo([RED])
    with pytest.raises(Impossible, match="Kestrian side's action"):
        match.redo([BLUE])
    for state in states[1:]:
        match.redo([RED])
        assert match.position.state == state
    assert "redo" not in tools(match)
    match.undo([RED])
    assert match.position.state == states[1]
    do(match, "end-phase")
    assert "redo" not in tools(match)


def test_every_die_is_kept_once_by_side_whether_undone_redone_or_real(match, tmp_path):
    jump(match, 3, "marenne/movement")
    do(match, "roll")
    rolled, after = view(match, "").dice.newest, match.position.state
    match.undo(BOTH)
    match.redo([RED])
    assert match.position.state == after
    match.undo(BOTH)
    do(match, "die", die=6)
    dice = view(match, "").dice
    assert (dice.newest.number, dice.newest.side, dice.newest.die, dice.newest.real) == (2, BLUE, 6, True)
    red, blue = dice.tallies
    assert (sum(red.hosted), sum(blue.hosted), blue.hosted[rolled.die - 1], blue.real) == (0, 1, 1, (0, 0, 0, 0, 0, 1))
    reopened = Match.open(match.journal.file, tmp_path)
    assert reopened.rolled == dice
    reopened.close()


def test_catching_up_sets_the_turn_and_brings_what_is_due(match):
    do(match, "move", unit=unit_in(match, "1304"), to="1204")
    jump(match, 2, "kestrian/movement")
    seen = view(match, RED)
    assert (seen.record.turn, seen.record.phase) == (2, "Kestrian Movement Phase")
    assert "may enter: 3" in seen.prompt.text
    assert not any(counter.badges for counter in seen.counters.values())
    match.undo([RED])
    assert match.position.state.turn == 1


def test_a_position_file_catches_the_game_up_and_keeps_the_schedule(match):
    waiting = len(match.position.units_in("box:reinforcements"))
    text = 'game = "ossel"\nturn = 4\nphasing = "marenne"\nphase = "combat"\n[units]\n'
    text += 'a = { nation = "kestrian", type = "armor", factors = "6-3-12", hex = "0905" }\n'
    text += 'b = { nation = "marenne", type = "artillery", factors = "2-2-6/1-8", hex = "0305" }\n'
    count = len(match.position.state.units)
    match.catch_up(RED, text.encode("utf-8-sig"))
    position = match.position
    assert (position.state.turn, position.phase_name) == (4, "Marenne Combat Phase")
    assert {label: position.name(unit) for label, (unit,) in position.stacks.items()} == {
        "0905": "Kestrian armor 6-3-12",
        "0305": "Marenne artillery 2-2-6/1-8",
    }
    assert (len(position.state.units), len(position.units_in("box:reinforcements"))) == (count, waiting)
    assert any("taken to be eliminated" in line.text for line in view(match, RED).log)


def test_an_export_catches_up_to_just_what_was_exported(match):
    do(match, "move", unit=unit_in(match, "1304"), to="1204")
    exported, units = position_text(match.position).encode(), match.position.state.units
    jump(match, 5, "marenne/combat")
    match.catch_up(RED, exported)
    assert (match.position.state.units, match.position.state.turn) == (units, 1)


def test_an_export_carries_the_score_and_a_file_without_one_leaves_it(match):
    do(match, "correct-score", picks={"side": RED}, change="loss", amount=2, note='a "house" rule')
    exported, made = position_text(match.position), match.position.state.adjustments
    do(match, "correct-score", picks={"side": RED}, amount=5)
    match.catch_up(RED, exported.encode())
    assert match.position.state.adjustments == made
    match.catch_up(RED, b'game = "ossel"')
    assert match.position.adjustment(RED) == -2
    match.catch_up(RED, b'game = "ossel"\nscore = []')
    assert match.position.adjustment(RED) == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b"turn = ", "not valid TOML"),
        (b'game = "ossel"\nscore = [{ side = "marenne", points = 1.5 }]', "expected a whole number"),
        (b"\xff\xfe", "not UTF-8"),
        (b'game = "dmz"', "a position of The Battle for Seoul"),
    ],
)
def test_a_wrong_position_file_changes_nothing(match, text, cause):
    with pytest.raises(BadInput, match=cause):
        match.catch_up(RED, text)
    assert match.revision == 1


def test_an_adjustment_counts_with_its_note_and_can_turn_a_finished_game(match):
    jump(match, 6, "marenne/combat")
    do(match, "end-phase")
    assert view(match, "").score.history == ((6, (2, 14)),)
    do(match, "correct-score", picks={"side": RED}, amount=13, note=" [b]house  rule ")
    score = view(match, "").score
    assert score.final
    assert score.verdict == "The Kestrian side wins, by 15 to 14 points."
    assert (score.sides[0].entries[-1].text, score.sides[0].entries[-1].value) == ("[b]house rule (turn 6)", "+13")


def test_the_record_has_the_phases_the_arrivals_and_what_is_left_to_do(match):
    record = view(match, RED).record
    assert record.phases[::3] == ("Kestrian Movement Phase", "Marenne Combat Phase")
    assert record.arrivals == (2, 3)
    assert [(entry.text, entry.value) for entry in record.sections[0].entries] == [("Units that may still move", "9")]
    do(match, "move", unit=unit_in(match, "1304"), to="1205")
    do(match, "end-phase")
    owed = {entry.text: entry.marks[0].hexes for entry in view(match, RED).record.sections[0].entries}
    assert (owed["Enemy units that must be attacked"], owed["Units that must attack"]) == (("1105",), ("1205",))


def test_the_first_turn_is_coached_for_the_side_that_acts(match):
    assert "Tap one of your counters" in view(match, RED).prompt.coaching
    assert not view(match, BLUE).prompt.coaching
    jump(match, 2, "kestrian/movement")
    assert not view(match, RED).prompt.coaching


def test_overlays_show_reach_zones_range_supply_and_objectives(match):
    position, gun = match.position, unit_in(match, "0705")

    def shown(name, *units):
        return overlay_form(position, action("overlay", show=name, unit=list(units))).marks

    assert set(shown("zones/marenne", gun)[0].hexes) == set(position.board.neighbours["0705"]) - {"0604"}
    assert {position.board.distance("0705", label) for label in shown("guns/marenne")[0].hexes} == set(range(7))
    assert set(shown("reach", gun)[0].hexes) == position.rules.moves(position, position.unit(gun)).keys()
    assert shown("supply", gun)[1].hexes[-1] == "0105"
    assert {mark.hexes[0]: mark.label for mark in shown("objectives")}["1305"] == "Kestrian"
    assert not shown("no-such-overlay", "no-such-unit")
