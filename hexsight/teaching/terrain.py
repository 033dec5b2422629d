"""The page on which a finger paints terrain, draws rivers and roads, and marks places."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from assistant.board import Board, layout_in
from assistant.drawing.board import draw_board
from assistant.drawing.layout import layout_of
from assistant.drawing.strokes import Stroke
from assistant.engine.forms import Filling, Picked
from assistant.errors import reading
from assistant.hexes import Hex, Hexes
from assistant.plurals import counted
from assistant.setting import BRIDGE
from calibration.survey.measures import Measures
from calibration.survey.owned import OwnedMap
from calibration.survey.surveyor import NO_PROPOSALS, Proposals, Surveyor
from hexsight.teaching import terrain_words as words
from hexsight.teaching.bench import Bench
from hexsight.teaching.page import Page, Scene
from hexsight.teaching.terrain_places import Sketches
from hexsight.teaching.terrain_tracing import colour_of, initials, tracing
from protocol.codec import dumps
from protocol.prompts import Action, Form, Note, Option, Prompt
from protocol.views import Section

DRAW, ERASE, FILL = "draw", "erase", "fill"
EVERY_SHEET = "all"
MISSED = "That missed the map."
NO_PICTURE = "Nothing is proposed until the map has been photographed."
QUESTIONS = {
    "accept": "Which proposals are right?",
    "complete": "What is just as your map prints it?",
    "reopen": "What may be missing?",
}


class TerrainPage(Page):
    id, title = "terrain", "Terrain"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._game = bench.copy.game
        self._brush, self._mode = self._game.terrains[0], DRAW
        self._surveyor: tuple[Hashable, Surveyor] | None = None
        self._blank: tuple[Hexes, str] | None = None

    def standing(self) -> str:
        return self._owned.standing

    def opened(self) -> None:
        if self._can_survey:
            self.on_survey(Picked({}))

    def prompt(self, draft: Action) -> Prompt:
        owned, proposals, sketches = self._owned, self._proposals, self._sketches
        forms = (
            self._painting(draft),
            *[Form("survey", "Propose from the map's photo")] * self._can_survey,
            *_choice(draft, "accept", "Accept proposals", words.offers(owned, proposals)),
            *self._by_sheet(draft, "complete", "Call complete", lambda part: words.endings(part, proposals, sketches)),
            *self._by_sheet(draft, "reopen", "Not complete after all", words.reopenings),
        )
        notes = (Note("", NO_PICTURE),) * (not self.bench.copy.calibrations)
        return Prompt(self.title, f"{owned.standing.capitalize()}.", forms, notes)

    def scene(self) -> Scene:
        bench, owned = self.bench, self._owned
        shapes = tracing(owned, self._proposals, self._sketches.shown(owned), self._brush)
        return Scene(self._blank_board(), bench.artworks.of(bench.copy, bench.board.grid, ()), shapes)

    def sections(self) -> tuple[Section, ...]:
        return words.sections(self._owned, self._proposals, self._sketches)

    def on_survey(self, picks: Picked) -> None:
        source, grid = self._source, self.bench.board.grid

        def keep(measures: Measures) -> None:
            self._surveyor = source, Surveyor(measures, grid, self._game.map_legend)

        self.bench.start("Looking at the map", partial(_measure, self.bench.copy.calibrations, grid), keep)

    def on_paint(self, picks: Picked) -> None:
        self._brush, self._mode = picks.one("brush"), picks.one("mode")
        stroke = Stroke(layout_of(self.bench.board.grid), picks.points("stroke"))
        use = self._draw if self._brush in self._game.legend.layers else self._paint
        if self._game.legend.group_of(self._brush):
            self._mark(stroke.hexes())
        elif not use(stroke, self._brush, self._mode == DRAW):
            self.bench.say(MISSED)

    def on_accept(self, picks: Picked) -> None:
        self._owned.accept(picks.one("what"), self._proposals)

    def on_complete(self, picks: Picked) -> None:
        what, sketches = picks.one("what"), self._sketches
        if what in sketches.places:
            self._owned.settle(what, sketches.places[what].hexes)
            self.bench.keep_draft(self.id, sketches.without(what))
        else:
            self._on_sheet(picks.one("sheet")).complete(what, self._proposals)

    def on_reopen(self, picks: Picked) -> None:
        self._on_sheet(picks.one("sheet")).reopen(picks.one("what"))

    @property
    def _owned(self) -> OwnedMap:
        return OwnedMap(self.bench.copy, self.bench.setting)

    def _on_sheet(self, sheet: str) -> OwnedMap:
        return replace(self._owned, sheet="" if sheet == EVERY_SHEET else sheet)

    def _by_sheet(
        self, draft: Action, verb: str, label: str, offers: Callable[[OwnedMap], dict[str, str]]
    ) -> list[Form]:
        if not (sheets := sorted(self.bench.copy.parts)):
            return _choice(draft, verb, label, offers(self._owned))
        filling = Filling(None, draft, verb, label)
        if sheet := filling.choose("sheet", "Sheet", {name: name for name in sheets} | {EVERY_SHEET: "All of them"}):
            filling.choose("what", QUESTIONS[verb], offers(self._on_sheet(sheet)))
        return [filling.form()]

    @property
    def _sketches(self) -> Sketches:
        return self.bench.draft(self.id, Sketches()).on(self._owned)

    @property
    def _source(self) -> Hashable:
        """It differs once the map has been photographed again, or its sheets have been joined otherwise."""
        with reading(self.bench.copy.folder):
            return self.bench.board.grid, *((file, file.stat().st_mtime_ns) for file in self.bench.copy.calibrations)

    @property
    def _current(self) -> Surveyor | None:
        return self._surveyor[1] if self._surveyor and self._surveyor[0] == self._source else None

    @property
    def _can_survey(self) -> bool:
        return bool(self.bench.copy.calibrations) and not self._current

    @property
    def _proposals(self) -> Proposals:
        surveyor = self._current
        return surveyor.propose(self.bench.board) if surveyor else NO_PROPOSALS

    @cached_property
    def _brushes(self) -> list[Option]:
        game = self._game
        titles = {name: f"{words.title_of(game, name)} ({initials(game)[name]})" for name in game.terrains}
        titles |= {name: words.title_of(game, name) for name in (*game.legend.layers, *self._owned.features.possible)}
        return [Option(name, title, colour=colour_of(game, name)) for name, title in titles.items()]

    def _painting(self, draft: Action) -> Form:
        filling = Filling(None, draft, "paint", "Paint")
        brush = filling.pick("brush", "Brush", self._brushes, self._brush)
        group = self._game.legend.group_of(brush)
        label, modes = (
            ("Draw, fill or erase", (DRAW, FILL, ERASE)) if group and group.border else ("Draw or erase", (DRAW, ERASE))
        )
        filling.choose("mode", label, modes, self._mode if brush == self._brush else DRAW)
        filling.stroke("stroke", words.advice(self._game, brush, bool(self._current)))
        return filling.form()

    def _draw(self, stroke: Stroke, layer: str, present: bool) -> bool:
        is_route = layer in self._game.legend.routes
        links = stroke.route() if is_route else stroke.hexside() if layer == BRIDGE else stroke.border()
        self._owned.draw(layer, links, present)
        return bool(links)

    def _paint(self, stroke: Stroke, name: str, present: bool) -> bool:
        owned, labels = self._owned, stroke.hexes()
        if labels and name in self._game.places:
            change = self._sketches.marked if present else self._sketches.erased
            self.bench.keep_draft(self.id, change(owned, name, labels))
        elif present:
            owned.paint(name, labels)
        else:
            owned.unpaint(labels)
        return bool(labels)

    def _mark(self, labels: list[Hex]) -> None:
        features = self._owned.features
        if not labels:
            self.bench.say(MISSED)
        elif self._mode == FILL:
            filled = counted(features.fill(self._brush, labels[0]), "hex")
            self.bench.say(f"That filled {filled}. If it ran out through a gap in the outline, undo it.")
        else:
            (features.mark if self._mode == DRAW else features.erase)(self._brush, labels)

    def _blank_board(self) -> str:
        """The bare grid, which no stroke changes, so that a device keeps its place on it."""
        grid = self.bench.board.grid
        if not self._blank or self._blank[0] != grid:
            bare = Board(layout_in(self.bench.facts))
            self._blank = grid, self.bench.keep(dumps(draw_board(self._game, bare)).encode(), "application/json")
        return self._blank[1]


def _choice(draft: Action, verb: str, label: str, options: dict[str, str]) -> list[Form]:
    filling = Filling(None, draft, verb, label)
    filling.choose("what", QUESTIONS[verb], options)
    return [filling.form()] * bool(options)


def _measure(files: list[Path], grid: Hexes) -> Measures:
    from calibration.calibration import load
    from calibration.survey.measuring import measure

    return measure([load(file) for file in files], grid)
