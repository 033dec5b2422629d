"""The services on Linux, macOS and Windows."""

import os
import socket
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

import platformdirs

from mobile import files


class Desktop:
    take_photo = None
    pick_file = None

    async def save(self, name: str, content: bytes) -> str:
        return files.save(name, content)

    def hearing_multicast(self) -> AbstractContextManager[None]:
        return nullcontext()

    def home(self) -> Path:
        return Path(os.environ.get("HEXSIGHT_HOME") or platformdirs.user_data_dir("hexsight"))

    def device_name(self) -> str:
        return socket.gethostname().partition(".")[0] or "Laptop"
