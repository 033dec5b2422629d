"""The page that fits a grid to photos of the map. A photo lies among the drafts until the owner accepts its grid."""

from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path

from assistant.board import loose_sheets, sheets_of
from assistant.engine.forms import Picked
from assistant.errors import reading
from assistant.files.own_sheets import join_sheets, overlap_sheets, part_sheets
from assistant.views import board_file
from calibration.fitting.cells import Cells
from calibration.fitting.proposal import Proposal
from calibration.fitting.tracing import focus, pixel_of, tracing
from calibration.parts import forget, sheet_lines, unphotographed
from hexsight.host.games.artworks import Pictures
from hexsight.teaching import map_jobs
from hexsight.teaching.bench import Bench
from hexsight.teaching.map_prompts import ADD, REMOVE, board_prompt, check_prompt, mending_prompt, numbers_prompt
from hexsight.teaching.page import Page, Scene, picture_scene, tile_files
from hexsight.teaching.terrain import TerrainPage
from protocol.drawing import Point, Tile
from protocol.prompts import Action, Prompt
from protocol.views import Entry, Section


@dataclass(frozen=True)
class Draft:
    proposal: Proposal | None = None
    tiles: tuple[Tile, ...] = ()
    accepted: bool = False
    """It is kept even so, in case the owner finds more to mend."""

    @property
    def waiting(self) -> Proposal | None:
        return None if self.accepted else self.proposal


class MapPage(Page):
    id, title = "map", "The map"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._folder = bench.copy.drafts / self.id
        self._photo = self._folder / "photo"
        self._last = Draft()
        self._tool = ""
        """While the edges are being mended."""

    def standing(self) -> str:
        if self._draft.waiting:
            return "a photo waits for you"
        if not self.bench.copy.calibrations:
            return "no photo yet"
        if lacking := sum(map(len, unphotographed(self.bench.copy).values())):
            return f"no photo of {lacking} of its hexes"
        return "sheets to join" if loose_sheets(self.bench.facts) else f"{len(self.bench.board.grid.cubes)} hexes"

    def opened(self) -> None:
        self._tool = ""

    def leads_to(self) -> str:
        is_open = self._draft.waiting or loose_sheets(self.bench.facts) or any(unphotographed(self.bench.copy).values())
        return "" if is_open else TerrainPage.id

    def prompt(self, draft: Action) -> Prompt:
        kept = self._draft
        if not (proposal := kept.waiting):
            return board_prompt(self.bench.copy, self.bench.facts, kept.accepted, bool(self.leads_to()), draft)
        if not proposal.verdict.numbering:
            return numbers_prompt(proposal, draft)
        if self._tool:
            return mending_prompt(proposal, self._tool, draft)
        return check_prompt(self.bench.copy, proposal, draft)

    def scene(self) -> Scene:
        bench, draft = self.bench, self._draft
        if draft.waiting:
            scene = picture_scene(bench, self._folder, draft.tiles, _tracing(draft.waiting, bool(self._tool)))
            return replace(scene, focus=focus(draft.waiting))
        if not bench.copy.calibrations:
            return Scene()
        board = bench.keep(board_file(bench.setting)[1], "application/json")
        return Scene(board, bench.artworks.of(bench.copy, bench.board.grid, ()))

    def sections(self) -> tuple[Section, ...]:
        return () if self._draft.waiting else (Section("Sheets", tuple(map(Entry, sheet_lines(self.bench.copy)))),)

    def on_photo(self, picks: Picked) -> None:
        self._look(self.bench.upload(picks.one("photo")), [])

    def on_look(self, picks: Picked) -> None:
        self._look(self._photo, self._pixels(picks, "at"))

    def on_tap(self, picks: Picked) -> None:
        proposal, tapped = self._proposal, self._pixels(picks, "hex")
        cube = proposal.cube_at(tapped[0]) if tapped else proposal.verdict.wanted
        assert cube
        self._propose(proposal.tapped(cube, picks.one("number")))

    def on_unnumbered(self, picks: Picked) -> None:
        self._propose(replace(self._proposal, taps=(), unnumbered=True))

    def on_clear(self, picks: Picked) -> None:
        self._propose(replace(self._proposal, taps=(), unnumbered=False))

    def on_name(self, picks: Picked) -> None:
        self._propose(self._proposal.named(picks.one("name")))

    def on_corners(self, picks: Picked) -> None:
        self._propose(self._proposal.squared(picks.one("first"), picks.one("last")))

    def on_mend(self, picks: Picked) -> None:
        self._tool = REMOVE

    def on_brush(self, picks: Picked) -> None:
        proposal, self._tool = self._proposal, picks.one("tool")
        self._propose(proposal.mended(proposal.cells.along(self._pixels(picks, "stroke")), self._tool == ADD))

    def on_mended(self, picks: Picked) -> None:
        self._tool = ""

    def on_accept(self, picks: Picked) -> None:
        self._accept(more_to_come=False)

    def on_accept_part(self, picks: Picked) -> None:
        self._accept(more_to_come=True)

    def on_reopen(self, picks: Picked) -> None:
        self._propose(self._proposal)

    def on_discard(self, picks: Picked) -> None:
        self.bench.replace_draft(self.id, Draft(), {})

    def on_join(self, picks: Picked) -> None:
        join_sheets(self.bench.copy, picks.one("one"), picks.one("other"))
        self._say_if_joined()

    def on_overlap(self, picks: Picked) -> None:
        overlap_sheets(self.bench.copy, picks.one("one"), picks.one("other"))
        self._say_if_joined()

    def _say_if_joined(self) -> None:
        is_loose = loose_sheets(self.bench.facts)
        self.bench.say(
            "That does not yet fix every sheet. Name another pair." if is_loose else "The sheets are joined."
        )

    def on_part(self, picks: Picked) -> None:
        part_sheets(self.bench.copy)

    def on_forget(self, picks: Picked) -> None:
        forget(self.bench.copy, next(each for each in sheets_of(self.bench.facts) if each.first == picks.one("sheet")))

    @property
    def _draft(self) -> Draft:
        """The same object while it is unchanged, since a proposal remembers what it has worked out."""
        if (draft := self.bench.draft(self.id, Draft())) != self._last:
            self._last = draft
        return self._last

    @property
    def _proposal(self) -> Proposal:
        proposal = self._draft.proposal
        assert proposal
        return proposal

    def _pixels(self, picks: Picked, name: str) -> list[Point]:
        cells = self._proposal.cells
        return [pixel_of(cells, point) for point in picks.points(name)]

    def _propose(self, proposal: Proposal) -> None:
        self.bench.keep_draft(self.id, Draft(proposal, self._draft.tiles))

    def _look(self, photo: Path, near: list[Point]) -> None:
        with reading("the photo"):
            content = photo.read_bytes()

        def found(answer: tuple[Cells, dict[Tile, bytes]]) -> None:
            cells, tiles = answer
            files = tile_files(tiles) | {Path(self._photo.name): content}
            self.bench.replace_draft(self.id, Draft(Proposal(cells), tuple(tiles)), files)

        self._tool = ""
        self.bench.start("Looking for hexes", partial(map_jobs.look, content, near), found)

    def _accept(self, more_to_come: bool) -> None:
        bench, draft = self.bench, self._draft

        def kept(pictures: Pictures) -> None:
            bench.keep_draft(self.id, replace(draft, accepted=True))
            bench.artworks.take_map(bench.copy, bench.board.grid, pictures)

        job = partial(map_jobs.keep, bench.copy, self._photo, self._proposal, more_to_come)
        bench.start("Flattening the map", job, kept)


_tracing = lru_cache(maxsize=2)(tracing)
