"""The app, in a process of its own, so that a host's work never holds up a gesture."""

import asyncio
import os
import sys
from collections.abc import Sequence
from pathlib import Path


async def run_app(words: Sequence[str], home: Path) -> None:
    """Returns when its window is closed. Cancelling closes it."""
    app = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "hexsight", "app", *words),
        stdin=asyncio.subprocess.DEVNULL,
        env=os.environ | {"HEXSIGHT_HOME": str(home)},
    )
    try:
        await app.wait()
    finally:
        if app.returncode is None:
            app.terminate()
            await app.wait()
