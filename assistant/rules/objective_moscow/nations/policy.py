"""16.2 The countries that each nation's units may enter, in a campaign."""

from collections.abc import Iterator

from assistant.engine.position import Position
from assistant.rules.objective_moscow.alliances import EUROPA, KOREA, SCANDINAVIA
from assistant.rules.objective_moscow.chapter import Chapter, Closure
from assistant.rules.objective_moscow.marks import LAND, STRATEGIC
from assistant.rules.objective_moscow.nations.changing_sides import nation_name
from assistant.rules.objective_moscow.nations.territory import inside, others_than, outside
from assistant.rules.objective_moscow.terms import terms
from assistant.units import Unit
from protocol.prompts import Note

EUROPE = (*EUROPA, *SCANDINAVIA, "turkey")
"""The chart does not say whether Turkey counts, so it is not closed to those who may enter Europe."""
MAY_ENTER = {
    "austrian": (EUROPE, "Europe"),
    "canadian": ((*EUROPE, "alaska", "ussr", "mongolia", "china", *KOREA), "Europe, the USSR, Mongolia and China"),
    "europan": ((*EUROPE, "ussr", "iran", "iraq"), "Europe, the USSR and Iran"),
    "finnish": ((*SCANDINAVIA, "ussr"), "Norway, Sweden and the USSR"),
    "iranian": (("iran", "ussr", "iraq", "afghanistan"), "the USSR, Iraq and Afghanistan"),
    "iraqi": (("iraq", "iran", "turkey"), "Iran and Turkey"),
    "israeli": (("ussr", "iran", "iraq"), "the USSR and Iran"),
    "japanese": (("japan", "ussr", "mongolia"), "the USSR and Mongolia"),
    "mongolian": (("mongolia", "ussr", "china"), "the USSR and China"),
}
"""16.22, with the countries in which each sets up. In 1998 Iraq is part of Iran, and Korea of China (22.6)."""
CHARTED = frozenset({*MAY_ENTER, "afghan", "chinese"})
"""The rest of the chart is lost from our copy of the rules."""


class Policy(Chapter):
    def closures(self, position: Position, unit: Unit) -> Iterator[Closure]:
        if not terms(position).is_campaign:
            return
        if unit.nation == "afghan":
            yield Closure(outside(position, "afghanistan"), Note("16.22", "Afghan units stay in Afghanistan."))
        if unit.nation in MAY_ENTER:
            countries, words = MAY_ENTER[unit.nation]
            why = Note("16.22", f"Abroad, {nation_name(position, unit.nation)} units may enter only {words}.")
            yield Closure(inside(position, *others_than(*countries)), why)

    def reminders(self, position: Position) -> Iterator[Note]:
        if terms(position).is_campaign and position.state.phase in (STRATEGIC, LAND):
            nations = position.scenario.side(position.state.phasing).nations
            if names := [nation_name(position, nation) for nation in nations if nation not in CHARTED]:
                yield Note("16.22", f"Check the National Policy Chart yourselves for these: {', '.join(names)}.")
