import math
import pickle
from dataclasses import replace

import cv2
import numpy as np
import pytest

from assistant.errors import BadInput
from assistant.grid import Grid
from calibration.calibration import calibrate, from_artwork
from calibration.pictures import as_picture, decode_picture, shrunk
from tests.vision.artwork import printed_faces, printed_map
from tests.vision.tables import Shot, faces_read, photo, position, with_arm
from vision.annotate import annotated
from vision.scanner import Scanner
from vision.staging import table_picture

GRID = Grid.between("0101", "1209")
CORNERS = "0202", "1102", "1108", "0208"
BOARD, FACES = printed_map(GRID), printed_faces(30)
POSITION = position(BOARD, FACES, 24, seed=1)


def game(shot, standing=POSITION, seed=0):
    return photo(BOARD, {label: FACES[name] for label, name in standing.items()}, shot, seed)


def doubts(scan):
    return scan.unseen | {label for label, seen in scan.counters.items() if not seen.sure}


def mistakes(scan, standing=POSITION):
    return {label for label, _ in faces_read(scan).items() ^ standing.items()}


@pytest.fixture(scope="module")
def calibration():
    empty = photo(BOARD, {}, Shot(), seed=9)
    return calibrate(empty.picture, GRID, empty.taps(*CORNERS))


@pytest.fixture(scope="module")
def scanner(calibration):
    return Scanner(calibration, FACES)


@pytest.fixture(scope="module")
def taken():
    return game(Shot())


@pytest.mark.parametrize(
    "shot",
    [
        pytest.param(Shot(tilt=30, turn=183), id="tilted from the far side"),
        pytest.param(Shot(turn=92, lamp=(0.3, 0.5, 0.65), noise=4), id="sideways under a dim lamp"),
        pytest.param(Shot(glare=50), id="glare"),
        pytest.param(Shot(side=0.65), id="small counters"),
        pytest.param(Shot(size=(720, 540), lens=0.02), id="webcam"),
    ],
)
def test_every_counter_is_placed_and_named(scanner, shot):
    scan = scanner.scan(game(shot).picture)
    assert faces_read(scan) == POSITION
    assert len(doubts(scan)) <= 2


def test_an_empty_map_is_empty(scanner):
    scan = scanner.scan(game(Shot(tilt=20, turn=-40), {}).picture)
    assert not scan.counters
    assert not scan.unseen


def test_a_scan_is_plain_data_in_the_pixels_of_the_picture(scanner, taken):
    scan = scanner.scan(taken.picture)
    assert pickle.loads(pickle.dumps(scan)) == scan
    assert max(math.dist(scan.centres[label], at) for label, at in taken.centres.items()) < 0.05 * taken.pitch
    for label, seen in scan.counters.items():
        assert math.dist(np.mean(seen.corners, axis=0), taken.centres[label]) < 0.35 * taken.pitch


def test_hexes_under_an_arm_are_unseen(scanner, taken):
    scan = scanner.scan(with_arm(taken, "0605"))
    assert {"0605", "0606", "0607", "0608", "0609"} <= scan.unseen
    assert mistakes(scan) <= doubts(scan)
    assert all("0401" <= label <= "0809" for label in doubts(scan))


def test_a_close_up_reads_its_part_and_calls_the_rest_unseen(scanner, taken):
    scan = scanner.scan(cv2.resize(taken.picture[200:650, 250:750], None, fx=3, fy=3))
    inside = {label for label, (x, y) in taken.centres.items() if 300 < x < 700 and 250 < y < 600}
    outside = {label for label, (x, y) in taken.centres.items() if not (250 < x < 750 and 200 < y < 650)}
    assert inside & POSITION.keys()
    assert not inside & (mistakes(scan) | scan.unseen)
    assert outside <= doubts(scan)
    assert mistakes(scan) <= doubts(scan)


def test_with_no_faces_counters_are_seen_and_not_named(calibration, taken):
    scan = Scanner(calibration, {}).scan(taken.picture)
    assert set(faces_read(scan).values()) == {None}
    assert scan.counters.keys() <= POSITION.keys() <= scan.counters.keys() | scan.unseen
    green_on_woods = {label for label, name in POSITION.items() if FACES[name][0, 0].tolist() == [80, 140, 110]}
    assert scan.unseen <= green_on_woods


def test_a_face_that_is_not_in_the_folder_is_a_doubt(calibration, taken):
    missing = sorted(set(POSITION.values()))[:4]
    scan = Scanner(calibration, {name: FACES[name] for name in FACES if name not in missing}).scan(taken.picture)
    assert mistakes(scan) == {label for label, name in POSITION.items() if name in missing} <= doubts(scan)


def test_faces_that_look_the_same_are_both_offered(calibration, taken):
    label, name = next(iter(POSITION.items()))
    seen = Scanner(calibration, FACES | {"twin": FACES[name]}).scan(taken.picture).counters[label]
    assert not seen.sure
    assert set(seen.likeliest[:2]) == {name, "twin"}


