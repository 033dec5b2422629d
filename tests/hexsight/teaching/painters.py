"""A simulated owner at the terrain page, who compares the screen with the printed map and mends what differs."""

from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
from scipy.spatial import KDTree

from assistant.drawing.geometry import between, chains
from assistant.drawing.layout import layout_of
from assistant.facts import OFF_MAP, link_of
from assistant.files.catalog import find_scenario
from calibration.calibration import calibrate
from calibration.pictures import decode_picture, encode_picture
from hexsight.teaching.terrain_tracing import ASIDE, initials
from protocol.drawing import Line, Text
from tests.calibration.printkit.printed import artwork_of
from tests.hexsight.teaching.rooms import stroke
from vision.staging import Camera, photographed, scene, transformed

WOBBLE = 0.12
"""How far, in hexes, the finger may miss in each direction."""
FIRST_STRETCH, LONGEST_STRETCH = 5, 10
"""In hexsides: the example that the owner draws, and what fits on the screen for one stroke."""


def as_a_strangers(name):
    """The game and the scenario, with nothing known of the map but its size."""
    game, scenario = find_scenario(name)
    sheets = {key: fact for key, fact in scenario.map.facts.items() if key.startswith("sheet/")}
    bare = replace(scenario, map=replace(scenario.map, facts=sheets))
    return replace(game, scenarios=(bare,), print_and_play=False), bare


def calibrated_photo(name, grid, size, seed):
    """The empty map, rendered at a slant under an uneven lamp, and calibrated from four taps."""
    artwork, random = artwork_of(name), np.random.default_rng(seed)
    camera = Camera.over(artwork.picture, random.uniform(8, 20), random.uniform(-3, 3), size)
    picture = decode_picture(encode_picture(photographed(scene(artwork.picture, [], camera, random), random)))
    columns, rows = grid.column_and_row(grid.last)
    corners = [grid.label(column, row) for column in (2, columns - 1) for row in (2, rows - 1)]
    pixels = transformed(camera.plane(), np.array([artwork.centres[label] for label in corners]))
    return calibrate(picture, grid, dict(zip(corners, map(tuple, pixels), strict=True)))


class Painter:
    """`printed` is the board as the paper shows it. Of the host he knows only the view."""

    def __init__(self, owner, game, printed, seed=0):
        self.owner, self.game, self.printed, self.random = owner, game, printed, Random(seed)
        self.layout, self.taps, self.held = layout_of(printed.grid), 0, (game.terrains[0], "draw")
        self._probes = {}
        inner = {link_of(label, other) for label, others in printed.neighbours.items() for other in others}
        self.links = sorted(inner) + [(label, OFF_MAP) for label in printed.neighbours if printed.on_edge(label)]

    async def teach(self, budget):
        """The examples, then corrections until all is right or the taps run out, then acceptance."""
        for terrain in self.game.terrains:
            labels = [label for label in self.layout.centres if self.printed.terrain(label) == terrain]
            for label in self.random.sample(labels, min(3, len(labels))):
                await self.touch(terrain, [self.layout.centres[label]])
        for layer in self.game.legend.layers:
            if layer != "bridge" and (runs := self.runs(layer, self.truth(layer))):
                await self.touch(layer, max(runs, key=len)[: FIRST_STRETCH + 1])
        while self.taps + 5 <= budget and (correction := self.worst_mistake()):
            await self.touch(*correction)
        await self.choose("complete", "all")

    async def touch(self, brush, points, mode="draw"):
        same_brush = brush == self.held[0]
        self.taps += 1 + (not same_brush) + (mode != (self.held[1] if same_brush else "draw"))
        self.held = brush, mode
        shaky = [[value + self.random.uniform(-WOBBLE, WOBBLE) for value in point] for point in points]
        await self.paint(brush, mode, shaky)

    async def paint(self, brush, mode, points):
        await self.owner.do("paint", {"brush": brush, "mode": mode, "stroke": stroke(*points)})

    async def choose(self, verb, what):
        self.taps += 2
        await self.owner.do(verb, {"what": what})

    def worst_mistake(self):
        """The longest wrong stretch of line, or a hex of the terrain that is most often wrong."""
        mistakes = []
        if wrong := self.wrong_hexes():
            terrain, count = Counter(map(self.printed.terrain, wrong)).most_common(1)[0]
            label = self.random.choice([label for label in wrong if self.printed.terrain(label) == terrain])
            mistakes.append((count, (terrain, [self.layout.centres[label]], "draw")))
        for layer in self.game.legend.layers:
            truth, shown = self.truth(layer), self.shown(layer)
            for mode, links in (("draw", truth - shown), ("erase", shown - truth)):
                mistakes += [
                    (len(run) - 1, (layer, run[: LONGEST_STRETCH + 1], mode)) for run in self.runs(layer, links)
                ]
        return max(mistakes, key=lambda each: (each[0], each[1][::2] == self.held), default=(0, None))[1]

    def wrong_hexes(self):
        shapes = (shape for shapes in self.owner.view.tracing.values() for shape in shapes)
        badges = {_rough(shape.at[0] - ASIDE, shape.at[1]): shape.text for shape in shapes if isinstance(shape, Text)}
        wanted = {label: initials(self.game)[self.printed.terrain(label)] for label in self.layout.centres}
        return [label for label, text in wanted.items() if badges.get(_rough(*self.layout.centres[label])) != text]

    def truth(self, layer):
        return {link_of(*pair) for pair in self.printed.hexsides(layer)}

    def shown(self, layer):
        """A link is shown by a line from end to end, or by a dash near each."""
        shapes = [shape for key, shapes in self.owner.view.tracing.items() if key[2:] == layer for shape in shapes]
        if layer not in self._probes:
            links = [link for link in self.links if layer in self.game.legend.routes or OFF_MAP not in link]
            spots = [between(*self.ends(layer, link), share) for share in (0.5, 0.19) for link in links]
            self._probes[layer] = links * 2, KDTree(spots)
        links, probes = self._probes[layer]
        middles = [between(*shape.points) for shape in shapes if isinstance(shape, Line)]
        return {links[at] for middle in middles for at in probes.query_ball_point(middle, 0.005)}

    def ends(self, layer, link):
        if layer not in self.game.legend.routes:
            return tuple(map(self.layout.point, self.layout.hexside(*link)))
        centre = self.layout.centres[link[0]]
        return centre, self.layout.nearest_edge(centre) if link[1] == OFF_MAP else self.layout.centres[link[1]]

    def runs(self, layer, links):
        """The points of a stroke for each unbroken stretch. One that leaves the map runs well over its edge."""
        pieces = [(link, *self.ends(layer, link)) for link in sorted(links)]
        return chains((start, between(start, end, 1.5) if OFF_MAP in link else end) for link, start, end in pieces)

    def errors(self, board):
        """How many hexes, and how many hexsides, a board has otherwise than the paper."""
        layers = self.game.legend.layers
        hexes = sum(board.terrain(label) != self.printed.terrain(label) for label in self.layout.centres)
        return hexes, sum(any(board.has(n, *link) != self.printed.has(n, *link) for n in layers) for link in self.links)


def _rough(x, y):
    return round(x, 3), round(y, 3)
