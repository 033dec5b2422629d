"""A scenario's `[[forces]]`: units that set up or arrive together."""

import re
from dataclasses import dataclass, field
from functools import partial

from assistant.errors import BadInput
from assistant.files.mistakes import apart, attempt
from assistant.files.section import Section, key_for, parse_id, parse_whole
from assistant.game import Force, Game, Roster, Side, Zone
from assistant.grid import Grid
from assistant.hexes import EDGES, Hex, Hexes
from assistant.labels import HIGHEST, tidy_label
from assistant.limits import MOST_UNITS
from assistant.units import BOX, Face, Factors

MOST_COUNTERS = 999
EXCLUSIVE = "the standard rules have no such thing; it needs a game that is like a shipped one"
EXCLUSIVE_TO_ZONES = ("region", "together", "points")


@dataclass(frozen=True)
class ForceReader:
    """What a force may refer to. The sides or the grid are lacking where they have mistakes of their own."""

    KEYS = (
        *("id", "name", "case", "nation", "units", "zone", "turn", "variable", "paradrop", "when", "face_up", "pool"),
        *("box", "turns", "each", "option", "unless"),
    )

    game: Game
    sides: tuple[Side, ...]
    grid: Hexes | None
    turns: int
    occupied: set[Hex] = field(default_factory=set)

    def force(self, section: Section) -> Force:
        nation = attempt(lambda: self._nation(section), "")
        entries = attempt(lambda: section.sections("units"), None)
        section.insist(entries != [], "units", "missing: a force needs at least one unit")
        placed = [(entry, entry.each("hexes", self._starting_hex, ())) for entry in entries or ()]
        counters, rosters, designations = [], [], []
        for entry, hexes in placed:
            with apart():
                if "roster" in entry:
                    rosters.append(_roster(entry, nation, hexes, self.game.legend.types))
                else:
                    counters += self._counters(entry, nation, hexes)
                designations += _designations(entry, hexes)
            section.at_most("units", MOST_UNITS, len(counters), "units")
        variable, paradrop, face_up, pool = (
            attempt(partial(section.flag, key, False), False) for key in ("variable", "paradrop", "face_up", "pool")
        )
        box = attempt(lambda: self._box(section), "")
        turns: tuple[int, ...] = attempt(lambda: self._instalments(section), ())
        force = Force(
            id=section.parsed("id", parse_id),
            name=attempt(lambda: section.text("name"), ""),
            case=attempt(lambda: section.text("case", ""), ""),
            nation=nation,
            counters=tuple(counters),
            zone=attempt(lambda: self._zone(section.section("zone")), None) if "zone" in section and not box else None,
            turn=turns[0] if turns else attempt(lambda: section.within("turn", 0, self.turns, 0), 1),
            variable=variable,
            paradrop=paradrop,
            when=section.text("when", ""),
            face_up=face_up,
            rosters=tuple(rosters),
            designations=tuple(designations),
            pool=pool,
            box=box,
            turns=turns,
            each=attempt(lambda: section.within("each", 1, MOST_COUNTERS, 1), 1),
            option=section.parsed("option", parse_id) if "option" in section else "",
            unless=section.parsed("unless", parse_id) if "unless" in section else "",
        )
        if self.game.has_standard_rules:
            _check_it_comes_on(section, force, [entry for entry, _ in placed])
        return force

    def _nation(self, section: Section) -> str:
        nation = section.name("nation", self.game.nations)
        if self.sides and not any(nation in side.nations for side in self.sides):
            section.fail("nation", f"neither side has {nation} among its nations")
        return nation

    def _box(self, section: Section) -> str:
        if "box" not in section:
            return ""
        return BOX + section.name("box", [box.removeprefix(BOX) for box in self.game.own_boxes])

    def _instalments(self, section: Section) -> tuple[int, ...]:
        turns = tuple(sorted(set(section.each("turns", parse_whole, ()))))
        section.insist(all(1 <= turn <= self.turns for turn in turns), "turns", f"expected 1 to {self.turns}")
        section.insist(not turns or "turn" not in section, "turns", "a force has turn or turns, not both")
        section.insist(turns or "each" not in section, "each", "it goes with turns")
        return turns

    def _hex(self, text: str) -> Hex:
        return self.grid.find(text) if self.grid else tidy_label(text)

    def _starting_hex(self, text: str) -> Hex:
        label = self._hex(text)
        if label in self.occupied and self.game.has_standard_rules:
            raise BadInput(f"hex {label} already has a unit, and units do not stack")
        self.occupied.add(label)
        return label

    def _counters(self, entry: Section, nation: str, hexes: tuple[Hex, ...]) -> list[tuple[Face, Hex | None]]:
        entry.allow("type", "factors", "formation", "count", "hexes", "names")
        kind = attempt(lambda: entry.name("type", self.game.legend.types), "")
        factors = attempt(lambda: entry.parsed("factors", Factors.parse), Factors(0, None))
        face, listed = Face(nation, kind, factors, _formation(entry)), len(entry.texts("hexes", ()))
        count = entry.within("count", 1, MOST_COUNTERS, listed or 1)
        entry.insist(listed in (0, count), "count", f"it is {count}, but there are hexes for {listed}")
        return [(face, label) for label in hexes] or [(face, None)] * count

    def _zone(self, section: Section) -> Zone:
        section.allow("text", "hexes", "first", "last", "within", "edge", "depth", "outside", *EXCLUSIVE_TO_ZONES)
        for key in EXCLUSIVE_TO_ZONES if self.game.has_standard_rules else ():
            section.insist(key not in section, key, EXCLUSIVE)
        hexes = section.each("hexes", self._hex, ())
        if "first" in section or "last" in section:
            first, last = section.parsed("first", self._hex), section.parsed("last", self._hex)
            with section.at("last"):
                hexes += tuple(Grid.between(first, last).cubes)
        section.insist(not hexes or "edge" not in section, "edge", "a zone has hexes or an edge, not both")
        section.insist("edge" in section or "outside" not in section, "outside", "it goes with edge")
        return Zone(
            text=attempt(lambda: section.text("text"), ""),
            hexes=hexes,
            edge=section.name("edge", EDGES, ""),
            depth=section.within("depth", 1, HIGHEST, 1),
            outside=section.flag("outside", False),
            within=section.within("within", 0, HIGHEST, 0),
            region=section.text("region", ""),
            together=section.within("together", 0, HIGHEST, 0),
            points=section.within("points", 0, HIGHEST, 0),
        )


