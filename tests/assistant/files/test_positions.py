import pytest

from assistant.engine.corrections import ON_THE_MAP
from assistant.errors import BadInput
from assistant.files.positions import position_text, read_position
from tests.support.games import Playing, position

CLEAN = """game = "yugoslavia"
turn = 3
[map]
first = "0101"
last = "1212"
default = "clear"
unknown = ["road"]
[map.hexes]
town = ["0505"]
zagreb = ["0505", "0506"]
[map.hexsides]
river = ["0504/0505"]
[map.routes]
road = [["off", "0501", "0502"]]
[terrain]
town = { move = 0.5 }
[units]
a = { nation = "soviet", type = "armor", factors = "4-2-12", hex = "0504" }
g = { nation = "soviet", type = "artillery", factors = "5-1-7/1-9", hex = "0501", supplied = false }
"""


@pytest.fixture
def read(tmp_path):
    def reading(text):
        file = tmp_path / "position.toml"
        file.write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_position(file).position

    return reading


def contents(position):
    return position.state, {key: fact.value for key, fact in position.setting.facts.items()}


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("game =", "\ufeffgame ="),
        ("\n", "\r\n\r\n"),
        ('"yugoslavia"', '" Yugoslavia "'),
        ("[map.hexes]\ntown", "[map.Hexes]\nTOWN"),
        ('nation = "soviet"', 'Nation = "Soviet"'),
        ('hex = "0504"', "hex = 504"),
        ('["0505"]', '"505"'),
        ("0504/0505", "505 - 504"),
        ("4-2-12", "4 – 2 — 12"),
        ("0.5", '"½"'),
        ("0.5", '"1/2"'),
        ("0.5", '"0,5"'),
        ("turn = 3", 'turn = "3"'),
    ],
)
def test_a_file_as_people_type_it_reads_like_a_clean_one(read, clean, typed):
    assert clean in CLEAN
    assert contents(read(CLEAN.replace(clean, typed))) == contents(read(CLEAN))


@pytest.mark.parametrize(
    ("clean", "wrong", "cause"),
    [
        (CLEAN, "", "empty"),
        ("turn = 3", "turn = ", "not valid TOML.*line 2"),
        ("yugoslavia", "atlantis", "unknown game 'atlantis'; expected angola, budapest, bundeswehr"),
        ("turn = 3", 'scenario = "moon"', "unknown scenario 'moon'"),
        ("turn = 3", "turn = 17", "turn: .* turns 1 to 16"),
        ("turn = 3", "trun = 3", "trun: unknown key"),
        ("turn = 3", "format = 2", "newer Hexsight"),
        ('hex = "0504"', 'hex = "1504"', r"units\.a\.hex: hex 1504 is not on the map"),
        (', hex = "0504"', "", r"units\.a\.hex: missing"),
        ("4-2-12", "4-2", r"units\.a\.factors: factors '4-2'"),
        ('"armor"', '"cavalery"', "unknown type 'cavalery'"),
        ('"soviet"', '"martian"', "unknown nation 'martian'"),
        ("0504/0505", "0504/0506", "0504 and 0506 do not touch"),
        ('"off", "0501", "0502"', '"off", "0505"', "0505 is not on the edge"),
        ('town = ["0505"]', 'town = ["0505"]\nwoods = ["0505"]', "0505 is already town"),
        ('town = ["0505"]', 'lava = ["0505"]', "unknown terrain or place 'lava'"),
        ("0.5", "-1", "expected a number of 0 or more"),
        ("supplied = false", 'supplied = "no"', "expected true or false"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_place(read, clean, wrong, cause):
    with pytest.raises(BadInput, match=rf"position\.toml: .*{cause}"):
        read(CLEAN.replace(clean, wrong))


def test_another_encoding_is_named(read):
    with pytest.raises(BadInput, match="not UTF-8"):
        read(CLEAN.encode("utf-16"))


def test_unlisted_features_are_absent_only_in_complete_layers(read):
    board = read(CLEAN).board
    assert (board.has("river", "0101", "0102"), board.has("road", "0101", "0102")) == (False, None)
    assert board.has("road", "0502", "0501") is True


def test_an_export_reads_back_the_same(read):
    original = read(CLEAN)
    assert contents(read(position_text(original))) == contents(original)


def test_an_export_keeps_the_order_of_a_stack(read):
    start = position("a israeli armor 4-2-12 0504\nb israeli infantry 2-2-8 0505", game="jerusalem", head="turn = 2")
    game = Playing(start).do("correct-unit", unit="a", where=ON_THE_MAP, hex="0505")
    assert [unit.id for unit in read(position_text(game.position)).stacks["0505"]] == ["b", "a"]


def test_a_ledger_keeps_a_hex_as_a_hex(read):
    ledger = read(CLEAN + '\n[ledger]\naim = "0707"\nair = "7"\n').state.ledger
    assert ledger == {"aim": "0707", "air": 7}


def test_a_game_taken_up_from_an_export_remembers_who_has_fought(read):
    units = "a soviet armor 4-2-12 0504\nd yugoslav infantry 1-2-8 0505"
    game = Playing(position(units, head='turn = 3\nphase = "combat"')).do("die", die=1)
    game.do("attack", on="d", by="a", air=2, table="active").do("die", die=5)
    again = Playing(read(position_text(game.position)))
    assert again.step == "mb.combat"
    assert again.position.count("air/soviet") == 7
    assert again.position.state.units == game.position.state.units


@pytest.mark.parametrize(
    ("nations", "scenario"),
    [
        (("soviet", "austrian"), "nato-front"),
        (("soviet", "chinese"), "china-front"),
        (("north-korean", "south-korean"), "korea-minigame"),
    ],
)
def test_with_no_scenario_it_is_the_first_that_has_the_nations(nations, scenario):
    units = "\n".join(f"{nation} {nation} infantry 1-1-4 010{row}" for row, nation in enumerate(nations, 1))
    assert position(units, game="objective-moscow").scenario.id == scenario
