"""Positions typed in a test, and a game to play on from them through the real engine."""

import tempfile
from pathlib import Path
from random import Random

from assistant.engine.transition import begin, perform, preview, step_forms
from assistant.files.positions import read_position
from protocol.prompts import Action

CLEAR_MAP = '[map]\nfirst = "0101"\nlast = "1212"\ndefault = "clear"\n'


def position_text(units, game="yugoslavia", head="turn = 3", board=CLEAR_MAP):
    """`units` has a line for each: "a soviet armor 4-2-12 0504", then any more TOML keys, comma-separated."""
    lines = []
    for line in units.strip().splitlines():
        name, nation, kind, factors, where, *more = line.split(maxsplit=5)
        place = f'hex = "{where}"' if where[-4:].isdigit() else f'box = "{where}"'
        keys = ", ".join([f'nation = "{nation}", type = "{kind}", factors = "{factors}"', place, *more])
        lines.append(f"{name} = {{ {keys} }}")
    return f'game = "{game}"\n{head}\n{board}\n[units]\n' + "\n".join(lines) + "\n"


def position(units, **settings):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "position.toml")
        file.write_text(position_text(units, **settings), encoding="utf-8")
        return read_position(file, home=Path(folder)).position


def action(verb, overrides=(), picks=None, **named):
    """A pick is a value, or a list of them."""
    values = {**(picks or {}), **named}
    listed = {name: value if isinstance(value, list | tuple) else [value] for name, value in values.items()}
    return Action(verb, {name: tuple(map(str, value)) for name, value in listed.items()}, tuple(overrides))


class Playing:
    def __init__(self, start, seed=0):
        self.dice = Random(seed)
        outcome = begin(start, self.dice)
        self.position, self.lines = outcome.position, list(outcome.lines)

    @property
    def side(self):
        return self.position.step.sides(self.position)[0]

    @property
    def step(self):
        return self.position.step.kind

    @property
    def verbs(self):
        return [form.verb for form in step_forms(self.position, self.side, Action(""))]

    def do(self, verb, side=None, **picks):
        outcome = perform(self.position, side or self.side, action(verb, **picks), self.dice)
        self.position = outcome.position
        self.lines += outcome.lines
        return self

    def form(self, verb, **picks):
        return preview(self.position, self.side, action(verb, **picks))

    def options(self, verb, field, **picks):
        (found,) = (other for other in self.form(verb, **picks).fields if other.name == field)
        return {option.value: option for option in found.options}

    def where(self, unit):
        return self.position.unit(unit).location
