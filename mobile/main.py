"""Starting the app. Kivy reads its settings and opens its window on import, so it is imported last."""

import asyncio
import logging
import os
import sys
from collections.abc import Sequence

from mobile.display import kivy_settings
from mobile.launch import Launch
from mobile.services import ON_ANDROID


def run(
    *,
    interfaces: Sequence[str] | None,
    address: str = "",
    code: str = "",
    game: str = "",
    seats: Sequence[str] = (),
    name: str = "",
) -> None:
    """Run the app until its window is closed. Each of `address`, `code`, `game` and `seats` skips a question."""
    asyncio.run(show(Launch(interfaces, name, address, code, game, tuple(seats))))


async def show(launch: Launch) -> None:
    prepare_kivy()
    from mobile.app import HexsightApp

    await HexsightApp(launch).async_run(async_lib="asyncio")


def prepare_kivy() -> None:
    os.environ.update(kivy_settings())
    # Kivy reports each optional program that it does not find, such as xclip, as a critical error.
    logging.getLogger("kivy").addHandler(logging.NullHandler())
    from kivy.config import Config

    if sys.platform == "linux" and not ON_ANDROID:
        Config.remove_option("input", "%(name)s")  # this provider takes a laptop's touchpad for a touch screen
