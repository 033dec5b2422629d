import os

import pytest

from mobile.directory import full_address
from mobile.folders import contents
from mobile.tokens import keep_token, load_token
from protocol.messages import DEFAULT_PORT


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HEXSIGHT_HOME", str(tmp_path))


def test_a_token_is_kept_for_one_host_and_one_device(tmp_path):
    keep_token("../host", "Ann", "secret")
    assert [load_token(*key) for key in (("../host", "Ann"), ("../host", "Bob"), ("other", "Ann"))] == [
        "secret",
        "",
        "",
    ]
    (file,) = (tmp_path / "tokens").iterdir()
    assert os.name != "posix" or file.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("damage", [b"\xff\xfe", b"two\nlines"])
def test_a_damaged_token_is_no_token(tmp_path, damage):
    keep_token("host", "Ann", "secret")
    next((tmp_path / "tokens").iterdir()).write_bytes(damage)
    assert load_token("host", "Ann") == ""


def test_the_newest_photo_is_listed_first(tmp_path):
    for age, name in enumerate(("new.HEIC", "notes.txt", ".hidden.jpg", "old.jpg")):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (1000 - age, 1000 - age))
    (tmp_path / "album.jpg").mkdir()
    pictures, folders = contents(tmp_path)
    assert [path.name for path in pictures] == ["new.HEIC", "old.jpg"]
    assert [path.name for path in folders] == ["album.jpg"]


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" laptop.local ", f"laptop.local:{DEFAULT_PORT}"),
        ("http://127.0.0.1:81/games", "127.0.0.1:81"),
        ("[::1]", f"[::1]:{DEFAULT_PORT}"),
    ],
)
def test_an_address_is_taken_as_people_type_it(typed, address):
    assert full_address(typed) == address
