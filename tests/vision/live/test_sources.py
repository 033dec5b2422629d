"""A real video file, a real folder and a real MJPEG server."""

import time
from contextlib import closing

import cv2
import numpy as np
import pytest

from assistant.errors import BadInput
from calibration.pictures import encode_picture
from tests.support.phones import HANG_UP, grey, streaming_phone
from vision.live import feed, folder
from vision.live.capture import ENDED
from vision.live.sources import open_source

GIVE_UP = 20  # seconds; reached only by a test that is failing


def level_of(frame):
    """To the nearest ten, which compression keeps."""
    return round(frame.picture.mean(), -1)


def eventually(condition):
    deadline = time.monotonic() + GIVE_UP
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


@pytest.fixture(autouse=True)
def brisk_and_silent(monkeypatch, capfd):
    monkeypatch.setattr(feed, "RETRY", 0.02)
    monkeypatch.setattr(folder, "POLL", 0.02)
    yield
    assert not capfd.readouterr().err


@pytest.fixture
def phone():
    with streaming_phone() as server:
        yield server


@pytest.fixture
def opened():
    sources = []
    yield lambda spec: sources.append(open_source(str(spec))) or sources[-1]
    for source in sources:
        source.close()


@pytest.mark.parametrize("spec", ["", "no-such-file.mp4", "http://", "http://127.0.0.1:port/", "ftp://127.0.0.1/video"])
def test_what_can_never_work_is_refused_in_one_line(spec):
    with pytest.raises(BadInput, match=r"^[^\n]+$"):
        open_source(spec)


@pytest.mark.parametrize("content", [b"", b"not a video" * 100])
def test_a_file_that_is_no_video_is_refused(tmp_path, content):
    (tmp_path / "turn.mp4").write_bytes(content)
    with pytest.raises(BadInput, match=r"turn\.mp4: not a video"):
        open_source(str(tmp_path / "turn.mp4"))


def test_a_video_gives_every_frame_on_its_own_clock_and_then_ends(tmp_path, opened):
    writer = cv2.VideoWriter(str(tmp_path / "turn.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), 4, (64, 48))
    for level in range(20, 120, 20):
        writer.write(grey(level + 2))
    writer.release()
    source = opened(tmp_path / "turn.mp4")
    frames = list(iter(lambda: source.next(0), None))
    assert [level_of(frame) for frame in frames] == [20, 40, 60, 80, 100]
    assert [frame.seconds for frame in frames] == pytest.approx([0, 0.25, 0.5, 0.75, 1])
    assert not any(frame.photo for frame in frames)
    assert source.status == ENDED


def test_an_unplugged_webcam_is_a_status(opened):
    source = opened("/dev/v4l/by-id/no-such-camera")
    eventually(lambda: "unplugged" in source.status)
    assert source.next(0.05) is None


def test_a_stream_offers_only_its_newest_frame(phone, opened):
    source = opened(phone.address + "/video")
    phone.send(10, 20, 30)
    phone.shots.put(HANG_UP)
    eventually(lambda: "stopped" in source.status)
    assert level_of(source.next(GIVE_UP)) == 30
    assert source.next(0) is None


def test_a_dropped_stream_is_picked_up_again(phone, opened):
    source = opened(phone.address + "/video")
    phone.shots.put(HANG_UP)
    eventually(lambda: source.status.endswith("retrying"))
    phone.send(40)
    assert level_of(source.next(GIVE_UP)) == 40
    assert source.status.startswith("watching")


def test_a_stream_that_falls_silent_is_a_status(phone, opened, monkeypatch):
    source = opened(phone.address + "/video")
    phone.send(40)
    assert source.next(GIVE_UP)
    monkeypatch.setattr(feed, "SILENCE", 0)
    eventually(lambda: "stopped sending" in source.status)


def test_a_damaged_frame_is_passed_over(phone, opened):
    source = opened(phone.address + "/video")
    phone.shots.put(encode_picture(grey(90))[:300])
    eventually(lambda: source.status.startswith("watching"))
    assert source.next(0) is None
    phone.send(50)
    assert level_of(source.next(GIVE_UP)) == 50


def test_frames_need_not_state_their_length(phone, opened):
    phone.send(60, 70)
    assert level_of(opened(phone.address + "/unsized").next(GIVE_UP)) == 60


def test_a_password_is_sent_and_never_shown(phone, opened):
    with closing(open_source(phone.address + "/locked")) as refused:
        eventually(lambda: "wants a password" in refused.status)
    source = opened(phone.address.replace("//", "//me:s%40me@") + "/locked")
    phone.send(80)
    assert level_of(source.next(GIVE_UP)) == 80
    assert "me:" not in source.status


def test_an_address_that_is_not_the_stream_says_so(phone, opened):
    source = opened(phone.address)
    eventually(lambda: "/video" in source.status)


def test_a_folder_gives_each_new_photo_once_and_in_order(tmp_path, opened):
    (tmp_path / "old.jpg").write_bytes(encode_picture(grey(10)))
    source = opened(tmp_path)
    for name, level in [("a.JPG", 20), ("b.png", 30), (".c.jpg", 40), ("d.jpg.part", 50)]:
        (tmp_path / name).write_bytes(encode_picture(grey(level)))
    frames = [source.next(GIVE_UP), source.next(GIVE_UP)]
    assert [(level_of(frame), frame.photo) for frame in frames] == [(20, True), (30, True)]
    (tmp_path / "a.JPG").touch()
    assert source.next(0.1) is None


def test_a_photo_is_given_only_when_it_is_whole(tmp_path, opened):
    source = opened(tmp_path)
    data = encode_picture(np.random.default_rng(0).integers(256, size=(200, 200, 3), dtype=np.uint8))
    (tmp_path / "a.jpg").write_bytes(data[: len(data) // 2])
    eventually(lambda: source.next(0.02) is None and "cut short" in source.status)
    (tmp_path / "a.jpg").write_bytes(data)
    assert source.next(GIVE_UP).picture.shape == (200, 200, 3)
    assert source.status.startswith("watching")


def test_a_folder_that_goes_away_is_a_status(tmp_path, opened):
    photos = tmp_path / "photos"
    photos.mkdir()
    source = opened(photos)
    photos.rmdir()
    eventually(lambda: source.next(0.02) is None and "retrying" in source.status)
    photos.mkdir()
    (photos / "a.jpg").write_bytes(encode_picture(grey(20)))
    assert level_of(source.next(GIVE_UP)) == 20
