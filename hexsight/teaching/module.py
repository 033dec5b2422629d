"""The page that imports a VASSAL module. What it read lies among the drafts until the owner accepts it."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from assistant.engine.forms import Filling, Picked
from assistant.errors import reading
from assistant.files.copies import Copy
from assistant.grid import Grid
from calibration.vassal.summary import Summary, Wishes
from hexsight.teaching.bench import Bench
from hexsight.teaching.page import Page, Scene, picture_scene, tile_files
from hexsight.teaching.terrain import TerrainPage
from protocol.drawing import Shape, Tile
from protocol.prompts import Action, Form, Note, Prompt
from protocol.views import Entry, Section

INTRODUCTION = (
    "If you have this game's VASSAL module, it gives the map and the counter pictures with no photos. "
    "Hexsight reads its pictures and its grid, and runs nothing in it."
)
CHECK = "Zoom in, and check that the pink numbers are those printed in the hexes."
MOST_LISTED = 40


@dataclass(frozen=True)
class Draft:
    upload: tuple[str, ...] = ()
    """As the `file` field gave it. A module is too large to keep."""
    wishes: Wishes = Wishes()  # noqa: RUF009 (it is frozen)
    summary: Summary | None = None
    """Of the module that waits to be accepted."""
    tiles: tuple[Tile, ...] = ()
    tracing: tuple[Shape, ...] = ()
    imported: str = ""
    """The name of the last module that was accepted."""


class ModulePage(Page):
    id, title = "module", "VASSAL module"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._folder = bench.copy.drafts / self.id

    @property
    def _draft(self) -> Draft:
        return self.bench.draft(self.id, Draft())

    def standing(self) -> str:
        draft = self._draft
        if draft.summary:
            return "read, and waits for you"
        return f"imported {draft.imported}" if draft.imported else "if you have one"

    def leads_to(self) -> str:
        draft = self._draft
        return TerrainPage.id if draft.imported and not draft.summary and self.bench.copy.calibrations else ""

    def prompt(self, draft: Action) -> Prompt:
        kept = self._draft
        upload = Filling(None, draft, "read", "Another module" if kept.summary or kept.imported else "Pick the module")
        upload.upload("module", "The module (.vmod)", "file")
        if not (summary := kept.summary):
            return Prompt(self.title, INTRODUCTION, (upload.form(),))
        forms = *_accepting(summary), *_mending(draft, summary), upload.form(), Form("discard", "Discard it")
        notes = tuple(Note("", line) for line in summary.lines)
        return Prompt(summary.title or self.title, CHECK if summary.grid else "", forms, notes)

    def scene(self) -> Scene:
        draft = self._draft
        return picture_scene(self.bench, self._folder, draft.tiles, {"grid": draft.tracing}) if draft.tiles else Scene()

    def sections(self) -> tuple[Section, ...]:
        summary = self._draft.summary or Summary()
        lists = {
            "Missing pictures": [f"{name}: {cause}" for name, cause in summary.missing.items()],
            "Pieces with no picture of a counter": list(summary.left_out),
        }
        return tuple(Section(title, _entries(lines)) for title, lines in lists.items() if lines)

    def on_read(self, picks: Picked) -> None:
        self._read(picks.all("module"), Wishes())

    def on_board(self, picks: Picked) -> None:
        self._read(self._draft.upload, Wishes(picks.one("board")))

    def on_renumber(self, picks: Picked) -> None:
        draft = self._draft
        assert draft.summary
        shown = Grid.from_words(draft.summary.grid).find(picks.one("shown"))
        self._read(
            draft.upload, replace(draft.wishes, board=draft.summary.board).renumbered(shown, picks.one("printed"))
        )

    def on_accept(self, picks: Picked) -> None:
        self._accept(with_map=True, with_counters=True)

    def on_accept_map(self, picks: Picked) -> None:
        self._accept(with_map=True, with_counters=False)

    def on_accept_counters(self, picks: Picked) -> None:
        self._accept(with_map=False, with_counters=True)

    def on_discard(self, picks: Picked) -> None:
        self._keep(Draft(imported=self._draft.imported), {})

    def _read(self, upload: tuple[str, ...], wishes: Wishes) -> None:
        draft = Draft(upload, wishes, imported=self._draft.imported)
        job = partial(_read, self.bench.upload(upload[0]), draft)
        self.bench.start("Reading the module", job, lambda answer: self._keep(*answer))

    def _accept(self, with_map: bool, with_counters: bool) -> None:
        draft = self._draft
        assert draft.summary

        def done(lines: list[str]) -> None:
            self._keep(Draft(imported=draft.upload[-1]), {})
            self.bench.say(*lines)

        job = partial(_take, self.bench.copy, self._folder, draft.summary, with_map, with_counters)
        self.bench.start("Adding it to your copy", job, done)

    def _keep(self, draft: Draft, files: dict[Path, bytes]) -> None:
        self.bench.replace_draft(self.id, draft, files)


def _accepting(summary: Summary) -> list[Form]:
    forms = [Form("accept", "Use the map and the counters")] * bool(summary.grid and summary.faces)
    forms += [Form("accept-map", "Use just the map")] * bool(summary.grid)
    return forms + [Form("accept-counters", "Use just the counters")] * bool(summary.faces)


def _mending(draft: Action, summary: Summary) -> list[Form]:
    board = Filling(None, draft, "board", "Another board")
    board.choose("board", "Board", {name: name for name in summary.boards if name != summary.board})
    numbers = Filling(None, draft, "renumber", "The numbers are wrong")
    numbers.text("shown", "The pink number of any hex")
    numbers.text("printed", "The number printed in it")
    return [board.form()] * (len(summary.boards) > 1) + [numbers.form("Renumber")] * bool(summary.grid)


def _entries(lines: list[str]) -> tuple[Entry, ...]:
    more = [f"and {len(lines) - MOST_LISTED} more"] * (len(lines) > MOST_LISTED)
    return tuple(map(Entry, lines[:MOST_LISTED] + more))


def _read(file: Path, draft: Draft) -> tuple[Draft, dict[Path, bytes]]:
    from calibration.vassal.importing import read_module
    from calibration.vassal.keeping import folder_of
    from calibration.vassal.preview import preview

    with reading(draft.upload[-1]):
        imported = read_module(file, draft.wishes)
    tiles, tracing = preview(imported.fitted) if imported.fitted else ({}, ())
    files = folder_of(imported) | tile_files(tiles)
    return replace(draft, summary=imported.summary, tiles=tuple(tiles), tracing=tracing), files


def _take(copy: Copy, folder: Path, summary: Summary, with_map: bool, with_counters: bool) -> list[str]:
    from calibration.vassal.keeping import take_into

    return take_into(copy, folder, summary, with_map, with_counters).lines
