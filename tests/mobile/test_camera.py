"""The camera's part of the table, against a real host that watches a stream on loopback."""

import pytest

from tests.mobile.device import PHONE
from tests.mobile.scenes import hosted, photo_of, skirmish, straight_to
from tests.support.phones import streaming_phone


@pytest.mark.slow
def test_some_of_a_photos_moves_are_accepted_and_the_live_camera_is_seen(open_app, tmp_path):
    with streaming_phone() as phone, hosted(tmp_path, skirmish("movement"), camera=f"{phone.address}/video") as host:
        app = open_app("Ann", PHONE, **straight_to(host, "kestrian"))
        app.until_seated()
        (tmp_path / "table.jpg").write_bytes(photo_of(app.view, {"scout": "1204", "raider": "0207"}))
        app.drop(tmp_path / "table.jpg")
        app.until_shown("The photo shows 2 moves")
        app.press("Choose")
        app.press(next(option.label for option in app.form.fields[0].options if option.value == "raider"))
        app.press("Accept 1")
        assert (app.pieces["scout"], app.pieces["raider"]) == ("1204", "0107")

        app.press("Photo")
        app.press("See what the camera sees")
        app.until_shown("no picture yet")
        # A camera sends without a break. One frame alone could go to a connection that the host has given up on.
        app.until(lambda app: phone.send(128) or app.shows("The newest picture"))

        for button in ("Close", "Menu", "Pick the camera", "None", "Use it"):
            app.press(button)
        app.until(lambda app: not app.view.camera)


@pytest.mark.slow
def test_a_photo_is_flagged_moves_in_play_and_corrections_on_catching_up_or_resuming(open_app, tmp_path):
    def send(moves, title):
        (tmp_path / "table.jpg").write_bytes(photo_of(app.view, moves))
        app.drop(tmp_path / "table.jpg")
        app.until_shown(f"The photo shows {title}")

    with hosted(tmp_path, skirmish("movement")) as host:
        app = open_app("Ann", PHONE, **straight_to(host, "kestrian"))
        app.until_seated()
        send({"tank": "0101"}, "1 move")
        assert app.shows("Flagged: ")
        assert [mark.tone for mark in app.marks if mark.hexes[-1:] == ("0101",)] == ["bad"]
        for button in ("Discard", "Menu", "Catch up: take the position from a photo"):
            app.press(button)
        send({"tank": "0101"}, "1 difference")
        app.press("Correct the game")
        assert app.pieces["tank"] == "0101"
    app.until_shown("Offline")

    with hosted(tmp_path, skirmish("movement"), port=host.address.rpartition(":")[2]):
        app.until(lambda app: not app.shows("Offline"))
        send({"raider": "0207"}, "1 difference")
        app.press("Correct the game")
        assert (app.pieces["raider"], app.view.counters["raider"].badges) == ("0207", ())
