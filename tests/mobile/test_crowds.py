"""The real app on a phone, with views that are made by hand."""

import pytest

from mobile.drafts import listed
from protocol.prompts import Form
from tests.mobile import crowds
from tests.mobile.crowds import STACK, stage
from tests.mobile.device import PHONE


def picked(app):
    return app.form.fields[0].value


def test_each_unit_of_a_stack_can_be_picked_and_a_friend_joined(open_app):
    app = open_app("Ann", PHONE)
    stage(app, crowds.MOVE)
    for unit in reversed(STACK):
        app.tap_hex("1005")
        assert picked(app) == (unit,)
    app.press("s3")
    app.tap_hex("1006")
    assert app.shows("Sent: move s3 1006")
    app.press("Cancel")
    app.press("Unit")
    app.tap_hex("1006")
    assert picked(app) == ("friend",)

    stage(app, crowds.ATTACK)
    app.tap_hex("1005")
    assert set(picked(app)) == set(STACK) < set(listed(app.form.fields[0]))
    app.press("s2")
    app.press("s4")
    assert set(picked(app)) == {"s1", "s3", "s5"}
    assert app.shows("Active, 1 more point")


def test_a_double_tap_overrides_nothing(open_app):
    app = open_app("Ann", PHONE)
    stage(app, Form("ready", "Finish set-up"))
    for share in (0.2, 0.8):  # where Cancel and Do it anyway will be
        app.double_tap("Finish set-up", share)
        assert app.shows("That breaks a rule")
        app.press("Cancel")
    app.press("Finish set-up")
    app.press("Do it anyway")
    assert app.shows("Overridden.")


@pytest.mark.slow
def test_long_forms_are_answered_without_a_struggle(open_app):
    app = open_app("Ann", PHONE)
    stage(app, crowds.RULING)
    app.press(crowds.RULINGS[-1].label)
    assert picked(app) == ("19",)

    stage(app, crowds.ROSTER)
    app.press("entry", "Counter 0?")
    for number in range(15):
        assert app.typing_in_sight
        app.write(str(number))
        app.key("tab" if number % 2 else "enter")
    assert [field.value for field in app.form.fields] == [(str(number),) for number in range(15)]
    assert not app.typing_in_sight


@pytest.mark.slow
def test_counters_are_picked_from_a_fan_on_a_turned_map(open_app):
    app = open_app("Ann", PHONE)
    stage(app, crowds.ATTACK)
    app.press("Map options")
    app.press("Turn the map")
    app.hold_hex("1005")
    app.press(f"{app.view.counters['s2'].name} in the stack")
    for key in ("right", "enter"):
        app.key(key)
    assert (picked(app), app.map["popup"]) == (("s2", "s5"), "Fan")

    stage(app, crowds.MOVE)
    app.tap_hex("1005")
    app.hold_hex("1006")
    app.press(f"{app.view.counters['friend'].name} in the stack")
    assert (picked(app), app.map["popup"]) == (("friend",), "")  # not a move to its hex

    stage(app)  # no form wants the tap
    app.tap_hex("1005")
    app.press("s3")
    assert app.shows(app.view.counters["s3"].name)
    assert not app.shows(app.view.counters["s5"].name)
