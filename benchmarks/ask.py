"""Time `hexsight ask` from the start of its process to the end, beside a Python that does nothing.

uv run python -m benchmarks.ask
"""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

REPEATS, BAR = 15, 300
ARMIES = {
    "yugoslavia": ("soviet", "4-2-12", "yugoslav", "2-4-8"),
    "budapest": ("soviet", "2-3-6", "hungarian-rebel", "1-3-4"),
    "objective-moscow": ("american", "13-16-5", "soviet", "7-9-5"),
}
POSITION = """
game = "{}"
turn = 3
map = {{ first = "0101", last = "1212", default = "clear" }}
[units]
a = {{ nation = "{}", type = "armor", factors = "{}", hex = "0504", supplied = true }}
d = {{ nation = "{}", type = "armor", factors = "{}", hex = "0707", supplied = true }}
"""


def main() -> None:
    with TemporaryDirectory() as folder:
        # Many containers switch bytecode off, and every start would then compile the rules anew.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = folder
        bare, file = _milliseconds("-c", "pass"), Path(folder) / "position.toml"
        print(f"Milliseconds, as the median of {REPEATS} (bar: {BAR}). Python alone: {bare:.0f}")
        for game, armies in ARMIES.items():
            file.write_text(POSITION.format(game, *armies), encoding="utf-8")
            taken = _milliseconds("-m", "hexsight", "ask", str(file), "moves", "a")
            print(f"{game}: {taken:.0f}, or {taken / bare:.0f} times as long")


def _milliseconds(*words: str) -> float:
    times = []
    for _ in range(REPEATS):
        began = time.perf_counter()
        subprocess.run([sys.executable, *words], check=True, stdout=subprocess.DEVNULL)
        times.append(1000 * (time.perf_counter() - began))
    return statistics.median(times)


if __name__ == "__main__":
    main()
