"""The bundled game taught from rendered pictures as if it were a stranger's, and then played, by touch alone."""

import asyncio
import tomllib
from importlib.resources import files
from random import Random

import cv2
import numpy as np
import pytest
import tomlkit

from assistant.board import Board
from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy
from calibration.counters.pool import Pool
from calibration.pictures import encode_picture, read_picture
from calibration.printkit.pictures import FACE_PIXELS, all_faces
from protocol.messages import LOBBY
from tests.calibration.cutting.sheets import Laid, ossel_faces, photographed, printed_sheet
from tests.hexsight.teaching.painters import Painter
from tests.hexsight.teaching.test_map import ossel, ringed
from tests.mobile.commander import Commander
from tests.mobile.device import TABLET
from tests.mobile.easel import hosted_here
from tests.mobile.scenes import photo_of, to_the_steps

MOST_TOUCHES = 150
TITLE = "A Stranger's Game"
OSSEL, DAWN = find_scenario("ossel/bridges-at-dawn")
PRINTED = Board(DAWN.facts)


@pytest.mark.slow
def test_a_game_is_taught_from_pictures_and_a_turn_is_played_in_150_touches(open_app, home, tmp_path, monkeypatch):
    write_rulebook(home / "games" / "stranger")
    copy = Copy(*find_scenario("stranger"), home)
    assert not copy.game.print_and_play and not any(map(copy.setting().board.terrain, PRINTED.neighbours))
    monkeypatch.setenv("XDG_PICTURES_DIR", str(tmp_path))
    with hosted_here(home) as host:
        owner = Owner(open_app("Ann", TABLET, address=host.addresses[0], code=host.code, game=LOBBY), tmp_path)
        to_the_steps(owner.app, TITLE)
        owner.teach_the_map()
        painter = owner.teach_the_terrain(copy.game)
        owner.teach_the_counters(copy)
        owner.play_a_turn()

    hexes, hexsides = painter.errors(copy.setting().board)
    print(f"{owner.spent} left {hexes} hexes and {hexsides} of {len(painter.links)} hexsides wrong")
    assert sum(owner.spent.values()) <= MOST_TOUCHES
    assert mixes(copy.facts()) == mixes(DAWN.facts)
    assert hexes <= 0.01 * len(PRINTED.neighbours)
    assert hexsides <= 0.01 * len(painter.links)


def mixes(facts):
    return {key: sorted(fact.value) for key, fact in facts.items() if key.startswith("mix/")}


def write_rulebook(folder):
    """What a rulebook tells: sides, forces, the terrain chart and the map's corners, but no terrain or backs."""
    shipped = files("assistant.games.ossel")
    game, scenario = (
        tomllib.loads((shipped / name).read_text("utf-8")) for name in ("game.toml", f"scenarios/{DAWN.id}.toml")
    )
    del game["print_and_play"], game["scenarios"], scenario["charts"]
    scenario["special"] = {key: scenario["special"][key] for key in ("air", "objectives", "points_for_a_unit")}
    blank = {"first": PRINTED.grid.first, "last": PRINTED.grid.last, "unknown": list(OSSEL.legend.layers)}
    for name, tables in {
        "game.toml": game | {"title": TITLE},
        f"maps/{DAWN.map.id}.toml": {"source": "the rulebook", "map": blank},
        f"scenarios/{DAWN.id}.toml": scenario,
    }.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(tomlkit.dumps(tables), encoding="utf-8")


