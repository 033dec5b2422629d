"""Retake the app's and the browser's pictures in docs/pictures: `uv run python docs/screenshots.py`.

It plays the demo's position through a real host on loopback, with the touches that their tests use.
"""

import tempfile
from importlib.resources import files
from pathlib import Path

from PIL import Image

from hexsight.demo.staging import MOVED_ON_THE_TABLE
from tests.mobile.device import PHONE, TABLET, Device
from tests.mobile.scenes import hosted, photo_of, quick_combat, straight_to
from tests.page.chromium import chromium
from tests.page.guest import Guest

PICTURES = Path(__file__).with_name("pictures")
GUTTER = 24


def main() -> None:
    position = files("hexsight.demo").joinpath("position.toml").read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        with (
            hosted(folder, position, name="Laptop") as host,
            Device("Tablet", TABLET, folder, **straight_to(host, "kestrian")) as tablet,
            Device("Phone", PHONE, folder, address=host.address) as phone,
        ):
            shots = Shots(folder)
            join(phone, host.code, shots)
            survey(tablet, phone, shots)
            move(tablet, folder / "table.jpg", shots)
            fight(tablet, phone, shots)
            look_back(phone, shots)
            with Device("Calculator", PHONE, folder, **quick_combat(host)) as calculator:
                calculate(calculator, shots)
        browse(position, folder / "browser", shots)
    shots.save("browser", "page-seats", "page-photo", "page-roll")
    shots.save("table", "photo", "phone-working")
    shots.save("combat", "retreat")
    shots.save("move", "reach")
    shots.save("overlays", "overlays", "phone-map")
    shots.save("quick-combat", "keypad", "rolled", "score", "dice")
    shots.save("record", "turns", "rule", "set-up", "replay")
    shots.save("supply", "supply")
    shots.save("phone", "games", "code", "seats", "fire")


class Shots:
    def __init__(self, folder: Path) -> None:
        self._file = folder / "shot.png"
        self._taken: dict[str, Image.Image] = {}

    def take(self, name: str, device: Device | Guest) -> None:
        device.screenshot(self._file)
        with Image.open(self._file) as picture:
            self._taken[name] = picture.convert("RGBA")

    def save(self, name: str, *shots: str) -> None:
        """Side by side, standing on one line."""
        pictures = [self._taken[shot] for shot in shots]
        width = sum(picture.width + GUTTER for picture in pictures) - GUTTER
        sheet, left = Image.new("RGBA", (width, max(picture.height for picture in pictures))), 0
        for picture in pictures:
            sheet.paste(picture, (left, sheet.height - picture.height))
            left += picture.width + GUTTER
        sheet.quantize().save(PICTURES / f"{name}.png", optimize=True)


def join(phone: Device, code: str, shots: Shots) -> None:
    phone.until_shown("On Laptop")
    shots.take("games", phone)
    phone.press("Crossing the Ossel")
    phone.until_shown("Join code")
    phone.write(code[:4])
    shots.take("code", phone)
    phone.write(code[4:])
    phone.until_shown("Held by Tablet")
    shots.take("seats", phone)
    phone.press("Marenne")
    phone.until_seated()


def survey(tablet: Device, phone: Device, shots: Shots) -> None:
    tablet.until(lambda device: device.map)
    phone.until(lambda device: device.map)
    overlays = "Marenne zones of control", "Supply paths and breaks", "Objectives"
    for name in ("Map options", *overlays, "Map options"):
        tablet.press(name)
    shots.take("overlays", tablet)
    for name in ("Map options", *overlays, "Map options"):
        tablet.press(name)
    phone.press("Map options")
    shots.take("phone-map", phone)
    phone.press("Map options")


def move(tablet: Device, photo: Path, shots: Shots) -> None:
    tablet.until_seated()
    tablet.tap_hex(tablet.pieces["escort"])
    shots.take("reach", tablet)
    tablet.press("Clear")
    tablet.press("Supply")
    tablet.press(tablet.view.supply[0].entries[0].text)
    shots.take("supply", tablet)
    photo.write_bytes(photo_of(tablet.view, MOVED_ON_THE_TABLE))
    tablet.drop(photo)
    tablet.until(lambda device: "See the picture" in device.controls)
    shots.take("photo", tablet)
    tablet.press("Accept")
    tablet.press("End movement")


def fight(tablet: Device, phone: Device, shots: Shots) -> None:
    tablet.press("Mobile")
    tablet.tap_hex(tablet.pieces["garrison"])
    tablet.tap_hex(tablet.pieces["howitzers"])
    tablet.press("2", "Ground Support")
    tablet.press("Attack")
    phone.until_shown("Hold fire")
    phone.tap_hex(phone.pieces["m7"])
    shots.take("fire", phone)
    phone.press("Fire")
    tablet.until_shown("Turn over")
    tablet.press(tablet.form.fields[0].options[-2].label)
    phone.until_shown("Roll for the attack")
    shots.take("phone-working", phone)
    tablet.press("2")
    shots.take("retreat", tablet)


def look_back(phone: Device, shots: Shots) -> None:
    phone.press("Turns")
    phone.press("More panel")
    shots.take("turns", phone)
    phone.press("7.64")
    phone.until_shown("7.64 Combat")
    shots.take("rule", phone)
    for name, item in (("set-up", "List where the counters go"), ("replay", "Step through the game")):
        phone.press("Close")
        phone.press("Menu")
        phone.press(item)
        shots.take(name, phone)


def calculate(phone: Device, shots: Shots) -> None:
    phone.until_seated()
    for turn, (side, points) in enumerate((("Marenne", "4"), ("Kestrian", "3"), ("Kestrian", "5"))):
        for key in ("Attack +4", "Attack +6", "Defense +3", "Woods 2"):
            phone.press(key)
        shots.take("keypad", phone)
        phone.press(f"My die shows {turn + 1}" if turn == 1 else "Roll")
        shots.take("rolled", phone)
        for button in ("Score", "Adjust the score", side, points, "Adjust", "Play"):
            phone.press(button)
        for _ in phone.view.record.phases:
            phone.press(phone.view.prompt.forms[1].label)
    for tab in ("Score", "Dice"):
        phone.press(tab)
        shots.take(tab.lower(), phone)


def browse(position: str, folder: Path, shots: Shots) -> None:
    folder.mkdir()
    with hosted(folder, position) as host, chromium() as browser, Guest(browser, (390, 760)) as phone:
        phone.scan(host.address, f"code={host.code}").until_shown("Choose your side")
        shots.take("page-seats", phone)
        phone.choose("Every side")
        phone.until_seated()
        (folder / "table.jpg").write_bytes(photo_of(phone.view, MOVED_ON_THE_TABLE))
        phone.send_file("Photo", folder / "table.jpg")
        phone.until_shown("The photo shows")
        shots.take("page-photo", phone)
        for button in ("Accept", "End movement", "Mobile"):
            phone.press(button)
        phone.tap_hex(phone.hex_of("garrison"))
        for button in ("Attack", "Hold fire", "2-3-12"):
            phone.press(button)
        shots.take("page-roll", phone)


if __name__ == "__main__":
    main()
