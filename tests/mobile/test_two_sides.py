"""Two players with a device each, against a real host: a combat's aftermath, taking back its roll, and catching up."""

import pytest

from tests.mobile.device import PHONE, TABLET
from tests.mobile.scenes import hosted, straight_to
from tests.support.games import position_text

HEMMED_IN = position_text(
    """
    tank soviet armor 5-3-12 0706
    foot yugoslav infantry 2-3-8 0707
    left yugoslav infantry 1-2-8 0607
    rear yugoslav infantry 1-2-8 0708
    right yugoslav infantry 1-2-8 0807
    first soviet armor 4-2-12 0202
    second soviet mechanized 3-3-12 0204
    outpost yugoslav infantry 1-2-8 0203
    """,
    head='turn = 1\nphasing = "soviet"\nphase = "combat"',
)


@pytest.mark.slow
def test_a_roll_is_taken_back_by_consent_and_its_results_are_picked_on_the_map(open_app, tmp_path):
    with hosted(tmp_path, HEMMED_IN) as host:
        soviet = open_app("Ann", PHONE, **straight_to(host, "soviet"))
        nato = open_app("Bob", TABLET[::-1], **straight_to(host, "nato"))
        soviet.until_seated()
        nato.until_seated()
        soviet.press("1")  # a real die, for air support
        soviet.press("Turns")
        assert all(map(soviet.shows, ("Left to do in this phase", "Units that must attack", "Ground Support")))
        soviet.press("Play")

        attack(soviet, "0707", "Mobile", die="3")
        haggle_over_the_roll(soviet, nato)
        nato.until_shown("Retreat 1 hex")
        nato.tap_hex("0708")
        nato.tap_hex("0709")
        soviet.until_shown("Advance after combat")
        soviet.tap_hex("0707")
        assert [soviet.pieces[unit] for unit in ("tank", "foot", "rear")] == ["0707", "0708", "0709"]

        attack(soviet, "0203", "Active", die="4")
        soviet.tap_hex("0204")
        soviet.press(soviet.form.submit)
        assert {"first", "second", "outpost"} & soviet.pieces.keys() == {"first"}

        catch_up_by_hand(soviet)
        nato.until_shown("Turn 4 of 16")


def attack(app, label, table, die):
    app.tap_hex(label)
    app.press(table)
    app.press(die)


def haggle_over_the_roll(roller, opponent):
    fought = roller.view.working
    for answer, outcome in (("Refuse", "NATO/Yugoslav refused the undo"), ("Agree", "Roll for the attack")):
        roller.press("Undo")
        assert roller.shows("Waiting for NATO/Yugoslav to agree")
        assert roller.view.working == fought
        opponent.until_shown("Soviet asks to undo")
        opponent.press(answer)
        roller.until_shown(outcome)
    roller.press("Redo")
    assert roller.view.working == fought
    assert not roller.view.notices


def catch_up_by_hand(app):
    for button in ("Menu", "Catch up: set the turn and phase", "4", "Soviet Movement Phase", "Go there"):
        app.press(button)
    for button in ("Menu", "Correct a ledger", "Soviet Ground Support left", "7", "Correct"):
        app.press(button)
    assert app.shows("Corrected by hand: Soviet Ground Support left, 7.")
