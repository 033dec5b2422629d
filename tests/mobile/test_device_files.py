import os

import pytest

from mobile.directory import full_address
from mobile.folders import contents
from mobile.memory import Kept, Memory
from protocol.client import Unreachable
from protocol.messages import DEFAULT_PORT


def test_what_is_kept_is_for_one_device_and_its_owner_alone(tmp_path):
    Memory(tmp_path, "../Ann").keep(tokens={"host": "secret"}, theme="light")
    assert Memory(tmp_path, "../Ann").kept == Kept(tokens={"host": "secret"}, theme="light")
    assert Memory(tmp_path, "Bob").kept == Kept()
    (file,) = (tmp_path / "app").iterdir()
    assert os.name != "posix" or file.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    "damage", [b"\xff\xfe", b"[]", b'{"theme": "pink"}', b'{"text_size": 0}', b'{"tokens": {"a": "two\\nlines"}}']
)
def test_a_damaged_file_is_a_fresh_start(tmp_path, damage):
    Memory(tmp_path).keep(name="Ann")
    next((tmp_path / "app").iterdir()).write_bytes(damage)
    assert Memory(tmp_path).kept == Kept()


def test_a_disk_that_takes_nothing_leaves_the_settings_in_force(tmp_path):
    (tmp_path / "app").touch()
    memory = Memory(tmp_path)
    memory.keep(name="Ann")
    assert memory.kept.name == "Ann"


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
        ("127.0. 0.1 : 81", "127.0.0.1:81"),
        ("http://Laptop/photo?code=123456", f"laptop:{DEFAULT_PORT}"),
        ("laptop:", f"laptop:{DEFAULT_PORT}"),
        (f"{'a' * 60}.{'b' * 60}.example:81", f"{'a' * 60}.{'b' * 60}.example:81"),
        ("[::1]", f"[::1]:{DEFAULT_PORT}"),
    ],
)
def test_an_address_is_taken_as_people_type_it(typed, address):
    assert full_address(typed) == address


@pytest.mark.parametrize("typed", [":81", "laptop:port", "laptop:99999", "[::1", "http://"])
def test_what_is_no_address_is_told_so(typed):
    with pytest.raises(Unreachable, match="is not an address"):
        full_address(typed)
