"""15.1, 15.11 Receiving Replacement Points, and saving them."""

from collections.abc import Iterable, Iterator, Mapping

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import Ledger
from assistant.engine.state import Step
from assistant.rules.objective_moscow.marks import REPLACEMENT
from assistant.rules.objective_moscow.replacements.points import KINDS, Account, Banker, both_kinds
from assistant.rules.objective_moscow.replacements.spending import Spend
from protocol.views import Entry

CREDITED = "replacement-points-credited/"
"""With a side, the last turn whose points it has had."""
PASSED_OVER = "replacement-points-passed-over/"
"""With a side, the last turn whose points the log has said that it did not get."""


class ReplacementPoints(Banker):
    def phase_begins(self, play: Play) -> None:
        account, turn = self.account, play.state.turn
        self._tell_of_those_passed_over(play)
        if not self._is_due(play.now) or turn not in account.income or _is_credited(play.now, account):
            return
        play.note(CREDITED + account.side, turn)
        for kind, points in zip(KINDS, account.income[turn], strict=True):
            play.note(account.key(kind), account.balance(play.now, kind) + points)
        play.log(
            f"{self._owner(play.now)} Replacement Points received: {both_kinds(account.income[turn])}.", account.case
        )

    def opening_steps(self, position: Position) -> Iterable[Step]:
        return (Spend(),) if self._is_due(position) else ()

    def ledgers(self, position: Position) -> Mapping[str, Ledger]:
        return {self.account.key(kind): Ledger(f"{self._owner(position)} {kind} Replacement Points") for kind in KINDS}

    def ledger_entries(self, position: Position) -> Iterator[Entry]:
        account, owner = self.account, self._owner(position)
        yield Entry(
            f"{owner} Replacement Points", both_kinds(account.balance(position, kind) for kind in KINDS), "15.11"
        )
        first = position.state.turn + _is_credited(position, account)
        if turn := min((turn for turn in account.income if turn >= first), default=0):
            yield Entry(
                f"{owner} Replacement Points due on turn {turn}", both_kinds(account.income[turn]), account.case
            )

    def _tell_of_those_passed_over(self, play: Play) -> None:
        """Players who went on without the game may have spent them, so they are not added."""
        account = self.account
        last = max(play.now.count(prefix + account.side) or 0 for prefix in (CREDITED, PASSED_OVER))
        if turns := sorted(turn for turn in account.income if last < turn < play.state.turn):
            play.note(PASSED_OVER + account.side, turns[-1])
            points = both_kinds(map(sum, zip(*(account.income[turn] for turn in turns), strict=True)))
            passed = f"{self._owner(play.now)} Replacement Points of the turns passed over were not added: {points}."
            play.log(f"{passed} Put any that are unspent in the ledgers.", "15.11")

    def _is_due(self, position: Position) -> bool:
        return (position.state.phase, position.state.phasing) == (REPLACEMENT, self.account.side)

    def _owner(self, position: Position) -> str:
        nation = self.account.nation
        return position.game.nations[nation].name if nation else position.side_name(self.account.side)


def _is_credited(position: Position, account: Account) -> bool:
    return (position.count(CREDITED + account.side) or 0) >= position.state.turn