def _check_it_comes_on(section: Section, force: Force, entries: list[Section]) -> None:
    """By the standard rules alone. A game's own have other ways to bring units on."""
    section.insist(not force.paradrop, "paradrop", EXCLUSIVE)
    section.insist(not force.pool, "pool", EXCLUSIVE)
    for key in ("turns", "option", "unless"):
        section.insist(key not in section, key, EXCLUSIVE)
    section.insist(force.turn or not force.variable, "variable", "it goes with the turn on which the die is rolled")
    fixed = [entry for entry in entries if entry.raw("hexes", []) != []]
    for entry in () if force.is_initial else fixed:
        entry.insist(False, "hexes", "a reinforcement enters by its force's zone, and has no hex to start in")
    is_placed = "zone" in section or force.box or (force.is_initial and len(fixed) == len(entries))
    section.insist(is_placed, "zone", "missing: it says where the units that have no hex set up or enter")


def _roster(entry: Section, nation: str, hexes: tuple[Hex, ...], types: tuple[str, ...]) -> Roster:
    entry.allow("roster", "formation", "count", "hexes", "names", "type", "untried")
    title, kind, untried = entry.text("roster"), entry.name("type", types, ""), entry.flag("untried", False)
    count, label = entry.within("count", 0, MOST_COUNTERS, 1 if kind else 0), next(iter(hexes), None)
    return Roster(key_for(f"{nation} {title}"), title, _formation(entry), count, label, kind, untried)


def _formation(entry: Section) -> str:
    """It becomes part of the name of a counter's picture."""
    if not re.fullmatch(r"[\w -]{0,20}", formation := entry.text("formation", "")):
        entry.fail("formation", "write it in up to 20 letters, digits, spaces and hyphens")
    return formation


def _designations(entry: Section, hexes: tuple[Hex, ...]) -> list[tuple[Hex, str]]:
    names, listed = entry.texts("names", ()), len(entry.texts("hexes", ()))
    entry.insist(len(names) in (0, listed), "names", f"there are {len(names)} names for {listed} hexes")
    return list(zip(hexes, names, strict=False))
