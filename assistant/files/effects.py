"""The columns of a system's Terrain Effects Chart, which its `system.toml` may name under `[effects]`."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from assistant.facts import Facts, Need, chart_key
from assistant.files.section import Section
from assistant.maps import Legend

COST, SHIFT, MULTIPLIER = "cost", "shift", "multiplier"
_RANGES = {COST: (0, 12), SHIFT: (0, 12), MULTIPLIER: (1, 12)}


@dataclass(frozen=True)
class Effect:
    name: str
    title: str
    kind: str
    question: str
    """With {} for the terrain."""
    aliases: tuple[str, ...] = ()
    """Other headings that a pasted chart may give it."""
    parts: tuple[str, ...] = ("terrains", "hexsides", "routes")
    """The parts of the legend that have a cell in it."""
    without: tuple[str, ...] = ()
    """Rows that have none, since the rules say all that there is to say."""
    like: str = ""
    """The column that stands in for it in a typed position."""

    def covers(self, legend: Legend, name: str) -> bool:
        return name not in self.without and any(name in getattr(legend, part) for part in self.parts)

    def need(self, name: str) -> Need:
        least, most = _RANGES[self.kind]
        text = f"Terrain Effects Chart: {self.question.format(name)}"
        return Need(chart_key(name, self.name), text, "number", least=least, most=most)


USUAL = (
    Effect(
        "move",
        "Move",
        COST,
        "how many movement points does {} cost?",
        ("movement", "movement points", "movement cost", "mp", "mps", "mp cost", "cost"),
    ),
    Effect(
        "shift",
        "Shift",
        SHIFT,
        "how many columns does {} shift?",
        ("shifts", "combat", "combat shift", "column shift", "shift left", "combat effect"),
        ("terrains", "hexsides"),
    ),
)


@cache
def effects_of(legend: Legend) -> dict[str, Effect]:
    """By name. A game's legend begins with its system's."""
    systems = (Section.load(file) for file in Path(__file__).parent.parent.glob("rules/*/system.toml"))
    own = (data for data in systems if legend.types[: len(data.texts("types"))] == data.texts("types"))
    return {effect.name: effect for effect in next(map(read_effects, own), USUAL)}


def read_effects(system: Section) -> tuple[Effect, ...]:
    section = system.part("effects")
    return tuple(_read_effect(name, section.section(name)) for name in section) or USUAL


def _read_effect(name: str, entry: Section) -> Effect:
    entry.allow("title", "kind", "question", "aliases", "parts", "without", "like")
    return Effect(
        name,
        entry.text("title"),
        entry.name("kind", _RANGES),
        entry.text("question"),
        entry.texts("aliases", ()),
        entry.texts("parts", ("terrains",)),
        entry.texts("without", ()),
        entry.text("like", ""),
    )


def effect_needs(legend: Legend, facts: Facts, name: str, column: str) -> tuple[Need, ...]:
    """The need for an entry of the chart, if it is missing."""
    return () if chart_key(name, column) in facts else (effects_of(legend)[column].need(name),)


def with_stand_ins(legend: Legend, facts: Facts, source: str) -> Facts:
    """A cost that comes from `source` serves every kind of unit that has none of its own."""
    implied = {
        chart_key(name, effect.name): fact
        for effect in effects_of(legend).values()
        for name in legend.terrains + legend.layers
        if (fact := facts.get(chart_key(name, effect.like))) and fact.source == source
    }
    return {**implied, **facts}
