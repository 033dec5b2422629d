"""Scenes on a small, made-up part of the West Bank. Row numbers rise towards Israel."""

from assistant.engine.transition import opening
from assistant.files.catalog import find_game
from assistant.setting import Setting
from tests.assistant.rules.scenes import board
from tests.support.games import Playing, position

KINDS = {
    "para": "israeli parachute 4-4-6",
    "tank": "israeli armor 6-4-8",
    "halftrack": "israeli mechanized 4-5-8",
    "gun": "israeli artillery 4-2-6/1-6",
    "aaron": "israeli armor 2-1-8",
    "yussi": "israeli mechanized 1-2-8",
    "scopus": "israeli garrison 0-3-0",
    "foot": "jordanian infantry 1-2-6",
    "patton": "jordanian armor 3-3-8",
    "battery": "jordanian artillery 2-1-4/1-8",
    "garrison": "jordanian garrison 0-2-0",
    "militia": "jordanian garrison 0-3-1",
}
CITY = "2912 2913 3012 3013"
JORDAN = {"river": "1905/1906 1906/2005 1805/1906", "bridge": "1905/1906"}
JUNCTION = '\n[map.routes]\nroad = [["2115", "2215", "2315"], ["2116", "2215", "2214"], ["2316", "2216"]]'
"""The roads that the examples in 15.0 and 15.24 imply."""


def listed(units):
    """From "para 0706, para2 0707": each is named for its kind, and has a hex or a box, and perhaps a TOML key."""
    entries = (entry.split(maxsplit=1) for entry in units.split(",") if entry.strip())
    return "\n".join(f"{name} {KINDS[name.rstrip('0123456789')]} {rest.strip()}" for name, rest in entries)


def staged(units, turn=3, phase="movement", phasing="israeli", scenario="historical", **features):
    head = f'scenario = "{scenario}"\nturn = {turn}\nphase = "{phase}"\nphasing = "{phasing}"'
    features = {name.replace("_", "-"): text for name, text in features.items()}
    features |= {"last": "3116", "city": CITY} if any(label in units for label in CITY.split()) else {}
    return position(listed(units), game="jerusalem", head=head, board=board(**{"last": "2418", **features}))


def playing(units, **settings):
    return Playing(staged(units, **settings))


def planning(units, result="", more="", **settings):
    """The start of a Combat Phase. With a `result`, a die of 1 always gives it."""
    for table in ("active", "mobile") if result else ():
        more += f'\n[cells.{table}]\n1 = "{" ".join([result] * 12)}"'
    return playing(units, phase="combat", more=more, **settings)


def commit(game, table="mobile"):
    for verb in ("commit", "table"):
        if verb in game.verbs:
            game.do(verb, table=table)
    return game


def fighting(units, result="", table="mobile", **settings):
    """The same, with no fire committed."""
    return commit(planning(units, result, **settings), table)


def strike(game, by, on):
    """Attack, meet no defensive fire, and roll a 1."""
    game.do("attack", by=by.split(), on=on.split())
    if game.step == "mb.protective-fire":
        game.do("fire")
    return game.do("die", die=1)


def opened(scenario="historical"):
    """On an empty copy."""
    game = find_game("jerusalem")
    return Playing(opening(Setting(game, game.scenario(scenario), game.scenario(scenario).facts)))


def zone(start, unit):
    return " ".join(sorted(start.rules.zone(start, start.unit(unit))))


def pass_phases(game, count):
    for _ in range(count):
        commit(game).do("end-phase")
    return game


def set_ledger(game, entry, value):
    return game.do("correct-ledger", side="israeli", entry=entry, value=value)
