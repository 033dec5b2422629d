"""The faces that wait for a name, and the answers given so far, which can be put right."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property
from pathlib import Path

from assistant.errors import BadInput, reading
from assistant.files.copies import Copy
from assistant.files.writing import replace_files
from assistant.units import Face
from calibration.faces import MARKER
from calibration.picture_files import picture_files
from protocol.codec import Malformed, dumps, loads

SKIPPED = "skipped"

Answer = Face | str
"""A unit's face, `MARKER`, `SKIPPED`, or "" to take an answer back."""


class Shows(Enum):
    """What a picture is of."""

    FRONTS = "fronts"
    BOTH = "both"
    """A sheet whose backs lie across a fold from their fronts."""
    SHEET_BACKS = "sheet-backs"
    TURNED_OVER = "turned-over"


@dataclass(frozen=True)
class Cut:
    """One side of one counter."""

    file: str
    like: str
    """The file of the first cut that looks the same, which may be its own."""
    picture: int = 0
    """Which of the owner's pictures it is from, counted from 1. 0 if it came in another way, as from a module."""
    place: tuple[float, float] = (0, 0)
    """In that picture, measured in counters."""
    front: str = ""
    """If it is a back, the file of its counter's other side."""
    face: Face | None = None
    other: str = ""
    """`MARKER` or `SKIPPED`."""

    @property
    def answer(self) -> Answer:
        return self.face or self.other

    @property
    def key(self) -> str:
        """The name under which the camera knows it, if it does."""
        return self.face.key if self.face else f"{MARKER}-{Path(self.like).stem}" if self.other == MARKER else ""


@dataclass(frozen=True)
class Kind:
    """Cuts that look alike, and so are asked about once."""

    number: int
    """Its place in the pool, from 1."""
    cuts: tuple[Cut, ...]

    @property
    def answer(self) -> Answer:
        return self.cuts[0].answer


@dataclass(frozen=True)
class _Record:
    cuts: tuple[Cut, ...] = ()
    unsorted: int = 0
    """The picture of which the owner has yet to say what it shows."""


