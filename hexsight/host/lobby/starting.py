"""The lobby's forms that start a game, and the opening position that each asks for."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from assistant.engine.forms import Filling
from assistant.engine.options import OFF, ON, switch_title, with_switches
from assistant.engine.position import Position
from assistant.engine.rules import rules_for
from assistant.engine.transition import opening
from assistant.files.catalog import find_game, game_ids, left_out
from assistant.files.copies import Copy
from assistant.game import Game, Scenario
from assistant.quick import quick_opening
from assistant.switches import Switch
from protocol.prompts import Action, Form, Note

START, FIRST_GAME, QUICK = "start", "first-game", "quick-combat"
USUAL, CHANGED = "usual", "changed"


@dataclass(frozen=True)
class Start:
    """A form, and what it starts once it is ready."""

    form: Form
    game: Game
    scenario: Scenario
    name: str
    switches: dict[str, bool] = field(default_factory=dict)

    def position(self, home: Path) -> Position:
        setting = Copy(self.game, self.scenario, home).setting()
        return with_switches((quick_opening if self.form.verb == QUICK else opening)(setting), self.switches)


def starts(draft: Action) -> tuple[Start, ...]:
    return _any_game(draft), _first_game(), _quick_combat(draft)


def all_games() -> list[Game]:
    """Those that come whole with Hexsight are first."""
    return sorted(map(find_game, game_ids()), key=lambda game: not game.print_and_play)


def choose_scenario(filling: Filling, games: Sequence[Game]) -> tuple[Game, Scenario]:
    """A pick that is missing leaves the form unready, and the first stands in for it meanwhile."""
    game = find_game(filling.choose("game", "Game", {one.id: one.title for one in games}, games[0].id) or games[0].id)
    titles = {one.id: f"{one.title}, {one.turns} turns" for one in game.scenarios}
    # Each game has a field of its own, so that a change of game leaves no pick that it lacks.
    return game, game.scenario(filling.choose(f"{game.id}-scenario", "Scenario", titles, game.scenario().id))


def _any_game(draft: Action) -> Start:
    filling = Filling(None, draft, START, "Start a game")
    game, scenario = choose_scenario(filling, all_games())
    switches = rules_for(game, scenario).switches
    options = [one for one in switches if not one.is_usually_on]
    # A case in brackets would become a link, and the lobby has no rulebook for it to open.
    settings = {one.id: _is_on(filling, one, f"{one.title}, rule {one.case}") for one in options}
    settings |= _rulings(filling, [one for one in switches if one.is_usually_on])
    name = " ".join(filling.text("name", "A name for this game", optional=True).split())
    hint = Note("", "Already under way on the table? Start it, and then catch up from a photo or a position file.")
    hints = [hint, *(Note("", line[0].upper() + line[1:]) for line in left_out())]
    return Start(filling.form("Start", hints=hints), game, scenario, name or _name(game, scenario.id), settings)


def _name(game: Game, kind: str) -> str:
    return f"{game.id} {kind}".replace("-", " ").title()


def _rulings(filling: Filling, rulings: Sequence[Switch]) -> dict[str, bool]:
    """They stay out of sight until asked for, and then come one at a time."""
    settings: dict[str, bool] = {}
    if filling.choose("rulings", "Unclear rules", {USUAL: "Read as usual", CHANGED: "Change some"}, USUAL) != CHANGED:
        return settings
    for number in count(1):
        left = {one.id: one for one in rulings if one.id not in settings}
        titles = {name: switch_title(one) for name, one in left.items()}
        label = "Another ruling" if settings else "Ruling"
        if not left or not (name := filling.choose(f"ruling-{number}", label, titles, optional=True)):
            break
        settings[name] = _is_on(filling, left[name], "Play it this way")
    return settings


def _is_on(filling: Filling, switch: Switch, label: str) -> bool:
    """Off is proposed: that is how an option usually is, and how whoever picks a ruling wants it."""
    return filling.choose(switch.id, label, {ON: switch.on, OFF: switch.off}, OFF) == ON


def _quick_combat(draft: Action) -> Start:
    filling = Filling(None, draft, QUICK, "Quick combat")
    game, scenario = choose_scenario(filling, all_games())
    hint = Note("", "No map and no set-up: the sums, the dice, the turn record and a score kept by hand.")
    return Start(filling.form("Start", hints=[hint]), game, scenario, _name(game, "quick combat"))


def _first_game() -> Start:
    game = all_games()[0]
    return Start(Form(FIRST_GAME, "Learn with a short game"), game, game.scenario(), "First game")
