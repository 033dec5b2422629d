"""Real hosts in a few milliseconds each: they are forked from a process that has done their imports.

That process starts a `hexsight serve` for each line of its input, and prints its id, and then how it ended.
"""

import asyncio
import gc
import os
import signal
import sys
import tempfile
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from tests.support.hosts import CODE


class Nursery:
    def __init__(self, parent):
        self._parent, self.host = parent, None

    async def start(self):
        self._parent.stdin.write(b"\n")
        self.host = int(await self._parent.stdout.readline())

    async def kill(self):
        os.kill(self.host, signal.SIGKILL)
        self.host = None
        assert int(await self._parent.stdout.readline()) == -signal.SIGKILL, "the host had ended by itself"


@asynccontextmanager
async def nursery(file, port):
    pipe, root = asyncio.subprocess.PIPE, Path(__file__).parents[2]
    command = sys.executable, "-m", __name__, str(file), str(port)
    parent = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, cwd=root)
    hosts = Nursery(parent)
    try:
        yield hosts
    finally:
        if hosts.host:
            with suppress(ProcessLookupError):
                os.kill(hosts.host, signal.SIGKILL)
        parent.stdin.close()
        await parent.wait()


async def _rehearse(folder):
    """So that each host is born with its codecs compiled and the game's data read."""
    from assistant.engine.state import STEP_KINDS
    from protocol.codec import converter
    from tests.hexsight.host.tables import table

    async with table(folder):
        for step in STEP_KINDS.values():
            converter.get_structure_hook(step), converter.get_unstructure_hook(step)


def _breed(file, port):
    from hexsight.cli import main

    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(_rehearse(Path(folder)))
    gc.freeze()
    for _ in sys.stdin:
        if not (host := os.fork()):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            os._exit(main(["serve", file, "--bind", "127.0.0.1", "--port", port, "--code", CODE]))
        print(host, flush=True)
        print(os.waitstatus_to_exitcode(os.waitpid(host, 0)[1]), flush=True)


if __name__ == "__main__":
    _breed(*sys.argv[1:])
