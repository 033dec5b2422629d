"""Short ways to set a scene in Angola. Every map, strength and table cell here is made up.

The map is 14 hexes by 14, with Cuito Cuanavale in 0202 and Mavinga in 1212, each an airfield with its base.
"""

from assistant.facts import Fact, roster_key
from assistant.files.catalog import find_game
from tests.assistant.rules.scenes import board, judge
from tests.support.games import Playing, position

COMMUNIST, SOUTH = "communist", "south-african"
CUITO_BASE, MAVINGA_BASE = "cuito mpla base 0-2-0 0202\n", "mavinga sadf base 0-2-0 1212\n"
RED, BOER = "red mpla infantry 4-2-4 0706\n", "sadf sadf infantry 4-2-6 0707\n"
PAIR = RED + BOER
PLACES = {"cuito-cuanavale": "0202", "mavinga": "1212", "airfield": "0202 1212"}
CHART = "[terrain]\n" + "".join(f"{name} = {{ move = 1, shift = 0 }}\n" for name in ("airfield", "village", "town"))
POOL = ("guerrilla U-6",) * 10 + ("infantry U-4",) * 10


def scene(units, turn=3, phasing=COMMUNIST, phase="movement", bases=CUITO_BASE + MAVINGA_BASE, ledger=None, **map_):
    """`option` and `off` name switches."""
    switches = [
        f"{name} = {value}"
        for key, value in (("option", "true"), ("off", "false"))
        for name in map_.pop(key, "").split()
    ]
    entries = [f'"{key}" = "{value}"' for key, value in (ledger or {}).items()]
    head = [f'turn = {turn}\nphasing = "{phasing}"\nphase = "{phase}"', "[switches]", *switches, "[ledger]", *entries]
    unknown, more = map_.pop("unknown", ()), CHART + map_.pop("more", "")
    features = PLACES | {name.replace("_", "-"): value for name, value in map_.items()}
    features = {name: value for name, value in features.items() if name not in unknown}
    return position(bases + units, game="angola", head="\n".join(head), board=board(more, unknown=unknown, **features))


def playing(units, **settings):
    """With every counter listed."""
    return Playing(with_counters(scene(units, **settings)))


def opening(units, side=SOUTH, **settings):
    """At the start of a player turn."""
    return playing(units, phasing=side, phase="reinforcement", **settings)


def with_counters(start):
    def counters(roster):
        if not roster.type:
            return {"unita": POOL, "east": ("special-forces U-6",) * 2}.get(roster.id.split("-")[0], ("armor U-8",) * 2)
        factors = "U-4" if roster.untried else "3-1-7/1-6" if roster.type == "artillery" else "3-3-4"
        return (f"{roster.type} {factors}",)

    rosters = [roster for force in find_game("angola").scenario().forces for roster in force.rosters]
    facts = {roster_key(roster.id): Fact(counters(roster), "made up") for roster in rosters}
    return type(start)(start.rules, start.known.learning(facts), start.state)


def to_the_placing(game):
    """Past a roll for air points that gives none."""
    return game.do("die", die=1)


def attack(units, by="red", on="sadf", table="assault", points=None, fpf="", **settings):
    """As `hexsight ask` judges it."""
    start = scene(units, **settings)
    side = (
        start.unit(by.split()[0]).side if by else {SOUTH: COMMUNIST, COMMUNIST: SOUTH}[start.unit(on.split()[0]).side]
    )
    return judge(scene(units, phasing=side, **settings), by, on, fpf, table=table, **points or {})


def column(units, *sides, **settings):
    return attack(units, *sides, **settings).working.heading


def open_hexes(game, unit):
    return set(game.options("place", "to", unit=unit))


def waiting(game, *forces):
    units = game.position.units_of(*forces)
    return [
        unit
        for unit in units
        if unit.location == "box:reinforcements" and game.position.rules.is_due(game.position, unit)
    ]


def points(game):
    """Those received so far: the Communists', and South Africa's."""
    return game.position.adjustment(COMMUNIST), game.position.adjustment(SOUTH)
