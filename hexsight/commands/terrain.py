"""`hexsight terrain`: the terrain page's operations on the owner's copy."""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import Any

from assistant.errors import BadInput, reading
from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy, data_folder
from assistant.files.section import one_of
from assistant.files.writing import all_or_nothing
from assistant.plurals import counted
from calibration.survey.owned import ALL, SURE, TERRAIN, OwnedMap
from calibration.survey.surveyor import NO_PROPOSALS, Proposals, Surveyor
from hexsight.surveys import as_json, as_lines, hexes_in, links_in, where_and_what
from hexsight.teaching.terrain_words import complete_on

CHANGES = ("reopen", "erase", "mark", "outline", "fill", "accept", "complete")
"""In the order in which they are made."""


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME[/SCENARIO]")
    many: dict[str, Any] = {"action": "extend", "nargs": "+", "default": []}
    marks = "as 0203,0204=woods, 0504/0505=river or 0501/0502/off=road; a place takes all its hexes, a zone its border"
    parser.add_argument("--mark", metavar="WHERE=NAME", help=marks, **many)
    corners = "mark a line of hexes through these, along an area's border"
    parser.add_argument("--outline", metavar="HEXES=AREA", help=corners, **many)
    parser.add_argument("--fill", metavar="HEX=AREA", help="mark as far as other areas and the sheet's edge", **many)
    parser.add_argument("--erase", metavar="WHERE=NAME", help="forget a terrain or place, or deny a line", **many)
    parser.add_argument(
        "--accept", metavar="WHAT", help=f"store proposals: {ALL}, {SURE}, {TERRAIN} or a layer", **many
    )
    whole = "it has no more than what is marked or accepted; road/NW says so of one sheet"
    parser.add_argument("--complete", metavar="LAYER", help=whole, **many)
    parser.add_argument("--reopen", metavar="LAYER", help="take back --complete", **many)
    parser.add_argument("--json", action="store_true", help="print what is known and what is proposed as JSON")


def run(options: argparse.Namespace) -> None:
    copy = Copy(*find_scenario(options.game), data_folder())
    desk = Desk(copy)
    with all_or_nothing(*copy.files):
        for flag in CHANGES:
            for text in getattr(options, flag):
                with reading(f"--{flag} {text}"):
                    getattr(desk, flag)(text)
        owned, proposals = desk.owned, desk.proposals()
    if options.json:
        print(json.dumps(_known(owned) | {"proposed": as_json(proposals, copy.game.legend)}))
    else:
        print(*_summary(owned), *(f"Proposed {line}" for line in as_lines(proposals)), sep="\n")


class Desk:
    """A method for each of the `CHANGES`."""

    def __init__(self, copy: Copy) -> None:
        self._copy, self._legend = copy, copy.game.map_legend

    @property
    def owned(self) -> OwnedMap:
        return OwnedMap(self._copy, self._copy.setting())

    def proposals(self) -> Proposals:
        return self._surveyor.propose(self.owned.board) if self._copy.calibrations else NO_PROPOSALS

    def mark(self, text: str) -> None:
        owned, (where, name) = self.owned, self._named(text)
        if name in self._legend.layers:
            owned.draw(name, links_in(where, owned.board.grid))
        elif self._legend.group_of(name):
            owned.features.mark(name, hexes_in(where, owned.board.grid))
        elif place := self._copy.game.places.get(name):
            labels = hexes_in(where, owned.board.grid)
            owned.settle(name, owned.outlined(name, labels) if place.inside else labels)
        else:
            owned.paint(name, hexes_in(where, owned.board.grid))

    def outline(self, text: str) -> None:
        owned, (where, name) = self.owned, self._named(text)
        corners = list(map(owned.board.grid.find, where.split(",")))
        owned.features.mark(name, {*corners}.union(*(owned.board.grid.line(*pair) for pair in pairwise(corners))))

    def fill(self, text: str) -> None:
        owned, (where, name) = self.owned, self._named(text)
        owned.features.fill(name, owned.board.grid.find(where))

    def erase(self, text: str) -> None:
        owned, (where, name) = self.owned, self._named(text)
        board = owned.board
        if name in self._legend.layers:
            owned.draw(name, links_in(where, board.grid), present=False)
            return
        labels = list(board.grid.cubes) if where == ALL else hexes_in(where, board.grid)
        if self._legend.group_of(name):
            owned.features.erase(name, labels)
        elif name in self._legend.places:
            owned.settle(name, set(board.place(name) or ()).difference(labels))
        else:
            owned.unpaint(label for label in labels if board.terrain(label) == name)

    def accept(self, text: str) -> None:
        what = one_of(text, (ALL, SURE, TERRAIN, *self._legend.layers), "proposal")
        if not self._copy.calibrations:
            raise BadInput("nothing is proposed until the map has been calibrated")
        self.owned.accept(what, self.proposals())

    def complete(self, text: str) -> None:
        owned, name = self._on_sheet(text)
        owned.complete(name, NO_PROPOSALS)

    def reopen(self, text: str) -> None:
        owned, name = self._on_sheet(text)
        owned.reopen(name)

    def _on_sheet(self, text: str) -> tuple[OwnedMap, str]:
        name, _, sheet = text.partition("/")
        groups = (each for group in self._legend.groups for each in (group.id, *group.places))
        name = one_of(name, dict.fromkeys((*self._legend.layers, *groups)), "layer")
        if sheet and not self._copy.parts:
            raise BadInput("this map is not put together from sheets, so name no sheet")
        return replace(self.owned, sheet=sheet and one_of(sheet, self._copy.parts, "sheet")), name

    @cached_property
    def _surveyor(self) -> Surveyor:
        from calibration.adopting import calibrations
        from calibration.survey.measuring import measure

        grid = self.owned.board.grid
        return Surveyor(measure(list(calibrations(self._copy).values()), grid), grid, self._legend)

    def _named(self, text: str) -> tuple[str, str]:
        where, name = where_and_what(text)
        return where, one_of(name, (*self._legend.terrains, *self._legend.layers, *self._legend.places), "name")


def _known(owned: OwnedMap) -> dict[str, Any]:
    board, known = owned.board, owned.setting.places.hexes
    partly = {name: sorted(known(name)) for name in owned.copy.game.places if known(name) and board.place(name) is None}
    return {
        "terrain": {label: board.terrain(label) for label in board.grid.cubes},
        "layers": {
            layer: {"hexsides": list(map("/".join, owned.links(layer))), "complete": owned.is_complete(layer)}
            for layer in owned.layers
        },
        "places": {
            name: None if (labels := board.place(name)) is None else sorted(labels) for name in owned.copy.game.places
        },
    } | ({"known_so_far": partly} if partly else {})


def _summary(owned: OwnedMap) -> Iterator[str]:
    board = owned.board
    yield f"{owned.copy.game.title}: {owned.standing}"
    for name, count in Counter(filter(None, map(board.terrain, board.grid.cubes))).most_common():
        yield f"{name}: {counted(count, 'hex')}"
    for layer in owned.layers:
        state = ", complete" if owned.is_complete(layer) else complete_on(owned, layer)
        yield f"{layer}: {counted(len(owned.links(layer)), 'hexside')}{state}"
    for name in owned.features.possible:
        known = counted(len(labels := owned.setting.places.hexes(name)), "hex")
        so_far = f"{known} so far{complete_on(owned, name)}" if labels else "unknown"
        yield f"{name}: {so_far if board.place(name) is None else known}"
