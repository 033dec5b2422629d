"""One step of teaching a copy. Its state is in the copy's files, so it can be left, resumed and undone."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from assistant.errors import reading
from hexsight.teaching.bench import Bench
from protocol.codec import dumps
from protocol.drawing import BoardDrawing, Drawing, Point, Shape, Tile
from protocol.prompts import Action, Prompt
from protocol.views import Artwork, Section


@dataclass(frozen=True)
class Scene:
    """What the map pane shows. The fields are those of a `View`."""

    board: str = ""
    artwork: Artwork = field(default_factory=Artwork)
    tracing: dict[str, tuple[Shape, ...]] = field(default_factory=dict)
    focus: tuple[Point, ...] = ()


def picture_scene(bench: Bench, folder: Path, tiles: tuple[Tile, ...], tracing: dict[str, tuple[Shape, ...]]) -> Scene:
    """A picture that has no hexes yet. Its tiles lie in the folder, as `tile_files` names them."""
    for tile in tiles:
        if tile.picture not in bench.files:
            with reading(file := folder / f"{tile.picture}.jpg"):
                bench.keep(file.read_bytes())
    size = Drawing(tiles[-1].at[0] + tiles[-1].width, tiles[-1].at[1] + tiles[-1].height, ())
    return Scene(bench.keep(dumps(BoardDrawing(size)).encode(), "application/json"), Artwork(tiles), tracing)


def tile_files(tiles: Mapping[Tile, bytes]) -> dict[Path, bytes]:
    return {Path(f"{tile.picture}.jpg"): content for tile, content in tiles.items()}


class Page(ABC):
    """`on_VERB(picks)` carries out each form. It may return a `Download` of a file that the bench keeps."""

    id: str
    title: str

    def __init__(self, bench: Bench) -> None:
        self.bench = bench

    @abstractmethod
    def standing(self) -> str:
        """A few words on how far this step has got."""

    @abstractmethod
    def prompt(self, draft: Action) -> Prompt:
        """It is asked for often, and in the host's own process: slow work and OpenCV belong in `Bench.start`."""

    def opened(self) -> None:  # noqa: B027 (most pages have nothing to prepare)
        """The owner has come to this page."""

    def leads_to(self) -> str:
        """Once there is nothing left to do here, the id of the step to go on with."""
        return ""

    def scene(self) -> Scene:
        return Scene()

    def sections(self) -> tuple[Section, ...]:
        """Lists to read, below the prompt."""
        return ()
