"""Whichever Chromium the machine has, driven by Playwright."""

import os
import shutil
import socket
from contextlib import closing, contextmanager

from playwright.sync_api import sync_playwright

SETTING = "HEXSIGHT_CHROMIUM"
HOST_NAME = f"{socket.gethostname().partition('.')[0].lower()}.internal"
"""For 127.0.0.1, which a browser trusts as it does https: it would offer the page what a phone on plain http lacks."""
FLAGS = "--disable-gpu", "--disable-quic", f"--host-resolver-rules=MAP {HOST_NAME} 127.0.0.1"


class NoBrowser(Exception):
    pass


@contextmanager
def chromium():
    """While it is open, Playwright has this thread's event loop, and `asyncio.run` fails."""
    with sync_playwright() as playwright:
        program = _find(playwright.chromium.executable_path)
        with closing(playwright.chromium.launch(executable_path=program, args=FLAGS)) as browser:
            yield browser


def _find(playwrights_own):
    names = [os.environ[SETTING]] if os.environ.get(SETTING) else [playwrights_own, "chromium", "google-chrome"]
    if program := next(filter(None, map(shutil.which, names)), None):
        return program
    raise NoBrowser(
        "the browser client was not tested, for lack of Chromium: run `uv run playwright install chromium` "
        f"or, on Debian, `sudo apt install chromium`; or set {SETTING} to the path of a Chromium or Chrome"
    )
