"""Short ways to set a scene. Most are laid out around 0707.

0706 is north of it, and then come 0806, 0807, 0708, 0607 and 0606, clockwise.
"""

import json

import pytest

from assistant.engine.rules import Attack
from assistant.errors import Illegal
from assistant.facts import MissingFacts
from assistant.search import MOVEMENT_POINT
from tests.support.games import Playing, position

TANK = "tank soviet armor 5-3-12 0706\n"
FOOT = "foot yugoslav infantry 2-3-8 0707\n"
PAIR = TANK + FOOT
HEXSIDES = ("river", "bridge", "impassable", "stream")
ROUTES = ("road", "trail")


def board(more="", default="clear", unknown=(), last="1414", **features):
    """Each feature is a terrain, place or hexside with its hexes, or a route with one run of them."""
    lines = ["[map]", 'first = "0101"', f'last = "{last}"', f"unknown = {json.dumps(list(unknown))}"]
    lines += [f'default = "{default}"'] if default else []
    for name, text in features.items():
        part = "hexsides" if name in HEXSIDES else "routes" if name in ROUTES else "hexes"
        lines.append(f"{part}.{name} = {json.dumps([text.split()] if name in ROUTES else text.split())}")
    return "\n".join([*lines, more])


def scene(units, **features):
    return position(units, board=board(**features))


def moving(units, turn=2, phasing="soviet", **features):
    return Playing(position(units, head=f'turn = {turn}\nphasing = "{phasing}"', board=board(**features)))


def fighting(units, result="", air=0, their_air=0, more="", **features):
    """A Soviet Combat Phase after the roll for Ground Support. With a `result`, a die of 1 always gives it."""
    more += f'\n[ledger]\n"air/rolled" = 1\n"air/soviet" = {air}\n"air/nato" = {their_air}\n'
    if result:
        more += "".join(f'[cells.{table}]\n1 = "{" ".join([result] * 12)}"\n' for table in ("active", "mobile"))
    return Playing(position(units, head='turn = 2\nphase = "combat"', board=board(more, **features)))


def attack(game, by="tank", on="foot", **picks):
    return game.do("attack", by=by.split(), on=on.split(), **{"table": "mobile", **picks})


def resolve(game, by="tank", on="foot", die=1, **picks):
    """Attack, meet no defensive fire, and roll."""
    attack(game, by, on, **picks)
    if game.step == "mb.protective-fire":
        game.do("fire")
    return game.do("die", die=die)


def judge(start, by="tank", on="foot", fpf="", die=None, table="mobile", **points):
    declared = Attack(tuple(by.split()), tuple(on.split()), table=table, fpf=tuple(fpf.split()), **points)
    return start.rules.judge(start, declared, die)


def column(start, *units, **options):
    return judge(start, *units, **options).working.heading


def moves(start, unit):
    return {label: cost / MOVEMENT_POINT for label, cost in start.rules.moves(start, start.unit(unit)).items()}


def retreats(start, length=1, unit="foot"):
    found = start.rules.retreats(start, start.unit(unit), length)
    return " ".join(found.ends), found.displaces


def breaches(deed, *args, **named):
    with pytest.raises(Illegal) as refusal:
        deed(*args, **named)
    return refusal.value.breaches


def refused(deed, *args, **named):
    """The cases that the refusal cites."""
    return " ".join(dict.fromkeys(breach.case for breach in breaches(deed, *args, **named)))


def override(game, verb, **picks):
    return game.do(verb, overrides=breaches(game.do, verb, **picks), **picks)


def missing(question, *args, **named):
    with pytest.raises(MissingFacts) as raised:
        question(*args, **named)
    return {need.fact for need in raised.value.needs}


def asked(game):
    assert game.step == "questions"
    return {need.fact for need in game.position.step.needs}


def put(game, unit, where):
    """Correct by hand where a unit is."""
    picks = {"where": "map", "hex": where} if where.isdigit() else {"where": where}
    return game.do("correct-unit", unit=unit, **picks)


def logged(game, case):
    return " ".join(line.text for line in game.lines if line.case == case)


def play_until(game, turn, side, phase):
    """Pass through phases in which nothing has to happen, rolling 3s."""
    while game.position.step and (state := game.position.state):
        if (state.turn, state.phasing, state.phase) == (turn, side, phase):
            break
        verb = next(verb for verb in ("end-phase", "no-more", "die") if verb in game.verbs)
        game.do(verb, die=3)
    return game
