"""Scenes for the standard rules, on ground where neither game's own rules come in. Every counter is made up.

Most are laid out around 0707. 0706 is north of it, and then come 0806, 0807, 0708, 0607 and 0606, clockwise.
"""

import json

from assistant.rules.cold_war_battles.combat import Mission
from tests.assistant.rules.scenes import board
from tests.support.games import Playing, position

TANK = "tank soviet armor 5-3-6 0706\n"
FOOT = "foot hungarian-rebel infantry 1-2-4 0707\n"
PAIR = TANK + FOOT
GUN = "gun soviet artillery 3-1-6/1-4 0702\n"

# Angola has what Budapest lacks: savanna, the monsoon, and air points that give close support.
SADF = "tank sadf armor 5-3-8 0706\n"
MPLA = "foot mpla infantry 1-2-4 0707\n"
BASES = "south sadf base 0-2-0 1414\nnorth mpla base 0-2-0 0114\n"
ANGOLAN_PLACES = {"mavinga": "1414", "cuito-cuanavale": "0114"}


def scene(units, phase="combat", turn=3, phasing="", result="", on=(), off=(), air=None, more="", **features):
    """With a `result`, both tables have a made-up first row that gives nothing else. `air` is by "side/kind"."""
    is_angolan = "sadf" in units or "mpla" in units
    hexsides = {name: features.pop(name) for name in ("cliff", "minor-river") if name in features}
    lines = [f"hexsides.{name} = {json.dumps(text.split())}" for name, text in hexsides.items()]
    lines += [more, "[switches]", *(f"{name} = true" for name in on), *(f"{name} = false" for name in off)]
    lines += ["[ledger]", *(f'"air/{name}" = {points}' for name, points in (air or {}).items())]
    lines += [f'[cells.{table}]\n1 = "{f"{result} " * 12}"' for table in ("assault", "mobile") if result]
    phasing = phasing or ("south-african" if is_angolan else "soviet")
    return position(
        units + BASES * is_angolan,
        game="angola" if is_angolan else "budapest",
        head=f'turn = {turn}\nphase = "{phase}"\nphasing = "{phasing}"',
        board=board("\n".join(lines), **features, **(ANGOLAN_PLACES if is_angolan else {})),
    )


def fighting(units, result="", **settings):
    return Playing(scene(units, result=result, **settings))


def moving(units, **settings):
    return Playing(scene(units, "movement", **settings))


def judge(start, by="tank", on="foot", fpf="", die=None, table="assault", **points):
    declared = Mission(tuple(by.split()), tuple(on.split()), table=table, fpf=tuple(fpf.split()), **points)
    return start.rules.judge(start, declared, die)


def column(start, *units, **options):
    return judge(start, *units, **options).working.heading


def strengths(start, *units, **options):
    shown = judge(start, *units, **options).working
    return shown.attack, shown.defense


def zone(start, unit):
    return " ".join(sorted(start.rules.zone(start, start.unit(unit))))


def ends(start, length=1, unit="foot"):
    return " ".join(start.rules.retreats(start, start.unit(unit), length).ends)


def attack(game, by="tank", on="foot", **picks):
    return game.do("attack", by=by.split(), on=on.split(), **{"table": "assault", **picks})


def bombard(game, by="gun", on="foot", **picks):
    return game.do("attack", by=by.split(), on=on.split(), **picks)


def resolve(game, by="tank", on="foot", **picks):
    """Attack, meet no defensive fire, and roll a 1."""
    attack(game, by, on, **picks)
    if game.step == "cwb.protective-fire":
        game.do("fire")
    return game.do("die", die=1)


def is_dead(game, unit):
    """A rebel goes back in the pool."""
    return not game.position.unit(unit).on_map


def is_suppressed(game, unit):
    return "suppressed" in game.position.unit(unit).marks


def points(game):
    return tuple(map(game.position.adjustment, game.position.all_sides))
