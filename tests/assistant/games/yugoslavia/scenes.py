"""Scenes in Yugoslavia's later scenarios."""

from assistant.engine.transition import opening
from assistant.files.catalog import find_game
from assistant.setting import Setting
from tests.assistant.rules.scenes import board
from tests.support.games import Playing, position

RELIEF, BATTLE, CIVIL_WAR = "relief-column", "battle-for-zagreb", "civil-war"
SERB, CROAT = 'side = "serbian"', 'side = "croatian"'


def opened(scenario):
    game = find_game("yugoslavia")
    return opening(Setting(game, game.scenario(scenario), game.scenario(scenario).facts))


def staged(scenario, units, turn=5, phase="movement", phasing="", **features):
    head = f'scenario = "{scenario}"\nturn = {turn}\nphase = "{phase}"\n' + f'phasing = "{phasing}"' * bool(phasing)
    return position(units, head=head, board=board(**features))


def playing(*args, **named):
    return Playing(staged(*args, **named))


def always(result):
    """Both tables give it on a die of 1."""
    return "".join(f'\n[cells.{table}]\n1 = "{" ".join([result] * 12)}"' for table in ("active", "mobile"))


def dead(nation, count, kind="mechanized", factors="U-12"):
    return "".join(f"{nation}-{kind}-{number} {nation} {kind} {factors} eliminated\n" for number in range(count))


def points(start):
    return {side: score.points for side, score in zip(start.all_sides, start.rules.score(start).sides, strict=True)}


def verdict(start):
    return start.rules.verdict(start, "wins")


def air(game):
    return {side: game.position.count(f"air/{side}") for side in game.position.all_sides}
