"""A real `hexsight serve` in a process of its own, on loopback."""

import os
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass

CODE = "246810"


@dataclass(frozen=True)
class Served:
    address: str
    code: str
    process: subprocess.Popen


def hexsight(*words, home):
    command = [sys.executable, "-m", "hexsight", *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | {"HEXSIGHT_HOME": str(home)})


@contextmanager
def served(*files, home, port=0, name="test host", camera=None, stdin=subprocess.DEVNULL, bare=False, under=()):
    """Each game's id is its file's stem. `bare` leaves the command out, which opens the app too.

    `under` is a command that sets something up and then becomes the host.
    """
    words = [] if bare else ["serve", *map(str, files)]
    words += ["--bind", "127.0.0.1", "--port", str(port), "--code", CODE, "--name", name]
    words += ["--camera", str(camera)] if camera else []
    environment = os.environ | {"HEXSIGHT_HOME": str(home)}
    with subprocess.Popen(
        [*map(str, under), sys.executable, "-m", "hexsight", *words],
        stdin=stdin,
        stdout=subprocess.PIPE,
        text=True,
        env=environment,
    ) as process:
        try:
            address = next(line for line in process.stdout if line.startswith("Address:")).split()[1]
            yield Served(address, CODE, process)
        finally:
            process.terminate()
