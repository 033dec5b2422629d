"""Keeping a game's facts and the owner's copy in step."""

from contextlib import suppress

from assistant.engine.position import Position
from assistant.engine.relabelling import on_revised_map
from assistant.errors import BadInput
from assistant.facts import Facts
from assistant.files.copies import Copy
from assistant.files.journal import Journal


class Follower:
    """It remembers which facts the copy held and when it was read, and keeps both in the saved game."""

    def __init__(self, copy: Copy, journal: Journal) -> None:
        self._copy, self._journal = copy, journal
        self.is_followed = journal.about("map") == "copy"
        """A game on a position's own map leaves the copy alone."""
        self._held = self._noted_held = journal.in_copy(copy.identity())
        self._read_at = self._noted_read_at = journal.copy_read_at(copy.identity())

    def learn(self, facts: Facts) -> None:
        if facts and self.is_followed:
            self._copy.learn(facts)
            self._held, self._read_at = self._held.union(facts), None

    def followed(self, position: Position) -> Position:
        """Another game, a step of teaching or the owner's editor may have changed the copy.

        A fact that this copy once held and now lacks has been taken back. One that it never held has come with the
        saved game from another machine, and stays.
        """
        if not self.is_followed or (changed_at := self._copy.changed_at()) == self._read_at:
            return position
        setting, owned = position.known, self._copy.facts()
        if self._noted_held and not self._copy.identity():  # the whole copy is lost, which is nobody's decision
            self._held = self._noted_held = frozenset()
        kept = {key: fact for key, fact in setting.facts.items() if key in owned or key not in self._held}
        shipped = {key: fact for key, fact in setting.scenario.facts.items() if key in self._held}
        if (facts := shipped | kept | owned) != setting.facts:
            position = on_revised_map(position, facts)
        if lost := sorted(position.stacks.keys() - position.board.neighbours.keys()):
            raise BadInput(f"{self._copy.file}: its map has no hex {lost[0]}, where this game has a unit")
        self._read_at, self._held = changed_at, frozenset(owned)
        return position

    def note(self, has_all_facts: bool) -> None:
        """If the saved game has all the copy's facts, a large copy need not be read again to open it."""
        read_at = self._read_at if self._held and has_all_facts else None
        if (self._held, read_at) != (self._noted_held, self._noted_read_at):
            with suppress(BadInput):  # the game is saved all the same, and this is tried again with the next action
                self._journal.note_in_copy(self._copy.identity(make=True), self._held, read_at)
                self._noted_held, self._noted_read_at = self._held, read_at
