"""The pictures of the owner's box, as textures."""

import asyncio
import io
import math
from collections.abc import Callable, Mapping
from typing import TypeVar
from weakref import WeakValueDictionary

from kivy.graphics.texture import Texture
from PIL import Image

from mobile.board.outlook import Outlook
from mobile.screens.fetched import RETRY_SECONDS
from mobile.tasks import Tasks
from protocol.client import Host, Refused, Unreachable
from protocol.drawing import Tile
from protocol.views import Artwork

T = TypeVar("T")

LARGEST = 2048
_in_use = WeakValueDictionary[str, Texture]()
"""So that a replay's map shares the table's textures."""


class Textures:
    """Each picture is fetched once and decoded in a thread. They come one at a time, so no frame uploads many."""

    def __init__(self, host: Host, tasks: Tasks, on_change: Callable[[], None]) -> None:
        self._host, self._tasks, self._on_change = host, tasks, on_change
        self._textures: dict[str, Texture | None] = {}
        self._one_at_a_time = asyncio.Lock()

    def of(self, artwork: Artwork, outlook: Outlook) -> tuple[dict[Tile, Texture], dict[str, Texture]]:
        """The tiles and the faces that have come. One that is damaged, or that the host lacks, never does."""
        for hash in self._textures.keys() - {tile.picture for tile in artwork.tiles} - {*artwork.faces.values()}:
            del self._textures[hash]
        tiles = {tile: tile.picture for tile in artwork.tiles} if outlook.own_map else {}
        return self._ready(tiles), self._ready(artwork.faces if outlook.own_counters else {})

    def _ready(self, hashes: Mapping[T, str]) -> dict[T, Texture]:
        for hash in hashes.values():
            if hash not in self._textures:
                self._textures[hash] = _in_use.get(hash)
                if not self._textures[hash]:
                    self._tasks.start(self._load(hash))
        return {name: texture for name, hash in hashes.items() if (texture := self._textures[hash])}

    async def _load(self, hash: str) -> None:
        async with self._one_at_a_time:
            while hash in self._textures:
                try:
                    jpeg = await self._host.file(hash)
                    picture = await asyncio.to_thread(_decoded, jpeg)
                except Unreachable:
                    await asyncio.sleep(RETRY_SECONDS)
                except (Refused, OSError):
                    return
                else:
                    self._textures[hash] = _in_use[hash] = _uploaded(picture, jpeg)
                    self._on_change()
                    return


def _decoded(jpeg: bytes) -> Image.Image:
    """Stretched to powers of two. Kivy would pad it to have mipmaps, and the padding would show as seams."""
    picture = Image.open(io.BytesIO(jpeg)).convert("RGB")
    width, height = (min(2 ** math.ceil(math.log2(max(side, 4))), LARGEST) for side in picture.size)
    return picture.resize((width, height))


def _uploaded(picture: Image.Image, jpeg: bytes) -> Texture:
    """Its top row comes first, which suits a map, whose y grows downwards."""
    texture = Texture.create(size=picture.size, colorfmt="rgb", mipmap=True)
    texture.min_filter = "linear_mipmap_linear"
    texture.blit_buffer(picture.tobytes(), colorfmt="rgb")
    texture.add_reload_observer(lambda lost: lost.blit_buffer(_decoded(jpeg).tobytes(), colorfmt="rgb"))
    return texture
