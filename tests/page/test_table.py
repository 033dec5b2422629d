"""The table on a phone, against a real host."""

import pytest

from tests.mobile.scenes import GAME, hosted, photo_of, skirmish
from tests.support.games import position_text


def test_a_guest_scans_sits_and_overrides_undoes_and_corrects(open_page, tmp_path):
    with hosted(tmp_path, skirmish("movement")) as host:
        phone = open_page().scan(host.address, f"code={host.code}&game={GAME}")
        phone.choose("Kestrian")
        phone.until_shown("You are Kestrian")
        assert phone.taps == 1
        assert host.code not in phone.page.url
        assert not phone.page.evaluate("isSecureContext")

        phone.tap_hex("1304")
        phone.tap_hex("0101")
        assert phone.shows("That breaks a rule")
        assert phone.hex_of("scout") == "1304"
        phone.press("Do it anyway")
        assert phone.hex_of("scout") == "0101"
        undo = phone.button("Undo").bounding_box()
        phone.press("Undo")
        assert phone.hex_of("scout") == "1304"
        assert phone.button("Redo").is_visible()
        assert phone.button("Undo").bounding_box()["x"] == undo["x"]  # or a second tap would redo
        phone.press("Log")
        assert phone.shows("overrode")
        assert phone.shows("(undone)")

        phone.use("Correct a unit")
        phone.tap_hex("0905")
        phone.tap_hex("0805")
        phone.write("Factors", "3-4-8")
        phone.press("Correct")
        assert phone.hex_of("guard") == "0805"
        assert "3-4-8" in phone.view.counters["guard"].name

        phone.page.reload()
        phone.until_shown("You are Kestrian")


@pytest.mark.slow
def test_the_odds_of_an_attack_by_untried_units_can_be_read_without_scrolling(open_page, tmp_path):
    units = """
        tank kestrian armor U-12 1204
        scout kestrian armor U-12 1106
        rifles kestrian mechanized U-12 1205
        guard marenne cavalry U-12 1105
    """
    head = 'turn = 1\nphasing = "kestrian"\nphase = "combat"'
    with hosted(tmp_path, position_text(units, game="ossel", head=head, board="")) as host:
        phone = open_page().sit(host, "Kestrian")
        phone.press("Mobile")
        phone.tap_hex("1105")
        chances, pinned = phone.form.working.odds[0].chances, phone.page.locator(".footer .chance")
        assert min(chance.share for chance in chances) < 0.03
        assert pinned.locator("strong").all_inner_texts() == [chance.result for chance in chances]
        assert pinned.evaluate_all("(all) => all.every((one) => one.scrollWidth <= one.clientWidth)")


@pytest.mark.slow
@pytest.mark.usefixtures("opencv")
def test_a_photo_from_the_phones_camera_proposes_moves(open_page, tmp_path):
    with hosted(tmp_path, skirmish("movement")) as host:
        phone = open_page().sit(host, "Kestrian")
        (tmp_path / "notes.jpg").write_text("not a picture")
        camera = phone.send_file("Photo", tmp_path / "notes.jpg")
        assert camera.get_attribute("capture") == "environment"
        phone.until_shown("notes.jpg was not read")

        (tmp_path / "table.jpg").write_bytes(photo_of(phone.view, {"scout": "1204", "raider": "0207"}))
        phone.send_file("Photo", tmp_path / "table.jpg")
        phone.until_shown("The photo shows 2 moves")
        assert phone.hex_of("scout") == "1304"
        phone.press("Enlarge the picture")
        picture = phone.page.get_by_role("dialog").locator("img")
        phone.until(lambda _: picture.evaluate("(image) => image.naturalWidth"))
        phone.press("Close")

        phone.press("Choose")
        phone.press(next(option.label for option in phone.form.fields[0].options if option.value == "raider"))
        phone.press("Accept 1")
        assert (phone.hex_of("scout"), phone.hex_of("raider")) == ("1204", "0107")
