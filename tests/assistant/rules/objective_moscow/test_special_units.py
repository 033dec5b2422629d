"""13.5, 13.6 Where hovercraft and cruise missile brigades bear on the rules for others."""

from assistant.rules.objective_moscow.air.bases import may_base
from tests.assistant.rules.objective_moscow.movement.helpers import FUTURE, playing, position, refused


def test_a_cruise_missile_brigade_takes_no_room_at_an_airbase():
    def has_room(fifth):
        units = "".join(f"d{n} soviet armor 4-4-5 0505\n" for n in range(3)) + "g soviet fighter 0-8-15 0505\n"
        units += f"x soviet {fifth} 0-0-5 0505\nf soviet fighter 0-8-15 0101"
        start = position(units, '[map.hexes]\nmajor-airbase = ["0505"]\n', scenario=FUTURE)
        return may_base(start, start.unit("f"), "0505").value

    assert (has_room("cruise-missile"), has_room("artillery")) == (True, False)


def test_no_train_leaves_hovercraft_in_a_city():
    line = '[map.hexes]\nurban = ["0503"]\n[map.routes]\nprimary-rail = [["0501", "0502", "0503", "0504"]]\n'
    game = playing("h soviet hovercraft 3-3-7 0501", line, scenario=FUTURE, phase="strategic-movement")
    assert set(game.options("redeploy", "to", unit="h", by="rail")) == {"0502", "0504"}
    assert refused(game, "redeploy", unit="h", by="rail", to="0503") == ["13.52"]