def test_a_board_calibrated_in_play_scans_and_learns_what_was_under_its_counters(taken):
    scanner = Scanner(calibrate(taken.picture, GRID, taken.taps(*CORNERS)), FACES)
    assert faces_read(scanner.scan(taken.picture)) == POSITION
    later = dict(list(POSITION.items())[:8]) | position(BOARD, FACES, 10, seed=2)
    scan = scanner.scan(game(Shot(turn=-6), later, seed=3).picture)
    assert faces_read(scan) == later
    assert len(scan.unseen) <= 2

    learnt = scanner.learn(game(Shot(), {}, seed=4).picture)
    scan = Scanner(learnt, {}).scan(game(Shot(turn=170), {}, seed=5).picture)
    assert not scan.counters
    assert not scan.unseen


@pytest.mark.parametrize(
    "printer",
    [
        pytest.param(
            lambda ink: as_picture(25 + 215 * (cv2.transform(ink, np.eye(3) * 0.7 + 0.1) / 255) ** 1.5), id="dull"
        ),
        pytest.param(lambda ink: cv2.merge([cv2.cvtColor(ink, cv2.COLOR_BGR2GRAY)] * 3), id="black and white"),
    ],
)
def test_a_home_print_is_read_against_the_artwork(printer):
    counters = [(printer(FACES[name]), BOARD.centres[label]) for label, name in POSITION.items()]
    picture = table_picture(printer(BOARD.picture), counters, 0.79 * BOARD.pitch, seed=1)
    scan = Scanner(from_artwork(BOARD.picture, GRID, BOARD.centres), FACES).scan(picture)
    assert faces_read(scan) == POSITION
    assert len(doubts(scan)) <= 2


def test_no_counter_is_sure_in_a_picture_too_soft_for_its_figures(scanner, taken):
    scan = scanner.scan(cv2.GaussianBlur(taken.picture, (0, 0), 4))
    assert scan.counters
    assert all(seen.sure is False for seen in scan.counters.values())


def fur(picture):
    return cv2.resize(np.random.default_rng(0).integers(0, 256, (300, 200, 3), np.uint8), picture.shape[1::-1])


def far_away(picture):
    return cv2.copyMakeBorder(shrunk(picture, 0.19), 100, 100, 150, 150, cv2.BORDER_REPLICATE)


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        pytest.param(lambda _: photo(printed_map(GRID, 4), {}, Shot()).picture, "same map", id="another map"),
        pytest.param(fur, "same map", id="fur"),
        pytest.param(lambda picture: cv2.GaussianBlur(picture, (0, 0), 7), "blurred", id="blur"),
        pytest.param(lambda picture: picture // 30, "too dark", id="dark"),
        pytest.param(lambda picture: picture[:1, :1], "too few pixels", id="one pixel"),
        pytest.param(far_away, "move closer", id="far away"),
    ],
)
def test_a_useless_picture_is_refused_with_advice(scanner, taken, spoil, advice):
    with pytest.raises(BadInput, match=advice):
        scanner.scan(spoil(taken.picture))


@pytest.mark.slow
def test_another_map_with_the_same_grid_and_numbers_is_refused(scanner):
    for seed in (3, 5, 7):
        with pytest.raises(BadInput, match="same map"):
            scanner.scan(photo(printed_map(GRID, seed), {}, Shot(), seed).picture)


def test_the_annotated_picture_marks_doubts_unseen_hexes_and_moves(scanner, taken):
    scan, label = scanner.scan(taken.picture), next(iter(POSITION))
    doubted = replace(scan, counters=scan.counters | {label: replace(scan.counters[label], sure=False)})
    plain = decode_picture(annotated(taken.picture, scan))
    for at, marked in [
        (label, annotated(taken.picture, doubted)),
        ("0109", annotated(taken.picture, replace(scan, unseen=frozenset({"0109"})))),
        ("1201", annotated(taken.picture, scan, [("1201", "1202")])),
    ]:
        ys, xs = np.nonzero(cv2.cvtColor(cv2.absdiff(decode_picture(marked), plain), cv2.COLOR_BGR2GRAY) > 60)
        assert math.dist((xs.mean(), ys.mean()), taken.centres[at]) < 0.7 * taken.pitch
    assert decode_picture(annotated(np.zeros((3000, 4000, 3), np.uint8), scan)).shape == (1536, 2048, 3)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_a_full_size_game_has_no_silent_error(seed):
    board, faces = printed_map(Grid.between("0101", "3926"), seed), printed_faces(100, seed)
    empty = photo(board, {}, Shot((4032, 3024)), seed)
    scanner = Scanner(calibrate(empty.picture, board.grid, empty.taps("0202", "3802", "3825", "0225")), faces)
    standing = position(board, faces, 80, seed)
    shot = Shot((4032, 3024), tilt=10 * seed, turn=180 * seed + 4, lens=0.004)
    scan = scanner.scan(photo(board, {label: faces[name] for label, name in standing.items()}, shot, seed).picture)
    assert mistakes(scan, standing) <= doubts(scan)
    assert len(doubts(scan)) <= 3
