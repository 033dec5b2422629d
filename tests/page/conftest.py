import os
from contextlib import ExitStack

import pytest

from tests.mobile.conftest import open_app, window  # noqa: F401
from tests.page.chromium import NoBrowser, chromium
from tests.page.guest import PHONE, Guest


@pytest.fixture(scope="package")
def browser():
    """Not for the whole session: other packages' tests need the event loop back."""
    try:
        with chromium() as opened:
            yield opened
    except NoBrowser as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))


@pytest.fixture
def open_page(browser):
    with ExitStack() as stack:
        yield lambda size=PHONE: stack.enter_context(Guest(browser, size))
