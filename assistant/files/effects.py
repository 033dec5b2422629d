"""The columns of a system's Terrain Effects Chart, which its `system.toml` may name under `[effects]`."""

from assistant.effects import RANGES, USUAL, Effect
from assistant.facts import Fact, Facts, Need, chart_key
from assistant.files.section import Section
from assistant.maps import Legend


def read_effects(system: Section) -> tuple[Effect, ...]:
    section = system.part("effects")
    return tuple(_read_effect(name, section.section(name)) for name in section) or USUAL


def _read_effect(name: str, entry: Section) -> Effect:
    entry.allow("title", "kind", "question", "aliases", "parts", "without", "like")
    return Effect(
        name,
        entry.text("title"),
        entry.name("kind", RANGES),
        entry.text("question"),
        entry.texts("aliases", ()),
        entry.texts("parts", ("terrains",)),
        entry.texts("without", ()),
        entry.text("like", ""),
    )


def effect_needs(legend: Legend, facts: Facts, name: str, column: str) -> tuple[Need, ...]:
    """The need for an entry of the chart, if it is missing."""
    return () if chart_key(name, column) in facts else (legend.effect(column).need(name),)


def with_stand_ins(legend: Legend, facts: Facts, source: str) -> dict[str, Fact]:
    """A cost that comes from `source` serves every kind of unit that has none of its own."""
    implied = {
        chart_key(name, effect.name): fact
        for effect in legend.effects
        for name in legend.terrains + legend.layers
        if (fact := facts.get(chart_key(name, effect.like))) and fact.source == source
    }
    return {**implied, **facts}