class Owner:
    """`spent` counts every touch of the screen, and each typed digit and each Enter as one more."""

    def __init__(self, app, pictures):
        self.app, self.pictures, self.keys, self.spent = app, pictures, 0, {}

    def teach_the_map(self):
        app, taken = self.app, ossel()
        app.press("The map")
        self.send("Photograph the map", encode_picture(taken.picture))
        self.wait()
        tile = app.view.artwork.tiles[-1]
        scale = (tile.at[0] + tile.width) / taken.picture.shape[1]
        places = {label: (x * scale, y * scale) for label, (x, y) in taken.centres.items()}
        while app.form.verb == "tap":
            self.type(ringed(app, places))
        app.press("It fits: keep it")
        self.wait()
        self.tally("map")

    def teach_the_terrain(self, game):
        self.app.press("Next: Terrain")
        self.wait()
        painter = Finger(self.app, game, PRINTED)
        asyncio.run(painter.teach(MOST_TOUCHES))
        self.tally("terrain")
        return painter

    def teach_the_counters(self, copy):
        app, page = self.app, printed_sheet()
        app.press("Next: Counters")
        sheet = photographed(Laid(page[: len(page) // 2], np.empty((0, 2))), tilt=8)
        self.send("Picture the counters", encode_picture(sheet.picture))
        self.wait()
        app.press("Fronts and backs, across a fold")
        self.wait()
        app.press(next(name for name in app.controls if name.endswith("labels are right")))
        while app.view.prompt.picture:
            strength = back_in_hand(copy).factors.strength
            app.press(str(strength.attack), "Attack")
            app.press(str(strength.defense), "Defense")
        app.press("Keep the mixes as counted")
        self.tally("counters")

    def play_a_turn(self):
        """A photo shows a tank that has moved up to the cavalry. It attacks, and both sides play the turn out."""
        app, commander = self.app, Cautious(OSSEL, Random(1), marches=0)
        app.press("All steps")
        app.press("Back to the lobby")
        app.until_shown("Teach Hexsight your copy")
        app.press(TITLE)
        app.press("Start")
        app.until_shown("Choose your side")
        app.press("Every side")
        app.until_seated()
        app.press("They are in place")
        tank = next(unit for unit, label in app.pieces.items() if label == "1304")
        self.send("Photo", photo_of(app.view, {tank: "1204"}))
        app.until_shown("The photo shows 1 move")
        assert len(app.view.notices) == 1, "the camera has a doubt"
        app.press("Accept")
        assert app.pieces[tank] == "1204"
        while app.view.record.turn == 1:
            commander.play(app)
        assert commander.done["roll"] and not commander.done["answer"], "the game asked for what it was taught"
        self.tally("turn")

    def send(self, button, picture):
        (file := self.pictures / f"{len(self.spent)}.jpg").write_bytes(picture)
        self.app.press(button)
        self.app.press(file.name)

    def type(self, number):
        if not self.app.typing_in_sight:
            self.app.press("entry")
        self.app.write(number)
        self.app.key("enter")
        self.keys += len(number) + 1

    def wait(self):
        """A long step must show its progress."""
        self.app.until(lambda app: (progress := app.view.prompt.progress) and app.shows(progress.text))
        self.app.until_idle()
        self.app.until(lambda app: app.map)

    def tally(self, step):
        self.spent[step] = self.app.touches + self.keys - sum(self.spent.values())


def back_in_hand(copy):
    """The owner's eyes: the printed face that is most like the one that he is asked about."""
    pool, printed = Pool(copy), ossel_faces()
    asked = cv2.resize(read_picture(pool.path(pool.waiting[0].cuts[0])), (FACE_PIXELS, FACE_PIXELS))

    def likeness(face):
        return cv2.matchTemplate(asked, printed[face.key][6:-6, 6:-6], cv2.TM_CCOEFF_NORMED).max()

    return max(all_faces(OSSEL), key=likeness)


class Cautious(Commander):
    """He throws a 1 and does not advance, so that the turn has one combat."""

    def _roll(self, device):
        device.press("1")

    def _advance(self, device):
        self._pass(device)


class Finger(Painter):
    """The same painter, at the app."""

    async def paint(self, brush, mode, points):
        self.hold("brush", brush)
        self.hold("mode", mode)
        self.owner.stroke(points)

    async def choose(self, verb, what):
        self.owner.press(next(form.label for form in self.owner.view.prompt.forms if form.verb == verb))
        self.hold("what", what)

    def hold(self, name, value):
        field = next(field for field in self.owner.form.fields if field.name == name)
        if field.value != (value,):
            self.owner.press(next(option.label for option in field.options if option.value == value))
