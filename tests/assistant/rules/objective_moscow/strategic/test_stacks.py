"""Whole stacks by rail and by sea, on made-up maps."""

import pytest

from assistant.errors import Illegal
from tests.assistant.rules.objective_moscow.strategic.test_strategic import CAMPAIGN, ends, line, strategic


def tanks(names, label):
    return "".join(f"{name} soviet armor 4-5-5 {label} supplied = true\n" for name in names)


def go(game, names, **where):
    return game.do("redeploy", unit=names[0], picks={"with": list(names[1:])}, **where)


def test_9_11_a_stack_takes_one_train_and_each_unit_counts():
    game = go(strategic(tanks("abc", "0101") + tanks("z", "0112"), line()), "abc", to="0108")
    assert {game.where(name) for name in "abc"} == {"0108"}
    assert game.position.count("turn/rail/soviet") == 3


def test_9_11_the_limit_is_for_the_whole_stack():
    game = strategic(tanks("ab", "0101"), line() + '[ledger]\n"turn/rail/soviet" = 24\n')
    with pytest.raises(Illegal, match="2 more is too many"):
        go(game, "ab", to="0108")


def test_9_14_there_must_be_room_for_all_and_a_headquarters_makes_more():
    units = tanks("ab", "0101") + "h soviet corps-hq 1-1-5 0101 supplied = true\n"
    game = strategic(units + tanks("xy", "0105") + tanks("uvw", "0108"), line())
    assert "0105" not in ends(game, "a", picks={"with": "b"})
    with pytest.raises(Illegal, match="only 3 land units"):
        go(game, "ab", to="0105")
    assert go(game, "ah", to="0108").where("a") == "0108"


def test_9_22_a_stack_is_shipped_together():
    units = "a american armor 9-9-5 eastern-usa\nb american armor 9-9-5 eastern-usa\nc american armor 9-9-5 italy"
    game = go(strategic(units, **CAMPAIGN), "ab", box="box:europe-ports")
    assert (game.where("a"), game.where("b")) == ("box:europe-ports",) * 2
    assert game.position.count("turn/sea/western") == 2


def test_nothing_follows_from_a_line_that_nobody_has_entered():
    units = tanks("a", "0101") + "f american fighter 0-8-10 0106"
    game = strategic(units, 'unknown = ["primary-rail"]\n', last="0212").do("redeploy", unit="a", to="0112")
    assert (game.where("a"), game.position.unit("f").marks & {"forced-to-ferry"}) == ("0112", set())
    assert game.step != "om.rebase"
