"""The system's own Chromium, driven by Playwright, which so has no browser to download."""

import os
import shutil
import socket
from contextlib import closing, contextmanager

from playwright.sync_api import sync_playwright

SETTING = "HEXSIGHT_CHROMIUM"
NAMES = "chromium", "google-chrome", "chromium-browser"
NO_BROWSER = (
    "the browser client's tests need Chromium: on Debian, run `sudo apt install chromium`; "
    f"elsewhere, put Chromium or Chrome on the PATH, or its file's path in {SETTING}"
)
HOST_NAME = f"{socket.gethostname().partition('.')[0].lower()}.internal"
"""A browser trusts 127.0.0.1 as it does https, and would offer the page what a phone on plain http lacks."""


def find_chromium():
    names = [os.environ[SETTING]] if os.environ.get(SETTING) else NAMES
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    """While it is open, Playwright has this thread's event loop, and `asyncio.run` fails."""
    flags = ["--disable-gpu", "--disable-quic", f"--host-resolver-rules=MAP {HOST_NAME} 127.0.0.1"]
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=find_chromium(), args=flags)) as browser,
    ):
        yield browser
