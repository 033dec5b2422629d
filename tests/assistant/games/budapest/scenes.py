"""Short ways to set a scene in Budapest. Every map, strength and chart entry here is made up."""

from assistant.engine.options import with_switches
from assistant.engine.transition import opening
from assistant.facts import Fact
from assistant.files.catalog import find_scenario
from assistant.setting import Setting
from assistant.switches import Option
from tests.assistant.rules.scenes import board
from tests.support.games import Playing, position

SOVIET = "s soviet infantry 5-3-6 0706\n"
REBEL = "r hungarian-rebel infantry 1-2-4 0707\n"
PAIR = SOVIET + REBEL
GUN = "g soviet artillery 3-1-8/1-6 0702\n"
CHART = """
[terrain]
urban = { move = 1, shift = 2 }
square = { move = 1, shift = 0 }
objective = { move = 1, shift = 3 }
rubble = { move = 3, shift = 1 }
river = { move = 3, shift = 1 }
"""
POOLS = """
[rosters]
hungarian-rebel-units-other-than-headquarters = ["infantry U-4 x20"]
hungarian-army-units = ["infantry U-5 x8"]
"""
IN_THE_POOLS = "".join(
    f'{force}{number} {nation} infantry U-4 pool force = "{force}"\n'
    for force, nation in (("rebels", "hungarian-rebel"), ("army", "hungarian-army"))
    for number in range(6)
)


def scene(units, turn=3, phasing="soviet", phase="movement", on="", off="", ledger="", more="", result="", **features):
    """`on` and `off` name switches. With a `result`, a die of 1 always gives it."""
    switches = [f"{name} = true" for name in on.split()] + [f"{name} = false" for name in off.split()]
    head = [f'turn = {turn}\nphasing = "{phasing}"\nphase = "{phase}"', "[switches]", *switches, "[ledger]", ledger]
    cells = [f'[cells.{table}]\n1 = "{" ".join([result] * 12)}"' for table in ("assault", "mobile") if result]
    named = {name.replace("_", "-"): value for name, value in features.items()}
    more = "\n".join([more, CHART, POOLS, *cells])
    return position(units, game="budapest", head="\n".join(head), board=board(more, **named))


def playing(units, **settings):
    return Playing(scene(units, **settings))


def fighting(units, result="DE", **settings):
    return playing(units, phase="combat", result=result, **settings)


def fight(game, by="s", on="r", **picks):
    """On the Assault table where there is a choice, with no defensive fire, and a die of 1."""
    units = {"by": by.split(), "on": on.split()}
    has_choice = any(field.name == "table" for field in game.form("attack", **units, **picks).fields)
    game.do("attack", **units, **picks, **({"table": "assault"} if has_choice else {}))
    if game.step == "cwb.protective-fire":
        game.do("fire")
    return game.do("die", die=1) if game.step == "cwb.combat-roll" else game


def new_game(*options, facts=None):
    """From an empty copy, with these options and no others."""
    game, scenario = find_scenario("budapest")
    known = {key: Fact(value, "made up") for key, value in (facts or {}).items()}
    start = opening(Setting(game, scenario, {**scenario.facts, **known}))
    agreed = {switch.id: switch.id in options for switch in start.rules.switches if isinstance(switch, Option)}
    return Playing(with_switches(start, agreed))


def standing(nation, labels):
    return "".join(f"at{label} {nation} infantry 1-1-4 {label}\n" for label in labels.split())


def spread(count):
    """So many hexes, along the first two rows."""
    return " ".join([f"{column:02}{row:02}" for row in (1, 2) for column in range(1, 15)][:count])


def received(game):
    return game.position.adjustment("soviet"), game.position.adjustment("hungarian")


def points(start):
    return tuple(side.points for side in start.rules.score(start).sides)


def waiting(game, nation):
    return [unit.id for unit in game.position.units_in("box:reinforcements") if unit.nation == nation]


def cited(game, ruling):
    return game.position.citing(ruling).text in [line.text for line in game.lines]
