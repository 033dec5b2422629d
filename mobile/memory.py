"""What a device keeps between runs: its settings, its tokens, the addresses typed, and the game it is at."""

import contextlib
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from mobile.theme import TEXT_SIZES, THEMES
from protocol.codec import Malformed, content_hash, dumps, loads


@dataclass(frozen=True)
class Place:
    """A game at a host."""

    host_id: str
    host_name: str
    address: str
    game_id: str
    title: str
    seats: tuple[str, ...] | None = None
    """None until they are chosen. A watcher has chosen none."""
    guided: bool = False
    """A guided room is in no list of games, and the host opens it for whoever asks."""


@dataclass(frozen=True)
class Kept:
    name: str = ""
    theme: str = THEMES[0]
    text_size: float = TEXT_SIZES[0]
    tokens: dict[str, str] = field(default_factory=dict)
    """By the host's id, so that its code is typed once."""
    addresses: tuple[str, ...] = ()
    """Those typed that a host answered at, the latest first."""
    place: Place | None = None
    """The game that the app was at when it was closed."""

    @property
    def sound(self) -> bool:
        usable = all(token.isascii() and token.isprintable() for token in self.tokens.values())
        return usable and self.theme in THEMES and self.text_size in TEXT_SIZES


class Memory:
    """Two windows on one machine are two devices if they are started under different names, which are `profile`s."""

    def __init__(self, home: Path, profile: str = "", system_name: str = "") -> None:
        self.usual_name = profile or system_name
        self._file = home / "app" / f"{content_hash(profile.encode(errors='replace'))}.json"
        try:
            kept = loads(self._file.read_bytes(), Kept)
        except (OSError, Malformed):
            kept = Kept()
        self.kept: Kept = kept if kept.sound else Kept()

    @property
    def name(self) -> str:
        """For the other players to see."""
        return self.kept.name or self.usual_name

    def keep(self, **changes: Any) -> None:
        before, self.kept = self.kept, replace(self.kept, **changes)
        if self.kept == before:
            return
        draft = self._file.with_suffix(".new")
        with contextlib.suppress(OSError):  # on a full or read-only disk the game goes on, and the code is asked again
            draft.parent.mkdir(parents=True, exist_ok=True)
            draft.touch(mode=0o600)
            draft.write_text(dumps(self.kept), encoding="utf-8", errors="replace")
            draft.replace(self._file)
