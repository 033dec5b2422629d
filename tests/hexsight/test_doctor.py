import json

import pytest

from hexsight import doctor
from tests.support.hosts import hexsight


def test_every_check_is_reported_with_a_remedy_where_it_fails(home, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    ran = hexsight("doctor", "--bind", "127.0.0.1", "--camera", home / "absent.mp4", "--json", home=home)
    checks = {check["name"]: check for check in json.loads(ran.stdout)["checks"]}
    assert (ran.returncode, list(checks)) == (0, ["data folder", "display", "camera", "multicast"])
    assert checks["data folder"]["ok"]
    assert not checks["camera"]["ok"]
    assert "It works, but no other device can reach 127.0.0.1" in checks["multicast"]["text"]
    assert all(check["ok"] != bool(check["remedy"]) for check in checks.values())


def test_a_data_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    finding = doctor.data_folder(tmp_path / "file" / "games")
    assert finding.text.endswith("games: not a directory.")
    assert "HEXSIGHT_HOME" in finding.remedy


def test_an_address_that_is_not_this_machines_is_not_heard():
    finding = doctor.multicast(["127.0.0.1", "192.0.2.1"])
    assert finding.text == "An announcement on 192.0.2.1 is not heard."
    assert "5353" in finding.remedy


@pytest.mark.usefixtures("opencv")
@pytest.mark.parametrize(("size", "is_fine"), [((640, 480), False), ((1920, 1080), True)])
def test_a_cameras_picture_is_measured(tmp_path, size, is_fine):
    import cv2
    import numpy as np

    video = cv2.VideoWriter(str(tmp_path / "table.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), 10, size)
    video.write(np.zeros((size[1], size[0], 3), np.uint8))
    video.release()
    finding = doctor.camera(str(tmp_path / "table.mp4"))
    assert f"{size[0]} × {size[1]}" in finding.text
    assert bool(finding.remedy) != is_fine
