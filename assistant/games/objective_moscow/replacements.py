"""Each scenario's schedule of replacements."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from assistant.engine.position import Position
from assistant.engine.rules import Ledger
from assistant.games.objective_moscow.drafts import LATE_WAR, ChineseDraft, SovietDraft
from assistant.rules.objective_moscow.alliances import CHINESE, SOVIET, US
from assistant.rules.objective_moscow.chapter import Chapter
from assistant.rules.objective_moscow.replacements.income import ReplacementPoints
from assistant.rules.objective_moscow.replacements.points import FREE_REPLACEMENT, Account
from assistant.rules.objective_moscow.replacements.quotas import (
    ARMOR,
    EMERGENCY,
    INFANTRY,
    MECHANIZED,
    MOTORIZED,
    Levy,
    Quota,
)
from assistant.rules.objective_moscow.replacements.sites import Sites
from assistant.rules.objective_moscow.units import AIRCRAFT
from protocol.views import Entry

NATO_POINTS = {2: (12, 3), 3: (9, 14), 7: (10, 3), 8: (5, 2), 9: (7, 2)}
MIDEAST_POINTS = {1: (2, 4)}
IRAQ = Account(SOVIET, "19.34", {1: (1, 1)}, nation="iraqi")

SPACE_MARINES, TURNS_WITHOUT_AIRCRAFT = "space-marines", range(2, 7)
EMERGENCY_RATE, TURNS_AFTER_EMERGENCY = 3, 3


class Prices(Chapter):
    switches = (FREE_REPLACEMENT,)


class Levy1998(Levy):
    """22.5 No quota covers cruise missiles, hovercraft, marines or the Vietnamese, so they never return."""

    sites = Sites("22.5")

    def __init__(self, side: str, *usual: Quota) -> None:
        self.side, self._usual = side, usual

    def quotas(self, position: Position) -> Sequence[Quota]:
        return self._usual


class UsLevy1998(Levy1998):
    def quotas(self, position: Position) -> Sequence[Quota]:
        """13.71"""
        state = position.state
        is_diverted = state.switches.get(SPACE_MARINES, False) and state.turn in TURNS_WITHOUT_AIRCRAFT
        return [quota for quota in self._usual if not (is_diverted and quota.types == AIRCRAFT)]


class SovietLevy1998(Levy1998):
    def quotas(self, position: Position) -> Sequence[Quota]:
        declared, turn = position.count(EMERGENCY), position.state.turn
        if declared and 0 < turn - declared <= TURNS_AFTER_EMERGENCY:
            return []
        return [
            replace(quota, count=quota.count * (EMERGENCY_RATE if declared == turn else 1)) for quota in self._usual
        ]

    def may_declare_emergency(self, position: Position) -> bool:
        return not position.count(EMERGENCY)

    def ledgers(self, position: Position) -> Mapping[str, Ledger]:
        return {EMERGENCY: Ledger("The turn of the Soviet Emergency Replacements, or 0")}

    def ledger_entries(self, position: Position) -> Iterator[Entry]:
        declared = position.count(EMERGENCY)
        yield Entry("Soviet Emergency Replacements", f"Turn {declared}" if declared else "Not declared", "22.5")


def _points(*accounts: Account) -> tuple[Chapter, ...]:
    return Prices(), *map(ReplacementPoints, accounts)


_SCHEDULES: dict[str, tuple[Chapter, ...]] = {
    "nato-front": _points(Account(US, "19.15", NATO_POINTS)),
    "mideast-front": _points(Account(US, "19.35", MIDEAST_POINTS), IRAQ),
    "contemporary-campaign": (
        *_points(Account(US, "20.33", MIDEAST_POINTS | NATO_POINTS | dict.fromkeys(LATE_WAR, (3, 1))), IRAQ),
        SovietDraft(),
        ChineseDraft(),
    ),
    "1998-campaign": (
        SovietLevy1998(
            SOVIET,
            Quota("tank", 3, ARMOR, SOVIET),
            Quota("motorized", 6, MOTORIZED, SOVIET),
            Quota("Class IV infantry", 4, INFANTRY, SOVIET, "IV"),
            Quota("air", 5, AIRCRAFT),
        ),
        UsLevy1998(
            US,
            Quota("armor", 1, ARMOR),
            Quota("mechanized", 2, MECHANIZED | {"airmobile"}),  # 13.3
            Quota("infantry", 3, INFANTRY),
            Quota("air", 6, AIRCRAFT),
        ),
        Levy1998(
            CHINESE,
            Quota("tank or mechanized", 2, ARMOR | MECHANIZED, CHINESE),
            Quota("infantry", 6, INFANTRY, CHINESE),
            Quota("air", 2, AIRCRAFT),
        ),
    ),
}


def replacements_for(rules_name: str) -> tuple[Chapter, ...]:
    """By the `rules` of a scenario's `[special]`."""
    return _SCHEDULES.get(rules_name, ())
