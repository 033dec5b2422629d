"""One step of teaching a copy. Its state is in the copy's files, so it can be left, resumed and undone."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from hexsight.teaching.bench import Bench
from protocol.drawing import Point, Shape
from protocol.prompts import Action, Prompt
from protocol.views import Artwork, Section


@dataclass(frozen=True)
class Scene:
    """What the map pane shows. The fields are those of a `View`."""

    board: str = ""
    artwork: Artwork = field(default_factory=Artwork)
    tracing: dict[str, tuple[Shape, ...]] = field(default_factory=dict)
    focus: tuple[Point, ...] = ()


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

    def scene(self) -> Scene:
        return Scene()

    def sections(self) -> tuple[Section, ...]:
        """Lists to read, below the prompt."""
        return ()
