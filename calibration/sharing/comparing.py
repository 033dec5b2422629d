"""What merging another owner's copy would do, given the choices made so far. Nothing here writes."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from assistant.board import grid_of, overlaps_of, seams_of, sheets_of
from assistant.errors import BadInput
from assistant.facts import OWNER, Fact, Facts, complete_key, values_under
from assistant.files.copies import Copy
from assistant.files.own_sheets import check_layout
from assistant.files.section import Section
from assistant.hexes import Hex
from calibration.sharing.holdings import HEX_FACTS, FaceFile, HeldMap, copies_by_map, holdings_of
from calibration.sharing.shared_file import Shared
from calibration.sharing.wording import fact_title, group_of, map_text, value_text

MINE, THEIRS, BOTH = "mine", "theirs", "both"
MAP, FACES = "map", "faces"


@dataclass(frozen=True)
class Conflict:
    id: str
    group: str
    title: str
    mine: str
    theirs: str
    choices: tuple[str, ...] = (MINE, THEIRS)


@dataclass
class Plan:
    """An open conflict counts for now as if the owner kept his own."""

    choices: Mapping[str, str]
    """By conflict, or by group. Each map has to be decided by itself."""
    conflicts: list[Conflict] = field(default_factory=list)
    new: Counter[str] = field(default_factory=Counter)
    """How many things of each group the copy lacks, and gains with no conflict."""
    notes: list[str] = field(default_factory=list)
    facts: dict[Copy, tuple[Facts, set[str]]] = field(default_factory=dict)
    """Those to learn, and those to forget."""
    files: dict[Path, bytes | None] = field(default_factory=dict)
    pictures: dict[str, tuple[FaceFile, FaceFile]] = field(default_factory=dict)
    """Mine and theirs, for each conflict between faces."""

    @property
    def open(self) -> list[Conflict]:
        return [conflict for conflict in self.conflicts if not self.choice(conflict)]

    @property
    def changes_anything(self) -> bool:
        return bool(self.files) or any(learned or forgotten for learned, forgotten in self.facts.values())

    def choice(self, conflict: Conflict) -> str:
        for_group = "" if conflict.group == MAP else self.choices.get(conflict.group, "")
        chosen = self.choices.get(conflict.id, for_group)
        return chosen if chosen in conflict.choices else ""

    def ask(self, conflict: Conflict) -> str:
        self.conflicts.append(conflict)
        return self.choice(conflict)


def compare(shared: Shared, home: Path, choices: Mapping[str, str]) -> Plan:
    game, theirs, plan = shared.game, shared.holdings, Plan(choices)
    mine = holdings_of(game, home)
    for name, copy in copies_by_map(game, home).items():
        _MapMerge(plan, copy, mine.maps[name], theirs.maps[name]).add_to_plan()
    _add_faces(plan, Copy(game, game.scenario(), home).faces, mine.faces, theirs.faces)
    return plan


def _add_faces(plan: Plan, folder: Path, mine: dict[str, FaceFile], theirs: dict[str, FaceFile]) -> None:
    for name, face in theirs.items():
        if (own := mine.get(name)) is None:
            plan.new[FACES] += 1
            plan.files[folder / face.name] = face.content
        elif own.content != face.content:
            conflict = Conflict(f"face/{name}", FACES, f"The picture of {name}", "your picture", "another picture")
            plan.pictures[conflict.id] = own, face
            if plan.ask(conflict) == THEIRS:
                plan.files |= {folder / own.name: None, folder / face.name: face.content}


@dataclass(frozen=True)
class _MapMerge:
    plan: Plan
    copy: Copy
    mine: HeldMap
    theirs: HeldMap

    def add_to_plan(self) -> None:
        merged, way = dict(self.mine.facts), self._way()
        offered = {key: fact for key, fact in self.theirs.facts.items() if not key.startswith(HEX_FACTS)}
        if way == THEIRS:
            merged = {key: fact for key, fact in merged.items() if not key.startswith(HEX_FACTS)}
        if way != MINE:
            takes_layout = way == THEIRS or self._prefers_their_layout
            merged = _on_layout(merged, self.theirs.facts) if takes_layout else merged
            offered |= _on_layout(self.theirs.hex_facts, {})
            self._take_boards(way, takes_layout)
        self._merge_facts(merged, offered)
        learned = {key: fact for key, fact in merged.items() if self.mine.facts.get(key) != fact}
        self.plan.facts[self.copy] = learned, self.mine.facts.keys() - merged.keys()
        if way != MINE:
            self._check(merged)

    def _way(self) -> str:
        """Whose hexes count. Those of both do so unasked only if nothing suggests that they are different hexes."""
        mine, theirs = self.mine, self.theirs
        if not theirs.is_taught:
            return MINE
        if not mine.is_taught:
            if self._layout(mine) != self._layout(theirs):
                self._note(f"Their map takes the place of the game's: {map_text(self._shipped, theirs)}.")
            return THEIRS
        prints = [{fit.fingerprint for fit in held.fits} for held in (mine, theirs)]
        if self._numbering(mine) != self._numbering(theirs):
            why, can_combine = "The maps are numbered differently", False
        elif self._layout(mine) != self._layout(theirs):
            why, can_combine = "The maps have different edges or joins", self._can_combine()
        elif all(prints) and prints[0] != prints[1]:
            why, can_combine = "The maps were calibrated separately", True
        else:
            return BOTH
        texts = map_text(self._shipped, mine), map_text(self._shipped, theirs)
        choices = (BOTH, MINE, THEIRS) if can_combine else (MINE, THEIRS)
        return self.plan.ask(Conflict(self._id(MAP), MAP, self._title(why), *texts, choices)) or MINE

    @cached_property
    def _shipped(self) -> Facts:
        """For any scenario on this map, since an owner's entry overrules them all."""
        scenarios = [each for each in self.copy.game.scenarios if each.map is self.copy.scenario.map]
        scenarios = scenarios or [self.copy.scenario]  # a sheet may be played on only as part of a larger map
        return {key: fact for scenario in reversed(scenarios) for key, fact in scenario.facts.items()}

    @property
    def _prefers_their_layout(self) -> bool:
        """Sheets that an owner has seen come before those inferred from the rulebook."""
        return not (self.mine.fits or _on_layout({}, self.mine.facts))

    def _layout(self, held: HeldMap) -> object:
        facts = {**self._shipped, **held.facts}
        return sheets_of(facts), seams_of(facts), overlaps_of(facts)

    def _hexes(self, held: HeldMap) -> set[Hex]:
        return set(grid_of({**self._shipped, **held.facts}).cubes)

    def _numbering(self, held: HeldMap) -> object:
        grids = *sheets_of({**self._shipped, **held.facts}), *(fit.grid for fit in held.fits)
        return {grid.arrangement for grid in grids}

    def _can_combine(self) -> bool:
        """A layer that is complete on one owner's hexes says nothing of those that only the other has."""
        layout = self.theirs if self._prefers_their_layout else self.mine
        for held in (self.mine, self.theirs):
            if values_under(held.facts, "complete") and self._hexes(layout) - self._hexes(held):
                return False
        try:
            self._check(_on_layout({**self.theirs.facts, **self.mine.facts}, layout.facts))
        except BadInput:
            return False
        return True

    def _check(self, facts: Facts) -> None:
        """The file has to be one that can be read again, on sheets that hold the game's scenarios."""
        self.copy.read_facts(Section(self.copy.write_facts(facts)))
        if (layout := _on_layout({}, facts)) != _on_layout({}, self.mine.facts):
            check_layout(self.copy, layout, self.mine.facts)

    def _take_boards(self, way: str, takes_layout: bool) -> None:
        """Calibrations go as a set. Where both have them, the owner's own photos suit his own table best."""
        copy, boards = self.copy, self.theirs.boards
        if way == THEIRS:
            self.plan.files |= dict.fromkeys(copy.own_calibrations)
        elif self.mine.fits or not (takes_layout or self._layout(self.mine) == self._layout(self.theirs)):
            return
        self.plan.files |= {copy.nth_calibration(number): board for number, board in enumerate(boards, 1)}
        if boards:
            self._note("Their calibration comes too, with its picture of the map.")
        elif self.mine.fits:
            self._note("Your calibration goes, and the file has none: the camera will need a new one.")

    def _merge_facts(self, merged: dict[str, Fact], offered: Facts) -> None:
        """A layer that is said to be complete denies every hexside that it does not list."""
        mine, theirs = {**self._shipped, **merged}, {**self._shipped, **offered}
        denied = {key: no for key in merged if key not in theirs and (no := _denial(offered, key))}
        for key, fact in sorted({**offered, **denied}.items()):
            own = mine.get(key) or _denial(mine, key)
            if own and own.value != fact.value:
                if self.plan.ask(self._conflict(key, own, fact)) == THEIRS:
                    merged[key] = fact
            elif key not in merged:
                self.plan.new[group_of(key)] += 1
                merged[key] = fact

    def _conflict(self, key: str, own: Fact, fact: Fact) -> Conflict:
        mine = value_text(key, own.value, fact.value) + f" ({own.source})" * (own.source != OWNER)
        title = self._title(fact_title(self.copy.game, key))
        return Conflict(self._id(key), group_of(key), title, mine, value_text(key, fact.value, own.value))

    def _note(self, text: str) -> None:
        self.plan.notes.append(self._title(text))

    def _id(self, key: str) -> str:
        return f"{self._other_map}:{key}" if self._other_map else key

    def _title(self, text: str) -> str:
        return f"Map {self._other_map}: {text}" if self._other_map else text

    @property
    def _other_map(self) -> str:
        played_on = self.copy.scenario.map
        return "" if played_on is self.copy.game.maps[0] else played_on.id


def _on_layout(facts: Facts, layout: Facts) -> dict[str, Fact]:
    """These facts, with the sheets and seams of the others in place of their own."""
    rest = {key: fact for key, fact in facts.items() if group_of(key) != MAP}
    return rest | {key: fact for key, fact in layout.items() if group_of(key) == MAP}


def _denial(facts: Facts, key: str) -> Fact | None:
    kind, layer, *_ = key.split("/")
    complete = facts.get(complete_key(layer)) if kind == "hexside" else None
    return complete and Fact(False, complete.source)
