"""What is still unknown for one scenario, what that costs in play, and the step of teaching that fills it."""

from collections.abc import Iterator
from dataclasses import dataclass

from assistant.box import backs_of, fronts_of
from assistant.charts.owned import OwnedChart
from assistant.charts.printed import FIGURES, TERRAIN, charts_of
from assistant.facts import as_words, complete_key, mix_key, roster_key, sheet_key
from assistant.files.copies import Copy
from assistant.grid import Grid
from assistant.setting import BRIDGE, RIVER, Setting
from calibration.parts import calibrated
from calibration.picture_files import picture_files

TOPICS = {
    "map": ("The map", "map"),
    "terrain": ("Terrain", "terrain"),
    "places": ("Places and zones", "terrain"),
    "faces": ("Counter pictures", "counters"),
    "factors": ("Factors", "counters"),
    "charts": ("Charts", "charts"),
}
"""The title of each, and the id of the step that fills it."""
MOST_EXAMPLES = 4


@dataclass(frozen=True)
class Gap:
    topic: str
    title: str
    unknown: tuple[str, ...]
    """Each hex, hexside, name or cell."""
    cost: str

    @property
    def step(self) -> str:
        return TOPICS[self.topic][1]

    @property
    def examples(self) -> str:
        more = len(self.unknown) - MOST_EXAMPLES
        return "; ".join(self.unknown[:MOST_EXAMPLES]) + f" and {more} more" * (more > 0)


def gaps(copy: Copy, setting: Setting) -> list[Gap]:
    """`setting` is the copy's own."""
    found = (
        *_map(copy, setting),
        *_terrain(setting),
        *_places(setting),
        *_faces(copy, setting),
        *_factors(setting),
        *_charts(copy, setting),
    )
    return [gap for gap in found if gap.unknown]


def verdict(found: list[Gap]) -> str:
    topics = [title.lower() for topic, (title, _) in TOPICS.items() if any(gap.topic == topic for gap in found)]
    return f"gaps in {', '.join(topics)}" if topics else "nothing is unknown"


def _map(copy: Copy, setting: Setting) -> Iterator[Gap]:
    held = calibrated(copy)
    damaged = tuple(file.name for file, grid in held.items() if grid is None)
    yield Gap("map", "Calibrations that cannot be read", damaged, "The camera refuses every picture.")
    if copy.game.print_and_play and not held:
        return
    seen = {label for grid in held.values() if grid for label in grid.cubes}
    unseen = tuple(label for label in setting.board.neighbours if label not in seen)
    cost = "The camera cannot read them, so moves there are tapped in, on a drawing instead of your map."
    yield Gap("map", "Hexes that are not calibrated", unseen, cost)
    sheet = setting.facts.get(sheet_key())
    if sheet and sheet.source.startswith("inferred") and not seen:
        grid = Grid.from_words(as_words(sheet.value))
        cost = "If your map ends elsewhere, moves, entries and exits at its edge are misjudged."
        yield Gap("map", "Edges that are inferred from the rulebook", (f"{grid.first} to {grid.last}",), cost)


def _terrain(setting: Setting) -> Iterator[Gap]:
    board, legend = setting.board, setting.game.legend
    bare = tuple(label for label in board.neighbours if board.terrain(label) is None)
    yield Gap(
        "terrain", "Hexes with no terrain", bare, "Moves into them go unchecked, and a combat in one asks for it."
    )
    sides = [(one, other) for one, others in board.neighbours.items() for other in others if one < other]
    for layer in (layer for layer in legend.layers if complete_key(layer) not in setting.facts):
        unknown = [side for side in sides if board.has(layer, *side) is None]
        if layer == BRIDGE and RIVER in legend.layers:
            unknown = [side for side in unknown if board.has(RIVER, *side) is not False]
        cost = (
            f"A move that only a {layer} would allow goes unchecked, and a rule that needs one asks."
            if layer in legend.routes
            else "Moves across them go unchecked, and a combat or a retreat that turns on one asks."
        )
        yield Gap("terrain", f"Hexsides not known for {layer}", tuple(map("/".join, unknown)), cost)


def _places(setting: Setting) -> Iterator[Gap]:
    places = tuple(place.title for name, place in setting.game.places.items() if setting.board.place(name) is None)
    cost = "The game asks for one when a rule or the score needs it. If you skip that, you judge it yourselves."
    yield Gap("places", "Places that are not marked", places, cost)
    if places:
        zones = (force.name for force in setting.scenario.forces if force.zone and force.zone.region)
        cost = "Where that part of the map is not known, their set-up or entry is not fully checked."
        yield Gap("places", "Forces whose zone depends on the map", tuple(dict.fromkeys(zones)), cost)


def _faces(copy: Copy, setting: Setting) -> Iterator[Gap]:
    if copy.game.print_and_play:
        return
    pictured = {file.stem for file in picture_files(copy.faces)} if copy.faces.exists() else set()
    fronts = fronts_of(setting.scenario, setting.facts)
    backs = [back for front in fronts for back in backs_of(front, setting.facts) if back not in fronts]
    for title, faces, cost in (
        (
            "Faces with no picture",
            fronts,
            "The camera tells them apart only by where each could go, and flags the move.",
        ),
        ("Backs with no picture", backs, "When one is turned over, you enter its strength."),
    ):
        names = (copy.game.name(face) for face in dict.fromkeys(faces) if face.key not in pictured)
        yield Gap("faces", title, tuple(names), cost)


def _factors(setting: Setting) -> Iterator[Gap]:
    game, facts = setting.game, setting.facts
    unlisted = (
        f"{game.nations[force.nation].name} {roster.title}"
        for force in setting.scenario.forces
        for roster in force.rosters
        if roster_key(roster.id) not in facts
    )
    cost = "The set-up asks for them. If you skip that, they are left out until you add them by hand."
    yield Gap("factors", "Counters that the rulebook does not list", tuple(dict.fromkeys(unlisted)), cost)
    fronts = dict.fromkeys(fronts_of(setting.scenario, facts))
    untried = (face for face in fronts if face.factors.strength is None and mix_key(face.key) not in facts)
    cost = "You enter each strength as it is turned over, and Hexsight cannot draw one for you."
    yield Gap("factors", "Untried counters whose backs are not known", tuple(map(game.name, untried)), cost)


def _charts(copy: Copy, setting: Setting) -> Iterator[Gap]:
    for printed in charts_of(copy.game).values():
        chart = OwnedChart(copy, printed, setting.facts)
        asks = {
            TERRAIN: "A move that needs one goes unchecked, and a combat asks for it.",
            FIGURES: "The game asks for one when a rule needs it.",
        }.get(printed.id, "A roll that lands on one waits while the game asks for it.")
        unverified = [] if copy.game.print_and_play else chart.unverified  # its sheet is printed from these cells
        for state, keys, cost in (
            ("empty cells", chart.unknown, asks),
            ("unverified cells", unverified, "They are used, but nobody has compared them with a printed sheet."),
            ("queried cells", list(chart.queries), "They are used as entered, though they break the table's trend."),
        ):
            yield Gap("charts", f"{printed.title}, {state}", tuple(printed.slot(key).title for key in keys), cost)
