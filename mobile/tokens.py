"""The tokens that hosts have given this device, so that a join code is typed once."""

import contextlib
import os
from pathlib import Path

import platformdirs

from protocol.codec import content_hash


def load_token(host_id: str, device: str) -> str:
    try:
        token = _file(host_id, device).read_text(encoding="ascii").strip()
    except (OSError, ValueError):
        return ""
    return token if token.isprintable() else ""


def keep_token(host_id: str, device: str, token: str) -> None:
    file = _file(host_id, device)
    with contextlib.suppress(OSError):  # on a full or read-only disk the game goes on, and the code is asked again
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(mode=0o600)
        file.write_text(token, encoding="utf-8")


def _file(host_id: str, device: str) -> Path:
    # Two windows on one machine are two devices if their names differ. The hash makes any name a safe file name.
    home = os.environ.get("HEXSIGHT_HOME") or platformdirs.user_data_dir("hexsight")
    return Path(home, "tokens", content_hash(f"{host_id}\n{device}".encode()))
