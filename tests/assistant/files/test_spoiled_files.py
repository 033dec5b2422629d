"""Whatever a file holds, its reader gives a value that can be used, or names the mistake."""

import shutil
from contextlib import closing, suppress
from random import Random

import pytest

from assistant.engine.transition import begin, opening, step_forms
from assistant.errors import BadInput, Illegal
from assistant.files.catalog import find_game, find_scenario
from assistant.files.checking import check
from assistant.files.copies import Copy
from assistant.files.positions import parse_position, position_text
from assistant.mail.post import check_letter
from assistant.views import counters
from protocol.prompts import Action
from tests.assistant.mail.hosts import Correspondents
from tests.assistant.mail.test_post import start
from tests.support.added_games import FILES, write_example
from tests.support.games import action
from tests.support.spoiling import spoiled_toml, spoiling

MAP = """
[map]
first = "0101"
last = "0606"
low_columns = "odd"
missing = ["0601"]
hexes = { woods = ["0202", "0203"], zagreb = ["0505"] }
hexsides = { river = ["0303/0304"] }
routes = { road = [["0101", "0102", "0103", "off"]] }
absent = { trail = ["0303/0304"] }
"""
CHARTS = """
[terrain]
town = { move = "1/2", shift = 2 }
[cells.soviet-air]
5 = "5 ? ? 1 ? ? ?"
[mix]
soviet-armor-u-12 = ["4-2-12 x2", "3-2-12"]
[rosters]
soviet-guns = "infantry U-8 x3, 3-1-7/1-9"
[figures]
points = 3
"""
SHEETS = """
[map]
sheets = [{ first = "NW0101", last = "NW0606" }, { first = "NE0101", last = "NE0606" }, { first = "2A1", last = "2F6" }]
overlaps = ["NW0603/NE0203"]
seams = ["NW0206/2B1", "NW0406/2D1"]
complete = ["road/NW"]
hexes = { rough = ["NW0202"] }
"""
POSITIONS = [
    f"""
game = "yugoslavia"
scenario = "thrust-for-zagreb"
turn = 3
phase = "combat"
phasing = "soviet"
score = [{{ side = "nato", points = -2, turn = 1, note = "A bridge" }}]
ledger = {{ "air/soviet" = 3 }}
[units]
a = {{ nation = "soviet", type = "armor", factors = "U-12", hex = "0303", marks = ["moved"], supplied = false }}
b = {{ nation = "yugoslav", type = "artillery", factors = "3-1-7/1-9", hex = "0304", suppressed = true }}
c = {{ nation = "soviet", type = "infantry", factors = "2-2-8", box = "reinforcements", force = "5th-tank" }}
{MAP}default = "clear"
unknown = ["trail"]
{CHARTS}""",
    f"""
game = "objective-moscow"
scenario = "nato-front"
turn = 2
phase = "land-movement"
switches = {{ play-by-mail = false }}
ledger = {{ "supply-declared/soviet" = "in" }}
[units]
a = {{ nation = "soviet", type = "armor", factors = "7-9-5", hex = "NW0303" }}
b = {{ nation = "american", type = "fighter", factors = "2-4-(10)", hex = "NE0404", side = "us" }}
{SHEETS}default = "clear"
""",
]
COPIES = [("yugoslavia", f"format = 1\n{MAP}complete = ['river']\n{CHARTS}"), ("objective-moscow", SHEETS)]


def played(position):
    """As far as the first screen."""
    position = begin(position, Random(0)).position
    for side in position.step.sides(position) if position.step else ():
        step_forms(position, side, Action("")), position.step.describe(position), counters(position, side)
    return position.rules.score(position), position.rules.record(position)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("spoiled")


@pytest.mark.parametrize("text", POSITIONS, ids=["yugoslavia", "objective-moscow"])
def test_a_position(text, folder):
    played(parse_position(text.encode(), folder).position)

    @spoiling(40)
    def read(random):
        with suppress(BadInput):
            position = parse_position(spoiled_toml(text, random), folder).position
            played(position), position_text(position)

    read()


@pytest.mark.parametrize(("game", "text"), COPIES, ids=[game for game, _ in COPIES])
def test_a_copy(game, text, home):
    copy = Copy(*find_scenario(game), home)
    copy.folder.mkdir(parents=True)
    copy.file.write_text(text)
    assert copy.facts()

    @spoiling(30)
    def read(random):
        copy.file.write_bytes(spoiled_toml(text, random))
        check(copy.file)
        with suppress(BadInput):
            played(opening(copy.setting()))
            copy.write_facts(copy.facts())

    read()


@pytest.mark.parametrize("name", sorted({path.split("/")[0] for path in FILES}))
def test_a_games_folder(name, home):
    folder = write_example(home / "games", name)
    assert check(folder) == []

    @spoiling(25)
    def read(random):
        shutil.rmtree(folder)
        file = random.choice(sorted(write_example(folder.parent, name).rglob("*.toml")))
        file.write_bytes(spoiled_toml(file.read_text("utf-8"), random))
        if not check(folder):
            game = find_game(name)
            for scenario in game.scenarios:
                played(opening(Copy(game, scenario, home).setting()))

    read()


def test_a_letter(tmp_path):
    with closing(Correspondents(tmp_path, {"us": start(), "soviet": start()})) as post:
        post["us"].act("us", action("move", unit="c", to="0203"))
        post["us"].act("us", action("correct-unit", unit="a", hex="0404"))
        post["us"].act("us", action("correct-terrain", hexes="0909", terrain="rough"))
        text = post.write("us").decode()
        check_letter(post["soviet"], text.encode())

        @spoiling(40)
        def read(random):
            with suppress(BadInput, Illegal):
                check_letter(post["soviet"], spoiled_toml(text, random))

        read()
