"""A combat result about to be taken. Every Personnel Value and reduced side given to it is made up."""

from dataclasses import replace
from random import Random

from assistant.engine.state import Step
from assistant.facts import Fact, figure_key, mix_key
from assistant.rules.objective_moscow.results.taking import TakeResult
from assistant.units import ELIMINATED
from protocol.prompts import Form, Prompt
from tests.assistant.rules.objective_moscow.positions import position
from tests.support.games import Playing


class Pause(Step, kind="test.pause"):
    """It stands before and after the steps that are under test."""

    def describe(self, position):
        return Prompt("Pause", "")

    def forms(self, position, side, draft):
        return (Form("go", "Go on"),)

    def on_go(self, play, picks):
        play.done()


class Excerpt(Playing):
    def __init__(self, start, **state):
        self.position, self.dice, self.lines = replace(start, state=replace(start.state, **state)), Random(0), []

    def run(self, *steps):
        steps = (Pause(), *reversed(steps), Pause())
        self.position = replace(self.position, state=replace(self.position.state, steps=steps))
        return self.do("go")

    @property
    def is_over(self):
        return self.step == Pause.kind


def knowing(start, **counters):
    """For each unit, its Personnel Value, or that with its reduced side's factors and value."""
    facts = {}
    for name, printed in counters.items():
        key = start.unit(name).face.key
        front, back, reduced = printed if isinstance(printed, tuple) else (printed, "", 0)
        facts |= {figure_key(f"personnel-{key}"): front, figure_key(f"steps-{key}"): 2 if back else 1}
        facts |= {mix_key(key): (back,), figure_key(f"personnel-reduced-{key}"): reduced} if back else {}
    return replace(start, known=start.known.learning({key: Fact(value, "made up") for key, value in facts.items()}))


def marked(start, **marks):
    units = {name: replace(start.unit(name), marks=frozenset({mark})) for name, mark in marks.items()}
    return replace(start, state=replace(start.state, units=start.state.units | units))


class Fight(Excerpt):
    """The units whose ids begin with "a" have attacked those that begin with "d"."""

    def __init__(self, result, units, more="", counters=None, marks=None, switches=None, **settings):
        start = marked(knowing(position(units, more, phase="combat", **settings), **counters or {}), **marks or {})
        super().__init__(start, switches=switches or {})
        self.take(result)

    def take(self, result, by="a", on="d"):
        state = self.position.state
        attackers, defenders = (tuple(name for name in state.units if name.startswith(each)) for each in (by, on))
        return self.run(TakeResult(result, attackers, defenders, self.where(defenders[0])))

    @property
    def dead(self):
        return {unit.id for unit in self.position.units_in(ELIMINATED)}

    def cites(self, case):
        return any(line.case == case for line in self.lines)
