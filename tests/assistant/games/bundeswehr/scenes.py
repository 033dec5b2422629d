"""Scenes in Bundeswehr's scenarios."""

from dataclasses import replace

from assistant.engine.transition import opening
from assistant.files.catalog import find_game
from assistant.setting import Setting
from tests.assistant.rules.scenes import board
from tests.support.games import Playing, position

INVASION, COUNTERATTACK, ASSAULT = "soviet-invasion", "nato-counterattack", "final-soviet-assault"
TANK = "tank soviet armor 5-3-12 0706\n"
FOOT = "foot west-german mechanized 2-3-12 0707\n"
FRESH = 'formation = "N"'


def opened(scenario, **switches):
    game = find_game("bundeswehr")
    start = opening(Setting(game, game.scenario(scenario), game.scenario(scenario).facts))
    return replace(start, state=replace(start.state, switches=switches))


def staged(units, scenario=INVASION, turn=7, phase="movement", phasing="soviet", **features):
    """By turn 7 nobody rolls for air supremacy."""
    head = f'scenario = "{scenario}"\nturn = {turn}\nphase = "{phase}"\nphasing = "{phasing}"'
    return position(units, game="bundeswehr", head=head, board=board(**features))


def playing(*args, **named):
    return Playing(staged(*args, **named))


def ledger(entries):
    return "\n[ledger]\n" + "".join(f'"{key}" = "{value}"\n' for key, value in entries.items())


def correct(game, entry, value):
    return game.do("correct-ledger", entry=entry, value=value)


def catch_up(game, turn, phase):
    return game.do("correct-turn", turn=turn, phase=phase)
