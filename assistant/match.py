"""One game being played: its position, its journal, and the owner's copy. This is the game's only writer."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from pathlib import Path
from random import Random, SystemRandom
from typing import Self

from assistant.dice import counting, no_dice
from assistant.engine.partners import side_of
from assistant.engine.play import Outcome
from assistant.engine.position import Position
from assistant.engine.questions import ANSWERING
from assistant.engine.relabelling import on_revised_map, relabelled
from assistant.engine.rules import rules_for
from assistant.engine.state import Line
from assistant.engine.transition import begin, catch_up, opening
from assistant.errors import BadInput, Impossible, reading
from assistant.facts import Facts
from assistant.files.catalog import find_saved
from assistant.files.copies import Copy
from assistant.files.games import shipped_folders
from assistant.files.journal import Entry, Journal, Posting
from assistant.files.positions import parse_position
from assistant.game import NEUTRAL, Game, Scenario
from assistant.seating import awaited, perform_for
from assistant.setting import Setting
from protocol.patches import Patch, patched
from protocol.prompts import Action

REDONE = "Redone, as before:"


class Match:
    def __init__(self, journal: Journal, home: Path, dice: Random | None = None) -> None:
        self.journal, self.dice = journal, dice or SystemRandom()
        game_id, scenario_id = journal.about("game"), journal.about("scenario")
        with reading(journal.file):
            game, scenario = find_saved(game_id, scenario_id)
        self.copy = Copy(game, scenario, home)
        self._uses_copy = journal.about("map") == "copy"
        self._in_copy = self._saved_in_copy = journal.in_copy(self.copy.identity())
        self._copy_read_at = self._saved_read_at = journal.copy_read_at(self.copy.identity())
        self._saved_facts: Facts = journal.facts()
        rules = rules_for(game, scenario)
        setting = Setting(game, scenario, {**scenario.charts, **self._saved_facts})
        self.position = Position(rules, setting, journal.state())
        with reading(journal.file):
            _check_it_still_fits(self.position)
        self.revision = self._step_opened_at = journal.newest(1)[0][0].revision
        self.wanting_undo: set[str] = set()
        self.undo_refused_by = ""
        self.rolled = reduce(counting, journal.with_dice(), no_dice(self.position.all_sides))
        self._read_copy()

    @classmethod
    def open(cls, file: Path, home: Path, dice: Random | None = None) -> Self:
        return cls(Journal(file), home, dice)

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
        self._keep_in_copy(outcome)
        entry = Entry(self.revision + 1, side_of(seat), action, outcome.lines, outcome.rolls, outcome.tells, seat=seat)
        self._append(entry, outcome.position, action_id, Posting(outcome.actions))

    def post(self, side: str, outcome: Outcome, letter: Posting) -> None:
        """Put a letter on the record, with all that it did."""
        self._keep_in_copy(outcome)
        entry = Entry(self.revision + 1, side, None, outcome.lines, outcome.rolls, is_letter=True)
        self._append(entry, outcome.position, None, letter)

    def strike_out(self, revision: int, why: str) -> None:
        """A letter that was written here, which changed nothing."""
        line = Line(why, turn=self.position.state.turn)
        self._append(Entry(self.revision + 1, "", None, (line,), undoes=(revision,)), self.position, None)

    @property
    def shipped_facts(self) -> Facts:
        return self.position.scenario.facts if self._uses_copy else self.position.scenario.charts

    def _keep_in_copy(self, outcome: Outcome) -> None:
        if outcome.learned and self._uses_copy:
            self.copy.learn(dict(outcome.learned))
            self._in_copy, self._copy_read_at = self._in_copy.union(dict(outcome.learned)), None

    def undoable(self) -> list[tuple[Entry, Patch]]:
        """The newest action. An answer goes together with the action that was waiting for it."""
        taken = []
        for entry, inverse in self.journal.standing():
            if entry.action is None:
                break
            taken.append((entry, inverse))
            if entry.action.verb not in ANSWERING:
                return taken
        return []

    def must_agree_to_undo(self) -> set[str]:
        """Whoever acted, and everyone if it showed a die or the back of a counter."""
        entries = [entry for entry, _ in self.undoable()]
        actor = {entry.seat if entry.seat in self.position.seats else entry.side for entry in entries[-1:]}
        others = set(self.position.all_sides if any(entry.tells for entry in entries) else ()) - {*map(side_of, actor)}
        return (actor - self.wanting_undo) | (others - {*map(side_of, self.wanting_undo)})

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
        state = reduce(patched, (inverse for _, inverse in taken), self.position.state)
        line = Line(f"Undone: {summary([entry for entry, _ in taken])}", turn=state.turn)
        undoes = tuple(entry.revision for entry, _ in taken)
        entry = Entry(self.revision + 1, side_of(self.acting_seat(seats)), None, (line,), undoes=undoes)
        self._append(entry, replace(self.position, state=state), action_id)
        self._step_opened_at = self.revision

    def refuse_undo(self, seat: str) -> None:
        """A seat that asked for it only withdraws its wish."""
        self.undo_refused_by = seat if self.wanting_undo and seat not in self.wanting_undo else ""
        self.wanting_undo = set()

    def redoable(self) -> Entry | None:
        """The newest undo that still stands, if nothing but undoing and redoing has happened since."""
        redone = set()
        for revision in range(self.revision, 0, -1):
            entry, _ = self.journal.entry(revision)
            if entry.undoes and revision not in redone:
                return None if self.journal.entry(entry.undoes[0])[0].is_letter else entry
            if not entry.undoes and not entry.redoes:
                break
            redone.add(entry.redoes)
        return None

    def redo(self, seats: Collection[str], action_id: str | None = None, seen: int | None = None) -> None:
        """Make the undone action again, with the same dice. They are on the record already, and count only once."""
        undo = self.redoable()
        if undo is None:
            raise Impossible("There is nothing to redo.")
        if seen not in (None, self.revision):
            raise Impossible("Something else has happened since; look again before redoing.")
        taken = [self.journal.entry(revision)[0] for revision in undo.undoes]
        first, tells = taken[-1], any(entry.tells for entry in taken)
        if first.side not in map(side_of, seats) and not tells:
            raise Impossible(
                f"That was the {self.position.side_name(first.side)} side's action, and is for it to redo."
            )
        state = patched(self.position.state, self.journal.entry(undo.revision)[1])
        lines = [replace(line, die=None) for entry in reversed(taken) for line in entry.lines if line.text != REDONE]
        lines.insert(0, Line(REDONE, turn=self.position.state.turn, aside=True))
        entry = Entry(self.revision + 1, first.side, first.action, tuple(lines), tells=tells, redoes=undo.revision)
        posted = (posting for revision, posting, _ in self.journal.postings() if revision in undo.undoes)
        again = Posting(tuple(action for posting in posted for action in posting.actions))
        self._append(replace(entry, seat=first.seat), replace(self.position, state=state), action_id, again)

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
        """And when the copy was read, so that a large one need not be read again to open the game."""
        read_at = self._copy_read_at if self._in_copy and self.position.known.facts is self._saved_facts else None
        if (self._in_copy, read_at) != (self._saved_in_copy, self._saved_read_at):
            with suppress(BadInput):  # the game is saved all the same, and this is tried again with the next action
                self.journal.note_in_copy(self.copy.identity(make=True), self._in_copy, read_at)
                self._saved_in_copy, self._saved_read_at = self._in_copy, read_at

    def _read_copy(self) -> None:
        """Another game, a step of teaching or the owner's editor may have changed the copy.

        A fact that this copy once held and now lacks has been taken back. One that it never held has come with the
        saved game from another machine, and stays.
        """
        if self._uses_copy and (changed_at := self.copy.changed_at()) != self._copy_read_at:
            setting, owned = self.position.known, self.copy.facts()
            if self._saved_in_copy and not self.copy.identity():  # the whole copy is lost, which is nobody's decision
                self._in_copy = self._saved_in_copy = frozenset()
            kept = {key: fact for key, fact in setting.facts.items() if key in owned or key not in self._in_copy}
            shipped = {key: fact for key, fact in setting.scenario.facts.items() if key in self._in_copy}
            facts = shipped | kept | owned
            position = self.position
            if facts != setting.facts:
                position = on_revised_map(position, facts)
            if lost := sorted(position.stacks.keys() - position.board.neighbours.keys()):
                raise BadInput(f"{self.copy.file}: its map has no hex {lost[0]}, where this game has a unit")
            self.position, self._copy_read_at, self._in_copy = position, changed_at, frozenset(owned)


def summary(entries: list[Entry]) -> str:
    """A line for an action and any answers after it, given newest first. Every side may read it."""
    asked = entries[-1].action
    told = (line for entry in reversed(entries) for line in entry.lines if not line.aside)
    lines = [text for line in told if (text := line.cover if line.audience else line.text)]
    return lines[0] if lines else f"{asked.verb.replace('-', ' ') if asked else ''}."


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
