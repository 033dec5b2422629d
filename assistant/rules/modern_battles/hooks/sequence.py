"""Hooks into the set-up, the sequence of play and the score."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from assistant.engine.forms import Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.game import Zone
from assistant.hexes import Hex
from assistant.maybe import YES, Maybe
from protocol.prompts import Action, Form, Note
from protocol.views import Entry, SideScore


class Errand(ABC):
    """Something that a game lets the phasing side do in its Movement Phase, besides moving."""

    @abstractmethod
    def form(self, position: Position, draft: Action) -> Form | None:
        """None while there is no call for it."""

    @abstractmethod
    def perform(self, play: Play, picks: Picked) -> None: ...


class SequenceHooks(ABC):
    errands: tuple[Errand, ...] = ()

    def before_set_up(self, position: Position) -> Iterable[Step]:
        return ()

    def before_deploying(self, position: Position, side: str) -> Iterable[Step]:
        return ()

    def in_region(self, position: Position, zone: Zone, label: Hex) -> Maybe:
        """Whether a hex is in the `region` that a zone names."""
        return YES

    def set_up_breaches(self, position: Position, side: str) -> Iterable[Note]:
        """What is wrong with a finished set-up, beyond each unit's own zone."""
        return ()

    def before_turn(self, position: Position) -> Iterable[Step]:
        """The interphase. A position may be taken up after it, so no later step may count on its having run."""
        return ()

    def before_movement(self, position: Position) -> Iterable[Step]:
        return ()

    def before_combat(self, position: Position) -> Iterable[Step]:
        return ()

    def reminders(self, position: Position) -> Iterable[Note]:
        """What the phasing side might forget in this phase."""
        return ()

    def left_undone(self, position: Position) -> Iterable[Note]:
        """Why this phase may not end yet."""
        return ()

    def phase_ends(self, play: Play) -> None:
        return None

    def ledger_entries(self, position: Position) -> Iterable[Entry]:
        """For the turn record, which every side sees."""
        return ()

    def before_verdict(self) -> Iterable[Step]:
        return ()

    @abstractmethod
    def side_scores(self, position: Position) -> Iterable[SideScore]: ...

    @abstractmethod
    def verdict(self, position: Position, verb: str) -> str | None:
        """Who "wins" or "would win now", and why. None if that turns on places that nobody has entered."""
