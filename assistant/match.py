"""One game being played: its position, its journal, and the owner's copy. This is the game's only writer."""

from collections.abc import Collection
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import reduce
from pathlib import Path
from random import Random, SystemRandom
from typing import Self

from assistant import undoing
from assistant.dice import counting, no_dice
from assistant.engine.partners import side_of
from assistant.engine.play import Outcome
from assistant.engine.position import Position
from assistant.engine.relabelling import relabelled
from assistant.engine.rules import rules_for
from assistant.engine.state import Line
from assistant.engine.transition import begin, catch_up, opening
from assistant.errors import BadInput, Impossible, reading
from assistant.facts import Facts
from assistant.files.catalog import find_saved
from assistant.files.copies import Copy
from assistant.files.database import Damaged
from assistant.files.games import shipped_folders
from assistant.files.journal import Entry, Journal, Posting
from assistant.files.positions import parse_position
from assistant.files.salvage import salvage
from assistant.following import Follower
from assistant.game import NEUTRAL, Game, Scenario
from assistant.seating import awaited, perform_for
from assistant.setting import Setting
from assistant.undoing import summary
from protocol.patches import Patch
from protocol.prompts import Action

__all__ = ["Match", "summary"]

CHECKED_ON_OPENING = 100


class Match:
    def __init__(self, journal: Journal, home: Path, dice: Random | None = None) -> None:
        self.journal, self.dice = journal, dice or SystemRandom()
        game_id, scenario_id = journal.about("game"), journal.about("scenario")
        with reading(journal.file):
            game, scenario = find_saved(game_id, scenario_id)
        self.copy = Copy(game, scenario, home)
        self._follower = Follower(self.copy, journal)
        self._saved_facts: Facts = journal.facts()
        rules = rules_for(game, scenario)
        setting = Setting(game, scenario, {**scenario.charts, **self._saved_facts})
        self.position = Position(rules, setting, journal.state())
        journal.check_newest(CHECKED_ON_OPENING)
        with reading(journal.file):
            _check_it_still_fits(self.position)
        self.revision = self._step_opened_at = journal.newest(1)[0][0].revision
        self.wanting_undo: set[str] = set()
        self.undo_refused_by = ""
        self.rolled = reduce(counting, journal.with_dice(), no_dice(self.position.all_sides))
        self._read_copy()

    @classmethod
    def open(cls, file: Path, home: Path, dice: Random | None = None) -> Self:
        """A damaged file is refused and left as it is. What is whole of it is put in another, which the error names."""
        try:
            with ExitStack() as on_failure:
                match = cls(on_failure.enter_context(closing(Journal(file))), home, dice)
                on_failure.pop_all()
        except Damaged as error:
            raise Damaged(f"{error}. {salvage(file)}") from error
        return match

    @classmethod
    def start(cls, file: Path, game: Game, scenario: Scenario, home: Path, dice: Random | None = None) -> Self:
        return cls.start_from(file, opening(Copy(game, scenario, home).setting()), home, dice)

    @classmethod
    def start_from(
        cls,
        file: Path,
        position: Position,
        home: Path,
        dice: Random | None = None,
        own_map: bool = False,
        name: str = "",
    ) -> Self:
        outcome = begin(position, dice or SystemRandom())
        about = {"game": position.game.id, "scenario": position.scenario.id, "map": "own" if own_map else "copy"}
        about |= {"name": name} if name else {}
        first = Entry(0, "", None, outcome.lines, outcome.rolls)
        match = cls(Journal.create(file, about, position.known.facts, first, outcome.position.state), home, dice)
        match._save_in_copy()
        return match

    def close(self) -> None:
        self.journal.close()

    def follow_copy(self) -> None:
        """For what is about to be shown. A slip in the copy is reported by the next action."""
        with suppress(BadInput):
            self._read_copy()

    def acting_seat(self, seats: Collection[str]) -> str:
        """Of the seats that one device holds, the one that is to act, or failing that the first."""
        return next((seat for seat in (*awaited(self.position), *self.position.seats) if seat in seats), "")

    def act(self, seat: str, action: Action, action_id: str | None = None) -> None:
        self.commit(seat, action, self.attempt(seat, action), action_id)

    def attempt(self, seat: str, action: Action, seen: int | None = None) -> Outcome:
        """What an action leads to, not yet saved. `seen` is the revision that it was made against."""
        self._check_current(seen)
        self._read_copy()
        return perform_for(self.position, seat, action, self.dice)

    def commit(self, seat: str, action: Action, outcome: Outcome, action_id: str | None = None) -> None:
        self._follower.learn(dict(outcome.learned))
        entry = Entry(self.revision + 1, side_of(seat), action, outcome.lines, outcome.rolls, outcome.tells, seat=seat)
        self._append(entry, outcome.position, action_id, Posting(outcome.actions))

    def post(self, side: str, outcome: Outcome, letter: Posting) -> None:
        """Put a letter on the record, with all that it did."""
        self._follower.learn(dict(outcome.learned))
        entry = Entry(self.revision + 1, side, None, outcome.lines, outcome.rolls, is_letter=True)
        self._append(entry, outcome.position, None, letter)

    def strike_out(self, revision: int, why: str) -> None:
        """A letter that was written here, which changed nothing."""
        line = Line(why, turn=self.position.state.turn)
        self._append(Entry(self.revision + 1, "", None, (line,), undoes=(revision,)), self.position, None)

    @property
    def shipped_facts(self) -> Facts:
        return self.position.scenario.facts if self._follower.is_followed else self.position.scenario.charts

    def undoable(self) -> list[tuple[Entry, Patch]]:
        return undoing.undoable(self.journal)

    def must_agree_to_undo(self) -> set[str]:
        """Whoever acted, and everyone if it showed a die or the back of a counter."""
        return undoing.yet_to_agree(self.position, [entry for entry, _ in self.undoable()], self.wanting_undo)

    def undo(self, seats: Collection[str], action_id: str | None = None, seen: int | None = None) -> None:
        """Take back the newest action, or note the wish until everyone has agreed who must."""
        taken = self.undoable()
        if not taken:
            raise Impossible("There is nothing to undo.")
        if seen not in (None, self.revision):
            raise Impossible("Something else has happened since; look again before undoing.")
        self.wanting_undo, self.undo_refused_by = self.wanting_undo | set(seats), ""
        if self.must_agree_to_undo():
            return
        entry, state = undoing.undone(taken, self.position.state, self.revision + 1, side_of(self.acting_seat(seats)))
        self._append(entry, replace(self.position, state=state), action_id)
        self._step_opened_at = self.revision

    def refuse_undo(self, seat: str) -> None:
        """A seat that asked for it only withdraws its wish."""
        self.undo_refused_by = seat if self.wanting_undo and seat not in self.wanting_undo else ""
        self.wanting_undo = set()

    def redoable(self) -> Entry | None:
        return undoing.redoable(self.journal, self.revision)

    def redo(self, seats: Collection[str], action_id: str | None = None, seen: int | None = None) -> None:
        """Make the undone action again, with the same dice. They are on the record already, and count only once."""
        undo = self.redoable()
        if undo is None:
            raise Impossible("There is nothing to redo.")
        if seen not in (None, self.revision):
            raise Impossible("Something else has happened since; look again before redoing.")
        entry, state, posting = undoing.redone(self.journal, undo, self.position.state, self.revision + 1)
        if entry.side not in map(side_of, seats) and not entry.tells:
            name = self.position.side_name(entry.side)
            raise Impossible(f"That was the {name} side's action, and is for it to redo.")
        self._append(entry, replace(self.position, state=state), action_id, posting)

    def catch_up(self, side: str, text: bytes) -> None:
        """Take the position from a position file's contents. Its map and charts are left alone."""
        if self.position.state.is_quick:
            raise BadInput("quick combat has no map to put a position on")
        self._read_copy()
        given = parse_position(text, self.copy.home)
        outcome = catch_up(self.position, side, given.position, given.has_score, self.dice)
        self.commit(side, Action("catch-up"), outcome)

    def _check_current(self, seen: int | None) -> None:
        """A stale action is checked like any other, so long as the step that it answers is still the one in hand."""
        if seen is not None and not self._step_opened_at <= seen <= self.revision:
            raise Impossible("The game has moved on since that was picked.")

    def _append(self, entry: Entry, position: Position, action_id: str | None, posting: Posting | None = None) -> None:
        position = relabelled(position)  # an undo may go back to before the sheets were joined
        facts, saved = position.known.facts, self._saved_facts
        unsaved = {} if facts is saved else {key: fact for key, fact in facts.items() if saved.get(key) != fact}
        forgotten = () if facts is saved else saved.keys() - facts.keys()
        if not position.rules.may_be_by_mail(position):
            posting = None
        elif not entry.is_letter:
            posting = replace(posting or Posting(), facts={key: fact.value for key, fact in unsaved.items()})
        self.journal.append(entry, action_id, self.position.state, position.state, unsaved, forgotten, posting)
        before, after = self.position.state, position.state
        if (before.turn, before.phasing, before.steps) != (after.turn, after.phasing, after.steps):
            self._step_opened_at = entry.revision
        self.position, self.revision, self._saved_facts = position, entry.revision, facts
        self.wanting_undo, self.undo_refused_by, self.rolled = set(), "", counting(self.rolled, entry)
        self._save_in_copy()

    def _save_in_copy(self) -> None:
        self._follower.note(has_all_facts=self.position.known.facts is self._saved_facts)

    def _read_copy(self) -> None:
        self.position = self._follower.followed(self.position)


def _check_it_still_fits(position: Position) -> None:
    """A player may edit a game's folder between two evenings."""
    game, scenario, state = position.game, position.scenario, position.state
    units = state.units.values()
    lost = {f"the nation {unit.nation}" for unit in units if not scenario.sides_with(unit.nation)}
    sides = {state.phasing, *(unit.side for unit in units)}
    lost |= {f"the side {side}" for side in sides - {*position.all_sides, NEUTRAL}}
    lost |= {f"the force {unit.force}" for unit in units if unit.force and not scenario.force(unit.force)}
    lost |= {f"turn {state.turn}"} if state.turn > scenario.turns else set()
    if lost and game.folder not in shipped_folders().values():
        raise BadInput(f"it needs {', '.join(sorted(lost))}, which {scenario.id} in {game.folder} no longer has")
