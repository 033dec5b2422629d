"""Short ways to set a scene in DMZ. Every map and strength here is made up."""

from tests.assistant.rules.scenes import board
from tests.support.games import Playing, position

NORTH = "n north-korean infantry 7-2-8 0706\n"
SOUTH = "s south-korean infantry 2-3-8 0707\n"
PAIR = NORTH + SOUTH
AIR_DEFENSE = "north-korean-air-defense"
PERIOD_STARTS = {"counterstroke": (1, 3, 5, 7, 9, 11)}


def rows(first, last, columns=14):
    return " ".join(f"{column:02}{row:02}" for column in range(1, columns + 1) for row in range(first, last + 1))


def scene(units, turn=4, phasing="north", phase="movement", scenario="battle-for-seoul", ledger="", **features):
    """`off` and `on` name a switch. Ground Support has been rolled for, unless `air` is None."""
    air, off, on = features.pop("air", 0), features.pop("off", ""), features.pop("on", "")
    head = [f'scenario = "{scenario}"\nturn = {turn}\nphasing = "{phasing}"\nphase = "{phase}"', "[switches]"]
    head += [f"{off} = false"] * bool(off) + [f"{on} = true"] * bool(on) + ["[ledger]", ledger]
    if air is not None:
        rolled = max(start for start in PERIOD_STARTS.get(scenario, (1, 3, 7, 10, 13)) if start <= turn)
        head.append(f'"support/turn" = {rolled}\n"support/north" = {air}\n"support/south" = {air}')
    named = {name.replace("_", "-"): value for name, value in features.items()}
    return position(units, game="dmz", head="\n".join(head), board=board(**named))


def playing(units, **settings):
    return Playing(scene(units, **settings))


def fighting(units, table="mobile", ledger="", **settings):
    return playing(units, phase="combat", ledger=f'table = "{table}"\n{ledger}', **settings)


def fight(game, by="n", on="s", die=1, **picks):
    game.do("attack", by=by.split(), on=on.split(), **picks)
    return (game.do("fire") if game.step == "mb.protective-fire" else game).do("die", die=die)


def until(game, turn, side):
    """On to a Movement Phase, rolling 3s and holding the bombers back."""
    while (game.position.state.turn, game.position.state.phasing, game.step) != (turn, side, "mb.movement"):
        game.do(next(verb for verb in ("end-phase", "no-raid", "die") if verb in game.verbs), die=3)
    return game


def cited(game, ruling):
    return game.position.citing(ruling).text in [line.text for line in game.lines]
