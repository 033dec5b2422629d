"""A scenario's file: its sides, its order of battle and the data for its special rules."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from assistant.board import grid_of
from assistant.errors import reading
from assistant.files.charts import read_sourced_charts
from assistant.files.forces import ForceReader
from assistant.files.mistakes import apart, attempt
from assistant.files.section import Section, one_of, parse_colour, parse_id
from assistant.game import NEUTRAL, Force, Game, Scenario, Side
from assistant.limits import MOST_FORCES, MOST_UNITS
from assistant.maps import Map

MOST_TURNS = 999
UNSETTLED = ("neutrals", "wavering")
KEYS = ("title", "like", "include", "without", "map", "turns", "sides", "set_up", "forces", "special", "charts")


@dataclass(frozen=True, eq=False)
class _Forces(Sequence[Force]):
    """Read when they are first wanted, so that a command pays for the order of battle of one scenario at most.

    That is only for our own games. The mistakes in a player's are found at once.
    """

    reader: ForceReader
    entries: list[Section]

    @cached_property
    def read(self) -> tuple[Force, ...]:
        forces, units = [], 0
        for entry in self.entries:
            if force := attempt(partial(self.reader.force, entry), None):
                forces.append(force)
                units += len(force.counters) + sum(roster.count for roster in force.rosters)
                entry.at_most("units", MOST_UNITS, units, "units in the scenario")
        return tuple(forces)

    def __getitem__(self, index: Any) -> Any:
        return self.read[index]

    def __iter__(self) -> Iterator[Force]:
        return iter(self.read)

    def __len__(self) -> int:
        return len(self.read)


def load_scenario(name: str, files: Mapping[str, Path], game: Game, maps: Mapping[str, Map | None]) -> Scenario | None:
    """None, or a map that is None, comes only while mistakes are being gathered."""
    data, special, entries = _with_its_model(name, files)
    played_on = attempt(lambda: maps[data.name("map", maps, next(iter(maps)) if len(maps) == 1 else None)], None)
    turns = attempt(lambda: data.within("turns", 1, MOST_TURNS), 0)
    sides: tuple[Side, ...] = attempt(partial(_read_sides, data, game), ())
    set_up: tuple[str, ...] = attempt(partial(_read_set_up, data, sides), ()) if sides else ()
    data.insist(entries, "forces", "missing: a scenario needs at least one force")
    neutrals, wavering = (data.each(key, lambda text: one_of(text, game.nations, "nation"), ()) for key in UNSETTLED)
    everyone = (*sides, Side(NEUTRAL, "", neutrals)) if sides else ()
    reader = ForceReader(game, everyone, grid_of(played_on.facts) if played_on else None, turns or MOST_TURNS)
    is_ours = not (game.like or game.has_standard_rules)
    lists = (_Forces(reader, [entry for entry in entries if ("option" in entry) is has]) for has in (False, True))
    forces, optional = (each if is_ours else each.read for each in lists)
    charts = {**game.charts, **read_sourced_charts(data, game.legend, game.tables)}
    title = attempt(lambda: data.text("title"), "")
    if not (played_on and sides and turns):
        return None
    return Scenario(name, title, played_on, charts, turns, sides, set_up, forces, special, neutrals, wavering, optional)


def _with_its_model(
    name: str, files: Mapping[str, Path], heirs: tuple[str, ...] = ()
) -> tuple[Section, Section, list[Section]]:
    """With its `[special]` and its forces.

    A scenario that is `like` another gives only what differs. Of those that it names in `include` it takes only the
    forces, and not the optional ones. Either way, its own forces amend those with the same ids.
    """
    with reading(files[name]):
        own = Section.load(files[name])
    own.allow(*KEYS, *UNSETTLED)
    forces, data, special, line = _by_id(own), own, own.part("special"), (name, *heirs)
    inherited: dict[str, Section] = {}
    if "like" in own:
        if (like := own.name("like", files)) in line:
            own.fail("like", "a scenario cannot be like itself, even by way of another")
        model, its_special, entries = _with_its_model(like, files, line)
        data, special = own.over(model), special.over(its_special)
        inherited = {entry.parsed("id", parse_id): entry for entry in entries}
    elif "include" not in own:
        own.insist("without" not in own, "without", "it goes with like or include")
        return own, special, list(forces.values())
    for other in own.each("include", lambda text: one_of(text, files, "scenario file"), ()):
        if other in line:
            own.fail("include", "a scenario cannot include itself, even by way of another")
        for entry in (entry for entry in _with_its_model(other, files, line)[2] if "option" not in entry):
            if inherited.setdefault(key := entry.parsed("id", parse_id), entry) is not entry:
                own.fail("include", f"more than one of these scenarios has a force with the id {key}")
    merged = inherited | {key: force.over(inherited.get(key, force)) for key, force in forces.items()}
    without = own.each("without", lambda text: one_of(text, merged, "force"), ())
    return data, special, [merged[key] for key in merged if key not in without]


def _by_id(data: Section) -> dict[str, Section]:
    forces: dict[str, Section] = {}
    data.at_most("forces", MOST_FORCES, len(entries := data.sections("forces")), "forces")
    for entry in entries:
        with apart():
            entry.allow(*ForceReader.KEYS)
            if forces.setdefault(entry.parsed("id", parse_id), entry) is not entry:
                entry.fail("id", "another force has the same id")
    return forces


def _read_sides(data: Section, game: Game) -> tuple[Side, ...]:
    entries = data.sections("sides")
    if len(entries) < 2 or (len(entries) > 2 and game.has_standard_rules):
        data.fail("sides", f"a scenario has two sides, each under [[sides]], and not {len(entries)}")
    sides: list[Side] = []
    for entry in entries:
        with apart():
            if side := _read_side(entry, game):
                if side.id in [other.id for other in sides]:
                    entry.fail("id", "another side has the same id")
                entry.insist(side.name not in [other.name for other in sides], "name", "another side has the same name")
                sides.append(side)
    return tuple(sides) if len(sides) == len(entries) else ()


def _read_set_up(data: Section, sides: tuple[Side, ...]) -> tuple[str, ...]:
    ids = [side.id for side in sides]
    with data.at("set_up"):
        order = tuple(one_of(text, ids, "side") for text in data.texts("set_up", ids))
    data.insist(sorted(order) == sorted(ids), "set_up", "name each side once, in the order in which they set up")
    return order


def _read_side(entry: Section, game: Game) -> Side | None:
    entry.allow("id", "name", "nations", "colour", "allies")
    colour = attempt(lambda: entry.parsed("colour", parse_colour), "") if "colour" in entry else ""
    name = attempt(lambda: entry.text("name"), str(entry.spot))
    side, listed = entry.parsed("id", parse_id), entry.texts("nations")
    entry.insist(listed, "nations", "name at least one")
    nations = entry.each("nations", lambda text: one_of(text, game.nations, "nation"))
    allies = entry.each("allies", parse_id, ())
    return Side(side, name, nations, colour, allies) if nations and len(nations) == len(listed) else None
