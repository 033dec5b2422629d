"""Lines typed at the host's terminal.

It polls, because on Windows a thread that is blocked on standard input can hang each process that is then started.
"""

import asyncio
import sys
from collections.abc import AsyncIterator

POLL_SECONDS = 0.1

if sys.platform == "win32":
    import msvcrt

    def _typed() -> str:
        keys = ""
        while msvcrt.kbhit():
            keys += msvcrt.getwch().replace("\r", "\n")
        print(keys, end="", flush=True)
        return keys

else:
    import os
    import select
    from contextlib import suppress

    def _typed() -> str:
        with suppress(OSError):  # the terminal has gone, which need not end the game
            if select.select([sys.stdin], [], [], 0)[0]:
                return os.read(sys.stdin.fileno(), 1024).decode(errors="replace")
        return ""


async def typed_lines() -> AsyncIterator[str]:
    begun = ""
    while True:
        await asyncio.sleep(POLL_SECONDS)
        *lines, begun = (begun + _typed()).split("\n")
        for line in lines:
            yield line
