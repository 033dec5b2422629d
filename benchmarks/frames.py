"""Time the watcher on rendered 1080p frames of a full-size map, and check that its memory stays flat.

python -m benchmarks.frames [--frames 10000]
"""

import argparse
import math
import resource
import sys
import time
from collections import defaultdict
from itertools import islice

import numpy as np

from assistant.hexes import Grid
from tests.support.video import Box, Video
from tests.vision.artwork import printed_faces, printed_map
from tests.vision.tables import faces_read, position
from vision.live.watcher import WATCHING, Watcher

COUNTERS, FACES, MOVES = 80, 100, 20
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
    """1,014 hexes, which fill the frame's height."""
    board, faces = printed_map(Grid.between("0101", "3926")), printed_faces(FACES)
    box = Box(board.grid, board.picture, board.centres, faces, 0.79 * board.pitch)
    return Video(box, rate=RATE).lay(position(board, faces, COUNTERS, seed=0)).hold()


def _move_any(video: Video, random: np.random.Generator) -> Video:
    """To an empty hex within six of the start."""
    start, centres = random.choice(sorted(video.tops)), video.box.centres
    reach = 6 / 0.79 * video.box.counter_size
    free = [label for label, at in centres.items() if label not in video.tops and math.dist(at, centres[start]) < reach]
    return video.move(str(start), str(random.choice(free)))


def _report_times() -> None:
    video, random = _game(), np.random.default_rng(0)
    truths = [video.tops] + [_move_any(video, random).hold(2 * RATE).tops for _ in range(MOVES)]
    times, readings = defaultdict(list), []
    watcher = Watcher(video.box.scanner)
    for frame in video.frames():
        resting = watcher.status == WATCHING
        wall, processor = time.perf_counter(), time.process_time()
        scan = watcher.see(frame)
        spent = time.perf_counter() - wall, time.process_time() - processor
        if scan:
            times["one move" if readings else "first scan"].append(spent)
            readings.append(faces_read(scan))
        else:
            times["unchanged" if resting and watcher.status == WATCHING else "hand moving"].append(spent)
    print(f"{'ms':12} frames   wall: median   99%   processor: median   99%   bar")
    for kind, spans in times.items():
        (wall, processor), (slow_wall, slow_processor) = 1000 * np.percentile(spans, [50, 99], axis=0)
        figures = f"{wall:14.1f} {slow_wall:5.1f} {processor:19.1f} {slow_processor:5.1f}"
        print(f"{kind:12} {len(spans):6} {figures} {BARS.get(kind, ''):5}")
    print(f"{sum(reading in truths for reading in readings)} of {len(readings)} scans were exactly right")


def _report_memory(frames: int) -> None:
    video, random = _game(), np.random.default_rng(1)
    while video.seconds * RATE < frames:
        _move_any(video, random).hold(TURN // 2).nudge(*random.uniform(-0.3, 0.3, 3)).hold(TURN // 2)
    watcher, peaks = Watcher(video.box.scanner), []
    for frame in islice(video.frames(), frames):
        watcher.see(frame)
        peaks.append(peak_megabytes())
    print(f"peak memory: {peaks[frames // 5]:.0f} MB after {frames // 5} frames, {peaks[-1]:.0f} MB after {frames}")


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


if __name__ == "__main__":
    main()
