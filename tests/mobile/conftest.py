import os
from contextlib import ExitStack

import pytest

from mobile.display import why_no_window
from tests.mobile.device import TABLET, Device


@pytest.fixture(scope="session")
def window():
    """Windows open off screen, unless SDL_VIDEODRIVER names another driver."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SDL_VIDEODRIVER", os.environ.get("SDL_VIDEODRIVER", "offscreen"))
        reason = why_no_window()
    if reason:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture
def open_app(window, tmp_path):
    with ExitStack() as stack:
        yield lambda name, size=TABLET, **launch: stack.enter_context(Device(name, size, tmp_path / name, **launch))
