"""Combats on a small made-up map, on which everyone is in supply unless a test says otherwise."""

import pytest

from assistant.engine.rules import Attack
from assistant.errors import Illegal
from tests.assistant.rules.objective_moscow import positions
from tests.support.games import Playing

SUPPLIED = "\n[ledger]\n" + "".join(f'"supply-declared/{side}" = "in"\n' for side in ("soviet", "us", "chinese"))
ROUGH = '[map.hexes]\nrough = ["0505"]\n'


def scene(units, more="", phase="combat", phasing="us", ledger="", **settings):
    return positions.position(units, more + SUPPLIED + ledger, phase, phasing, **settings)


def playing(units, more="", **settings):
    return Playing(scene(units, more, **settings))


def judged(position, by, on="d", die=None, table=""):
    return position.rules.judge(position, Attack(tuple(by.split()), tuple(on.split()), table=table), die)


def summed(position, by, on="d"):
    shown = judged(position, by, on).working
    return shown.attack, shown.defense, shown.heading


def refused(position, by, on="d", table=""):
    with pytest.raises(Illegal) as refusal:
        judged(position, by, on, table=table)
    return {breach.case for breach in refusal.value.breaches}


def chances(form):
    return {chance.result: pytest.approx(chance.share, abs=1e-3) for chance in form.working.odds[0].chances}
