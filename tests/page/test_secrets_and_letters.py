"""What the larger games add: secrets on a shared phone, and letters."""

import pytest

from assistant.match import Match
from tests.assistant.mail.test_post import start
from tests.mobile.scenes import hosted
from tests.mobile.test_evening import PLOTTING
from tests.support.hosts import served


@pytest.mark.slow
def test_a_shared_phone_changes_hands_before_each_secret(open_page, tmp_path):
    with hosted(tmp_path, PLOTTING) as host:
        phone = open_page().sit(host, "Every side")
        for side in ("Soviet", "NATO"):
            assert phone.shows(f"Hand the device to {side}")
            assert phone.page.locator("button, hex-board").count() == 1
            phone.press(f"I am {side}")
            phone.press("Plot nothing")
        phone.press("Carry on")
        assert phone.button("Menu").count()


@pytest.mark.slow
def test_a_letter_is_saved_from_one_game_and_read_into_another(open_page, tmp_path):
    files = [tmp_path / "ours.hexsight", tmp_path / "theirs.hexsight"]
    for file in files:
        Match.start_from(file, start(), tmp_path, own_map=True).close()
    with served(*files, home=tmp_path / "host") as host:
        phone = open_page().sit(host, "US", "ours")
        phone.tap_hex("0202")
        phone.tap_hex("0203")
        letter = phone.save_file("Write my letter", tmp_path)

        phone.sit(host, "Soviet", "theirs")
        assert phone.hex_of("c") == "0202"
        phone.press("Menu")
        phone.send_file("Read the other player's letter", letter)
        phone.until(lambda phone: phone.hex_of("c") == "0203")
