import json

import pytest

from assistant.files.positions import read_position
from hexsight.cli import main
from tests.support.games import position_text
from tests.vision.learning.boxes import (
    ARMOR,
    BACK,
    CAVALRY,
    FREE_SET_UP,
    GUARDS,
    INFANTRY,
    PARTISAN,
    SET_UP,
    TANK,
    free_set_up_photo,
    looks,
    ossel_photo,
)


@pytest.fixture
def learn(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*words):
        status, (out, error) = main(["learn", *words, "--json"]), capsys.readouterr()
        return error if status else json.loads(out)

    return run


def test_a_learned_picture_is_renamed_or_forgotten_and_another_look_takes_its_place(learn, home):
    folder = home / "copies" / "ossel" / "counters"
    folder.mkdir(parents=True)
    for look in (TANK, f"{TANK}+2", CAVALRY):
        (folder / f"{look}.png").write_text(look)
    assert "unknown face" in learn("ossel", "--correct", f"{TANK}=none", f"{CAVALRY}=horse")
    assert "no picture named" in learn("ossel", "--correct", f"{INFANTRY}=none")
    assert "give a PHOTO" in learn("ossel")
    learn("ossel", "--correct", f"{TANK}={CAVALRY.upper()}")
    held = {file.stem: file.read_text() for file in folder.iterdir()}
    assert held == {TANK: f"{TANK}+2", CAVALRY: CAVALRY, f"{CAVALRY}+2": TANK}
    learn("ossel", "--correct", f"{TANK}=none")
    assert looks(home) == {CAVALRY, f"{CAVALRY}+2"}


@pytest.mark.slow
def test_a_position_teaches_only_from_a_photo_that_shows_it(learn, home, tmp_path):
    units = "a kestrian armor 6-3-12 0902\nb marenne infantry U-8 0305\nc marenne cavalry U-12 0305"
    (tmp_path / "turn-3.toml").write_text(position_text(units, "ossel", board=""))
    (tmp_path / "other.jpg").write_bytes(ossel_photo(SET_UP | {"0902": TANK}))
    (tmp_path / "turn-3.jpg").write_bytes(ossel_photo([("0902", BACK), ("0305", INFANTRY), ("0305", CAVALRY)]))
    assert learn("turn-3.toml", "other.jpg")["learned"] == []
    answer = learn("turn-3.toml", "turn-3.jpg", "--crops", "crops")
    assert answer["learned"] == [BACK]
    assert answer["questions"] == [{"hexes": ["0305"], "likeliest": [INFANTRY, CAVALRY, "marker", "none"]}]
    assert (tmp_path / "crops" / "0305.jpg").exists()
    assert learn("turn-3.toml", "turn-3.jpg", "--name", f"305={CAVALRY}")["questions"] == []
    assert looks(home) == {BACK, CAVALRY}


@pytest.mark.slow
def test_a_free_set_up_is_named_placed_and_counted(learn, home, tmp_path):
    counters = dict.fromkeys(("2010", "2112", "2414"), PARTISAN) | {"2209": ARMOR}
    (tmp_path / "table.jpg").write_bytes(
        free_set_up_photo(home, counters | dict.fromkeys(("3808", "3810", "3912"), GUARDS))
    )
    (tmp_path / "start.toml").write_text(position_text(FREE_SET_UP, head='phase = "set-up"', board=""))
    names = f"2112={PARTISAN}", f"2209={ARMOR}", f"3810={GUARDS}"
    answer = learn("start.toml", "table.jpg", "--name", *names, "--out", "placed.toml")
    assert answer["warnings"] == ["Too many of Soviet mechanized U-12: the photo shows 3, and the set-up has 2."]
    units = read_position(tmp_path / "placed.toml").position.state.units.values()
    assert all(unit.on_map for unit in units)
    assert {unit.location: unit.face.key for unit in units}.items() > counters.items()
