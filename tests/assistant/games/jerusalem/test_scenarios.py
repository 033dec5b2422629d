"""23.0, from an empty copy."""

from assistant.rules.modern_battles.stacking import crowded_hexes
from tests.assistant.games.jerusalem.scenes import opened
from tests.assistant.rules.scenes import asked


def test_the_owner_is_asked_for_the_places_that_a_move_can_set_off_and_may_skip_them_all():
    game, seen = opened(), []
    while game.step in ("questions", "mb.find-bridges"):
        seen += sorted(asked(game)) if game.step == "questions" else ["bridges"]
        game.do("skip" if game.step == "questions" else "later")
    assert seen == ["place/east-bank", "bridges", "place/israel", "place/tel-aviv", "place/coast"]


def test_the_printed_set_up_breaks_no_stacking_limit_and_has_its_misprints_mended():
    start = opened().position
    assert crowded_hexes(start, "israeli") == crowded_hexes(start, "jordanian") == []
    factors = {label: [str(unit.face.factors) for unit in start.stacks[label]] for label in ("2811", "2912", "3012")}
    assert factors == {"2811": ["0-3-0"], "2912": ["0-3-1"], "3012": ["0-3-1", "0-3-1"]}