class Pool:
    """As the files were when it was made. Each change writes all of its files or none, and wants a new `Pool`."""

    def __init__(self, copy: Copy) -> None:
        self.copy = copy
        self._waiting, self._answered, self._file = places(copy)
        record, waiting = self._read(), [file.name for file in _files(self._waiting)]
        there = {False: set(waiting), True: {file.name for file in _files(self._answered)} - set(waiting)}
        known = {cut.file: cut for cut in record.cuts if cut.file in there[bool(cut.answer)]}
        self.cuts = (*known.values(), *(Cut(name, name) for name in waiting if name not in known))
        self.unsorted = tuple(cut for cut in self.cuts if record.unsorted and cut.picture == record.unsorted)

    @staticmethod
    def changed_at(copy: Copy) -> object:
        """Differs after any change. The inode of the record tells apart two within one tick of the clock."""
        with reading(copy.folder):
            found = [path.stat() for path in (*places(copy), copy.faces) if path.exists()]
        return [(status.st_mtime_ns, status.st_ino, status.st_size) for status in found]

    @cached_property
    def kinds(self) -> tuple[Kind, ...]:
        alike: dict[tuple[str, Answer], list[Cut]] = {}
        for cut in self.cuts:
            alike.setdefault((cut.like, cut.answer), []).append(cut)
        return tuple(Kind(number, tuple(cuts)) for number, cuts in enumerate(alike.values(), 1))

    @property
    def waiting(self) -> list[Kind]:
        return [kind for kind in self.kinds if not kind.answer]

    @cached_property
    def pictured(self) -> set[str]:
        """The keys of the copy's faces, however it came by them."""
        return {file.stem for file in _files(self.copy.faces)}

    @property
    def newest_picture(self) -> int:
        return max((cut.picture for cut in self.cuts), default=0)

    @property
    def fronts(self) -> list[Cut]:
        """The cuts of the last picture that had no backs in it, to which a picture of backs belongs."""
        others = {0, *(cut.picture for cut in self.cuts if cut.front or cut in self.unsorted)}
        last = max({cut.picture for cut in self.cuts} - others, default=None)
        return [cut for cut in self.cuts if cut.picture == last]

    def kind(self, number: int) -> Kind:
        if not 0 < number <= len(self.kinds):
            raise BadInput(f"there is no face {number}; the last is {len(self.kinds)}")
        return self.kinds[number - 1]

    def path(self, cut: Cut) -> Path:
        return (self._answered if cut.answer else self._waiting) / cut.file

    def content(self, cut: Cut) -> bytes:
        with reading(self.path(cut)):
            return self.path(cut).read_bytes()

    def add(self, pictures: Mapping[Cut, bytes]) -> None:
        """The cuts of a new picture, which is unsorted until `sort`."""
        self._write([*self.cuts, *pictures], pictures, next(iter(pictures)).picture)

    def sort(self, cuts: Iterable[Cut], pictures: Mapping[Cut, bytes]) -> None:
        """The unsorted cuts, in the order in which they are to be asked about."""
        self._write([*(cut for cut in self.cuts if cut not in self.unsorted), *cuts], pictures, 0)

    def discard(self, picture: int) -> None:
        """Forget one picture's cuts, and any faces that the copy has from them."""
        self._write([cut for cut in self.cuts if cut.picture != picture], {})

    def repaint(self, pictures: Mapping[Cut, bytes]) -> None:
        self._write(self.cuts, pictures)

    def split(self, kind: Kind) -> None:
        self._write(self._with(replace(cut, like=cut.file, face=None, other="") for cut in kind.cuts), {})

    def answer(self, answers: Mapping[Kind, Answer]) -> None:
        changed = [
            replace(cut, face=None, other=answer) if isinstance(answer, str) else replace(cut, face=answer, other="")
            for kind, answer in answers.items()
            for cut in kind.cuts
        ]
        self._write(self._with(changed), {})

    def _with(self, changed: Iterable[Cut]) -> list[Cut]:
        return list(({cut.file: cut for cut in self.cuts} | {cut.file: cut for cut in changed}).values())

    def _read(self) -> _Record:
        with reading(self._file):
            try:
                record: _Record = loads(self._file.read_bytes(), _Record)
            except (FileNotFoundError, Malformed):  # the pictures that wait are then asked about one by one
                return _Record()
        return record

    def _write(self, cuts: Sequence[Cut], pictures: Mapping[Cut, bytes], unsorted: int | None = None) -> None:
        before = {cut.file: self.content(cut) for cut in self.cuts}
        after = before | {cut.file: content for cut, content in pictures.items()}
        old, new = (
            {self.path(cut): kept[cut.file] for cut in each} for each, kept in ((self.cuts, before), (cuts, after))
        )
        files: dict[Path, bytes | None] = {file: content for file, content in new.items() if old.get(file) != content}
        files |= self._faces(_first_of_each(self.cuts, before), _first_of_each(cuts, after))
        if unsorted is None:
            unsorted = max((cut.picture for cut in self.unsorted if cut in cuts), default=0)
        files[self._file] = dumps(_Record(tuple(cuts), unsorted)).encode()
        with reading(self.copy.folder):
            replace_files(files | dict.fromkeys(old.keys() - new.keys()))

    def _faces(self, old: dict[str, bytes], new: dict[str, bytes]) -> dict[Path, bytes | None]:
        """The changes to the copy's faces. A picture that came in another way is neither replaced nor removed."""
        held = {file.stem: file for file in _files(self.copy.faces)}
        files: dict[Path, bytes | None] = {}
        for key in old.keys() | new.keys():
            file = held.get(key, self.copy.faces / f"{key}.png")
            if key not in held:
                files[file] = new.get(key)
            elif old.get(key) != new.get(key):
                with reading(file):
                    files |= {file: new.get(key)} if file.read_bytes() == old.get(key) else {}
        return files


def places(copy: Copy) -> tuple[Path, Path, Path]:
    """Of the pictures that wait, of those that have an answer, and of the record. All of a game's maps share them."""
    drafts = copy.folder / "drafts"
    return copy.folder / "unnamed", drafts / "counters", drafts / "counters.json"


def _first_of_each(cuts: Sequence[Cut], contents: Mapping[str, bytes]) -> dict[str, bytes]:
    return {cut.key: contents[cut.file] for cut in reversed(cuts) if cut.key}


def _files(folder: Path) -> list[Path]:
    return picture_files(folder) if folder.exists() else []
