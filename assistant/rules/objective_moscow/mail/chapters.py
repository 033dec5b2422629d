"""What play by mail adds to the system. Its other changes are with the rules that they change."""

from collections.abc import Iterable

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.game import Scenario
from assistant.rules.objective_moscow.chapter import Chapter
from assistant.rules.objective_moscow.mail.orders import Orders
from assistant.rules.objective_moscow.mail.stocks import STOCKS
from assistant.rules.objective_moscow.marks import COMBAT, INTERCEPTION, REACTION
from assistant.rules.objective_moscow.terms import PLAY_BY_MAIL, terms_of
from assistant.switches import Switch


class Mail(Chapter):
    switches = (PLAY_BY_MAIL,)

    def switches_in(self, scenario: Scenario) -> Iterable[Switch]:
        return () if terms_of(scenario).is_campaign else self.switches

    def phase_begins(self, play: Play) -> None:
        """Reaction Ratings go on down the same page as the combats (23.24)."""
        if play.state.phase != REACTION and play.now.is_on(PLAY_BY_MAIL):
            play.erase(STOCKS)

    def closing_steps(self, position: Position) -> Iterable[Step]:
        return [Orders()] * (position.is_on(PLAY_BY_MAIL) and position.state.phase in (INTERCEPTION, COMBAT))


CHAPTERS: tuple[Chapter, ...] = (Mail(),)
