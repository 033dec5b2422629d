"""18.0 North Korean Ammunition Depletion."""

from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.games.dmz.armies import NORTH, is_invasion
from assistant.games.dmz.places import SOUTH_KOREA
from assistant.maybe import all_of
from assistant.rules.modern_battles.combat import Combat
from assistant.units import NEVER, Unit, ids_of
from protocol.prompts import Action, Form, Prompt

DEPLETING_ROLL = 6


def check_ammunition(play: Play, combat: Combat, die: int) -> None:
    guns = [unit for unit in combat.attackers if unit.is_gun and unit.side == NORTH]
    far_from_home = all_of(play.now.setting.in_place(gun.location, SOUTH_KOREA) for gun in guns)
    if die == DEPLETING_ROLL and guns and is_invasion(play.now) and far_from_home.possibly:
        play.push(RunDry(ids_of(guns), far_from_home.surely))


@dataclass(frozen=True)
class RunDry(Step, kind="dmz.run-dry"):
    guns: tuple[str, ...]
    is_sure: bool
    """False if the players never said where the DMZ is."""

    def run(self, play: Play) -> None:
        guns = play.now.on_map(self.guns)
        if not guns:
            play.done()
        elif len(guns) == 1 and self.is_sure:
            self._remove(play, guns[0])

    def describe(self, position: Position) -> Prompt:
        return Prompt(
            "A gun runs out of ammunition",
            "On a 6, if all the guns in an attack are south of the DMZ, one is lost (18.0).",
        )

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "run-dry", "Lose a gun")
        filling.units("gun", "Gun to remove", position.on_map(self.guns))
        return filling.form("Remove it"), *([] if self.is_sure else [Form("not-south", "They are not all south of it")])

    def on_run_dry(self, play: Play, picks: Picked) -> None:
        self._remove(play, play.now.unit(picks.one("gun")))

    def on_not_south(self, play: Play, picks: Picked) -> None:
        play.log("The players say that not all of those guns are south of the DMZ.", "18.0")
        play.done()

    def _remove(self, play: Play, gun: Unit) -> None:
        play.log(f"{play.now.name_at(gun)} is out of ammunition, and leaves the game.", "18.0")
        play.move(gun, NEVER)
        play.done()
