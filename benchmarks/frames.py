"""Time the watcher on rendered 1080p frames of a full-size map, and check that its memory stays flat.

python -m benchmarks.frames [--frames 10000]
"""

import argparse
import math
import time
from collections import defaultdict
from dataclasses import replace
from itertools import islice

import numpy as np

from assistant.hexes import Hex
from benchmarks.scan import peak_megabytes
from tests.support.video import Video, box_of
from tests.vision.artwork import printed_faces
from tests.vision.tables import faces_read
from vision.live.watcher import WATCHING, Watcher
from vision.sightings import Scan

COUNTERS, FACES, MOVES = 80, 100, 20
FRONT = ("17", "18", "19", "20", "21", "22", "23")  # the columns that hold the counters, side by side as in a game
REACH = 8  # counters' widths in the longest move
ZOOM = 1.25  # the hexes, and not the paper round them, fill the frame's height
RATE = 30  # frames a second
TURN = 500  # frames between moves in the long run
BARS = {"unchanged": 10, "one move": 100}  # milliseconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--frames", type=int, default=10_000, help="of the run in which memory is watched")
    frames = parser.parse_args().frames
    _report_times()
    if frames:
        _report_memory(frames)


def _game() -> Video:
    """The long scenario's 1,014 hexes. Its own faces are made up to a hundred with others."""
    box = box_of("ossel/road-to-valdenne")
    box = replace(box, faces={**printed_faces(FACES - len(box.faces)), **box.faces})
    random = np.random.default_rng(0)
    front = [label for label in box.centres if label[:2] in FRONT]
    labels, faces = random.choice(front, COUNTERS, replace=False), random.choice(list(box.faces), COUNTERS)
    return Video(box, rate=RATE, zoom=ZOOM).lay(dict(zip(labels.tolist(), faces.tolist(), strict=True))).hold()


def _move_any(video: Video, random: np.random.Generator) -> Video:
    start, centres = str(random.choice(sorted(video.tops))), video.box.centres
    near = [label for label, at in centres.items() if math.dist(at, centres[start]) < REACH * video.box.counter_size]
    return video.move(start, str(random.choice([label for label in near if label not in video.tops])))


def _report_times() -> None:
    video, random = _game(), np.random.default_rng(0)
    truths = [video.tops] + [_move_any(video, random).hold(2 * RATE).tops for _ in range(MOVES)]
    times, scans = _timed(video)
    print(f"{'ms':12} frames   wall: median   99%   processor: median   99%   bar")
    for kind, spans in times.items():
        (wall, processor), (slow_wall, slow_processor) = 1000 * np.percentile(spans, [50, 99], axis=0)
        figures = f"{wall:14.1f} {slow_wall:5.1f} {processor:19.1f} {slow_processor:5.1f}"
        print(f"{kind:12} {len(spans):6} {figures} {BARS.get(kind, ''):5}")
    errors = sum(_silent_errors(scan, truth) for scan, truth in zip(scans, truths, strict=True))
    print(f"{len(scans)} scans for {len(truths)} positions, with {errors} silent errors")


def _timed(video: Video) -> tuple[dict[str, list[tuple[float, float]]], list[Scan]]:
    """The wall-clock and processor seconds of every frame, by its kind."""
    watcher, times = Watcher(video.box.scanner), defaultdict(list)
    scans: list[Scan] = []
    for frame in video.frames():
        resting = watcher.status == WATCHING
        wall, processor = time.perf_counter(), time.process_time()
        scan = watcher.see(frame)
        spent = time.perf_counter() - wall, time.process_time() - processor
        if scan:
            times["one move" if scans else "first scan"].append(spent)
            scans.append(scan)
        else:
            times["unchanged" if resting and watcher.status == WATCHING else "hand moving"].append(spent)
    return times, scans


def _silent_errors(scan: Scan, truth: dict[Hex, str]) -> int:
    doubted = scan.unseen | {label for label, seen in scan.counters.items() if not seen.sure}
    return len({label for label, _ in faces_read(scan).items() ^ truth.items()} - doubted)


def _report_memory(frames: int) -> None:
    video, random = _game(), np.random.default_rng(1)
    while video.seconds * RATE < frames:
        _move_any(video, random).hold(TURN // 2).nudge(*random.uniform(-0.3, 0.3, 3)).hold(TURN // 2)
    watcher, peaks = Watcher(video.box.scanner), []
    for frame in islice(video.frames(), frames):
        watcher.see(frame)
        peaks.append(peak_megabytes())
    print(f"peak memory: {peaks[frames // 5]:.0f} MB after {frames // 5} frames, {peaks[-1]:.0f} MB after {frames}")


if __name__ == "__main__":
    main()
