"""Rendered videos of the bundled game, through the real scanner."""

import cv2
import numpy as np
import pytest

from calibration.quality import BLURRED, TOO_DARK
from tests.support.video import Video, box_of
from tests.vision.tables import faces_read
from vision.live.frames import Frame
from vision.live.sources import open_source
from vision.live.watcher import HAND, PATIENCE, WATCHING, Watcher
from vision.registration import NOT_THE_MAP

SMALL = (1280, 720)
UNTRIED, RIFLES, WEAKER_RIFLES = "kestrian-infantry-u-8", "kestrian-infantry-3-3-8", "kestrian-infantry-2-3-8"
OPENING = {"0902": UNTRIED, "0903": [WEAKER_RIFLES, RIFLES], "0505": RIFLES, "0506": RIFLES, "1306": WEAKER_RIFLES}


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


class Watched:
    """What a watcher made of a video, after the scan of its opening."""

    def __init__(self, video, frames=None):
        self.watcher = Watcher(video.box.scanner)
        self.scans, self.times, self.statuses = [], [], set()
        for frame in frames or video.frames():
            if scan := self.watcher.see(frame):
                self.scans.append(scan)
                self.times.append(frame.seconds)
            self.statuses.add(self.watcher.status)
        self.opening, _ = self.scans.pop(0), self.times.pop(0)

    @property
    def readings(self):
        return [faces_read(scan) for scan in self.scans]


@pytest.fixture
def video():
    return Video(size=SMALL).lay(OPENING).hold(5)


@pytest.mark.slow
def test_a_whole_turn_in_an_mp4_gives_each_position_once_within_a_second(video, tmp_path):
    truths, ends = [], []
    video.cross().hold(5)
    for event in (
        lambda: video.move("0903", "0805"),
        lambda: video.move("0505", "0405").move("0506", "0505"),
        lambda: video.nudge().hold(5).light().turn_over("0902", RIFLES),
        lambda: video.move("1306", "0805"),
        lambda: video.remove("0903").enter("0109", UNTRIED),
    ):
        event()
        truths.append(video.tops)
        ends.append(video.seconds)
        video.hold(7)
    source = open_source(str(video.write(tmp_path / "turn.mp4")))
    watched = Watched(video, iter(lambda: source.next(0), None))
    assert faces_read(watched.opening) == Video().lay(OPENING).tops
    assert watched.readings == truths
    assert all(0 < seen - end < 1 for seen, end in zip(watched.times, ends, strict=True))
    assert not any(scan.unseen for scan in watched.scans)


@pytest.mark.parametrize("frames", [100, slow(1000)])
def test_still_noisy_frames_give_no_scan(frames):
    watched = Watched(Video(size=SMALL, noise=6).lay(OPENING).hold(frames))
    assert not watched.scans
    assert watched.watcher.status == WATCHING


@pytest.mark.slow
def test_light_gives_no_scan_and_a_move_is_seen_under_a_flickering_lamp(video):
    video.light(0.45).hold(6).light(1.1, tint=(1.1, 1, 0.9)).hold(6).light(0.8).hold(20, flicker=0.12)
    assert Watched(video.move("1306", "1406").hold(7, flicker=0.12)).readings == [video.tops]


@pytest.mark.parametrize(
    "nudge", [(0, 1.27, 0), slow((0.03, 0, 0)), slow((-0.6, 0.2, 5))], ids=["one hex", "slight", "turned"]
)
def test_a_nudged_map_is_followed_and_untouched_counters_keep_their_sightings(video, nudge):
    watched = Watched(video.nudge(*nudge).hold(5).move("1306", "1406").hold(5))
    assert watched.readings == [video.tops]
    (scan,) = watched.scans
    for label in ("0902", "0903", "0505"):
        assert scan.counters[label].likeliest == watched.opening.counters[label].likeliest
        assert np.mean(scan.counters[label].corners, axis=0) == pytest.approx(video.pixel(label), abs=8)


def test_restacking_and_turning_over_are_not_lost_in_a_nudge(video):
    video.move("0903", "1306").turn_over("0505", WEAKER_RIFLES).nudge().hold(5)
    assert Watched(video).readings == [video.tops]


def test_one_digit_changing_between_two_noisy_frames_is_seen():
    video = Video(size=SMALL, noise=5, tilt=28).lay(OPENING).hold(5)
    video.turn_over("1306", "kestrian-infantry-2-2-8", hand=False).hold(12)
    assert Watched(video).readings == [video.tops]


