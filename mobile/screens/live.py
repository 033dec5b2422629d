"""What the camera that watches the game sees. It is asked for only while this is open."""

import asyncio

from mobile.directory import explain
from mobile.screens.sheets import PictureSheet, texture_of
from protocol.client import Connection, Refused, Unreachable

PAUSE_SECONDS = 0.5


class LiveSheet(PictureSheet):
    def __init__(self, connection: Connection) -> None:
        super().__init__(title="What the camera sees", caption="Asking the camera…")
        self.tasks.start(self._watch(connection))

    async def _watch(self, connection: Connection) -> None:
        shown = b""
        while True:
            try:
                jpeg = await connection.host.camera_picture(connection.game_id)
            except (Refused, Unreachable) as error:
                self.caption = explain(error)
            else:
                if jpeg != shown:
                    shown, self.texture = jpeg, texture_of(jpeg) or self.texture
                self.caption = f"The newest picture · {connection.view.camera}"
            await asyncio.sleep(PAUSE_SECONDS)
