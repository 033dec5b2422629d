"""What every page works with: the copy, its drafts, the devices' uploads and one long job at a time."""

import asyncio
import logging
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

from assistant.board import Board
from assistant.errors import BadInput, Illegal, reading
from assistant.facts import Facts
from assistant.files.copies import Copy
from assistant.files.writing import replace_file, replace_files
from assistant.setting import Setting
from hexsight.host.apart import apart
from hexsight.host.games.artworks import Artworks
from hexsight.teaching.undoing import Undoing
from protocol.codec import Malformed, content_hash, dumps, loads
from protocol.prompts import Note, Progress

T = TypeVar("T")

MOST_UPLOADS = 4

log = logging.getLogger(__name__)


class Bench:
    def __init__(self, copy: Copy, artworks: Artworks, on_change: Callable[[], None]) -> None:
        self.copy, self.artworks, self.undoing = copy, artworks, Undoing(copy.folder)
        self.progress: Progress | None = None
        self.news: tuple[Note, ...] = ()
        """What came of the last action or job. It is shown until the next."""
        self.files: dict[str, tuple[bytes, str]] = {}
        self._on_change = on_change
        self._job: asyncio.Task[None] | None = None
        self._setting: tuple[int, Setting] | None = None
        self._scratch = tempfile.TemporaryDirectory(prefix="hexsight-")
        self._uploads: dict[str, Path] = {}

    @property
    def setting(self) -> Setting:
        """The same object until the copy changes, so that it can key a cache."""
        changed_at = self.copy.changed_at()
        if self._setting is None or self._setting[0] != changed_at:
            self._setting = changed_at, self.copy.setting()
        return self._setting[1]

    @property
    def facts(self) -> Facts:
        return self.setting.facts

    @property
    def board(self) -> Board:
        return self.setting.board

    def say(self, *lines: str) -> None:
        self.news = tuple(Note("", line) for line in lines)

    def keep(self, content: bytes, media_type: str = "image/jpeg") -> str:
        """The content hash by which devices can fetch it."""
        self.files[content_hash(content)] = content, media_type
        return content_hash(content)

    def draft(self, name: str, empty: T) -> T:
        """A page's own frozen dataclass, as it last left it."""
        file = self.copy.drafts / f"{name}.json"
        try:
            draft: T = loads(file.read_bytes(), type(empty))
        except (FileNotFoundError, Malformed):
            return empty
        return draft

    def keep_draft(self, name: str, draft: object) -> None:
        with reading(self.copy.drafts):
            replace_file(self.copy.drafts / f"{name}.json", dumps(draft).encode())

    def replace_draft(self, name: str, draft: object, files: Mapping[Path, bytes]) -> None:
        """With these files, and no others, in the drafts' folder of that name."""
        with reading(folder := self.copy.drafts / name):
            old: dict[Path, bytes | None] = {file: None for file in folder.rglob("*") if file.is_file()}
            replace_files(old | {folder / file: content for file, content in files.items()})
        self.keep_draft(name, draft)

    def receive(self, content: bytes) -> str:
        name = content_hash(content)
        self._uploads.pop(name, None)
        self._uploads[name] = Path(self._scratch.name, name)
        with reading("the upload"):
            self._uploads[name].write_bytes(content)
        for old in list(self._uploads)[:-MOST_UPLOADS]:
            self._uploads.pop(old).unlink()
        return name

    def upload(self, name: str) -> Path:
        """It does not outlast the host: a page copies what it needs into the drafts."""
        if name not in self._uploads:
            raise BadInput("The host no longer has that file. Send it again.")
        return self._uploads[name]

    def start(self, text: str, job: Callable[[], T], then: Callable[[T], None]) -> None:
        """`job` runs in another process, so it must pickle, and may use OpenCV and `assistant.progress`."""
        self.progress, self._job = Progress(text), asyncio.create_task(self._work(job, then))

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
        self.progress = self._job = None

    def close(self) -> None:
        self.stop()
        self._scratch.cleanup()

    async def _work(self, job: Callable[[], T], then: Callable[[T], None]) -> None:
        try:
            answer = await apart(job, self._hear)
            self.progress = None
            then(answer)
        except (BadInput, Illegal) as error:
            self.progress = None
            self.say(f"That did not work: {error}")
        except Exception:
            log.exception("A step of teaching failed")
            self.progress = None
            self.say("Hexsight failed at that. The host's screen says why.")
        if not self.progress:  # or `then` has started the next job of the same step
            self.undoing.end()
        self._on_change()

    def _hear(self, progress: Progress) -> None:
        if self.progress:
            self.progress = progress
            self._on_change()