def test_a_counter_stacked_on_its_twin_and_lifted_off_again_is_noticed(video):
    watched = Watched(video.enter("0505", RIFLES).hold(5).remove("0505").hold(5))
    assert watched.readings == [video.tops] * 2


@pytest.mark.slow
def test_a_game_is_followed_from_an_empty_map_and_back():
    video = Video(size=SMALL).hold(5).enter("0505", RIFLES).hold(5).remove("0505").hold(5)
    assert Watched(video).readings == [{"0505": RIFLES}, {}]


def test_one_move_is_read_without_a_whole_scan(video, monkeypatch):
    watcher, frames = Watcher(video.box.scanner), video.move("0903", "1306").hold(5).frames()
    next(filter(None, map(watcher.see, frames)))
    monkeypatch.setattr(video.box.scanner, "survey", None)
    assert [faces_read(scan) for scan in map(watcher.see, frames) if scan] == [video.tops]


def test_a_slid_counter_is_reported_only_where_it_ends(video):
    watched = Watched(video.move("1306", "1206", "1106", "1107", pause=8).hold(5))
    assert watched.readings == [video.tops]
    assert HAND in watched.statuses


@pytest.mark.slow
def test_a_counter_held_for_long_on_its_way_is_unseen(video):
    held, arrived = Watched(video.move("1306", "1206", "1107", pause=35).hold(5)).scans
    assert "1206" in held.unseen
    assert faces_read(arrived) == video.tops


@pytest.mark.parametrize("stay", [Video.hold, slow(Video.fidget)])
def test_a_hand_that_stays_hides_only_its_own_hexes(video, stay):
    video.move("0902", "0802").reach("1305")
    arrived = video.seconds
    watched = Watched(stay(video, 45).withdraw().hold(5))
    during, after = watched.scans
    assert watched.times[0] - arrived < PATIENCE + 1
    assert "1306" in during.unseen
    assert faces_read(during) == {label: face for label, face in video.tops.items() if label != "1306"}
    assert (faces_read(after), after.unseen) == (video.tops, frozenset())


@pytest.mark.slow
def test_play_goes_on_at_full_speed_beside_a_pencil(video):
    video.pencil(("1203", "1407")).hold(33).move("0505", "0405").hold(5).nudge().pencil(("1203", "1407")).hold(5)
    left, moved, cleared = Watched(video.pencil(None).hold(5)).scans
    assert "1305" in left.unseen
    assert moved.unseen == left.unseen
    assert "0405" in moved.counters
    assert (faces_read(cleared), cleared.unseen) == (video.tops, frozenset())


@pytest.mark.slow
def test_what_moves_beside_the_map_delays_nothing(video):
    random = np.random.default_rng(0)

    def with_dice(picture):
        return cv2.circle(picture, (60, int(random.integers(700))), 25, (255, 255, 255), cv2.FILLED)

    video.move("1306", "1406")
    for _ in range(6):
        video.spoil(with_dice).hold(1)
    assert Watched(video).readings == [video.tops]


@pytest.mark.parametrize(
    ("spoil", "status"),
    [
        (lambda picture: picture // 12, TOO_DARK),
        slow(lambda picture: cv2.GaussianBlur(picture, (0, 0), 5), BLURRED),
        slow(lambda picture: cv2.resize(np.tile(picture[:60, :200], (12, 6, 1)), SMALL), NOT_THE_MAP),
    ],
    ids=["dark", "blurred", "gone"],
)
def test_a_refused_frame_is_a_status_and_what_changed_meanwhile_is_seen_after_it(video, spoil, status):
    watched = Watched(video.spoil(spoil).hold(6).lay({"0202": UNTRIED}).spoil(None).hold(6))
    assert status in watched.statuses
    assert watched.readings == [video.tops]
    assert watched.watcher.status == WATCHING


@pytest.mark.slow
def test_a_camera_that_comes_back_with_another_size_and_clock_is_followed(video):
    again = Video(size=(1440, 1080)).lay(OPENING).lay({"0202": UNTRIED}).hold(5)
    assert Watched(video, [*video.frames(), *again.frames()]).readings == [again.tops]


@pytest.mark.slow
def test_every_photo_is_scanned_as_it_is(video):
    watcher, picture = Watcher(box_of().scanner), next(video.frames()).picture
    assert watcher.see(Frame(picture // 30, 0, photo=True)) is None
    assert watcher.status == TOO_DARK
    assert [faces_read(watcher.see(Frame(picture, 0, photo=True))) for _ in range(2)] == [video.tops] * 2
