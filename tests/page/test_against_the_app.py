"""A phone's browser in one seat, the Kivy app in the other, and a TV beside them."""

import pytest

from tests.mobile.scenes import hosted, straight_to
from tests.page.guest import TV
from tests.support.games import position_text

FACING = position_text(
    """
    tank kestrian armor 6-3-12 1205
    guard marenne infantry 2-3-8 1005
    reserve marenne infantry 3-4-8 0305
    """,
    game="ossel",
    head='turn = 1\nphasing = "kestrian"\nphase = "movement"',
    board="",
)


@pytest.mark.slow
def test_a_whole_turn(open_page, open_app, tmp_path):
    with hosted(tmp_path, FACING) as host:
        app = open_app("Ann", **straight_to(host, "marenne"))
        phone, tv = open_page().sit(host, "Kestrian"), open_page(TV).sit(host, "Just watch")
        app.until_seated()

        phone.tap_hex("1205")
        phone.tap_hex("1105")
        app.until(lambda app: app.pieces["tank"] == "1105")
        phone.press("End movement")
        fight(phone, app, tv)
        phone.press("End combat")

        app.until_shown("Marenne Movement Phase")
        app.tap_hex("0305")
        app.tap_hex("0405")
        phone.until(lambda phone: phone.hex_of("reserve") == "0405")
        assert phone.view.counters == app.view.counters
        assert not phone.form
        app.press("End movement")
        app.press("End combat")

        phone.until_shown("Turn 2")
        read_the_record(phone, app.view)
        tv.until_shown("Turn 2 of 6")
        assert tv.shows(app.view.score.verdict)
        assert tv.shows(app.view.log[-1].text)
        assert not tv.button("Undo").count()


def fight(phone, app, tv):
    phone.press("Mobile")
    phone.tap_hex("1005")
    assert phone.shows("Attack 6 · Defense 3 · Column")
    phone.press("Attack")
    app.until_shown("Hold fire")
    app.press("Hold fire")

    phone.until_shown("Roll for the attack")
    working = phone.view.prompt.working
    tv.until_shown("Roll for the attack")
    assert all(screen.shows(reason.text) for reason in working.reasons for screen in (phone, tv))
    phone.press(working.reasons[0].case)
    phone.until_shown("The printed rulebook decides")
    phone.press("Close")
    phone.press(f"My die shows {[row[working.column] for row in working.rows].index('D1') + 1}")
    assert phone.shows(phone.view.working.result)

    app.until_shown("Retreat 1 hex")
    app.tap_hex(app.form.fields[-1].options[0].value)
    phone.until_shown("Advance after combat")
    assert phone.hex_of("guard") == app.pieces["guard"] != "1005"
    phone.press(phone.view.prompt.forms[1].label)


def read_the_record(phone, view):
    phone.press("Turns")
    assert all(map(phone.shows, ("Turn 2 of 6", *view.record.phases)))
    phone.press("Score")
    assert phone.shows(view.score.verdict)
    assert phone.shows("at the end of each turn")
    phone.press("Dice")
    assert phone.shows("Real dice: 1 roll")
