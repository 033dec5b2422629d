"""16.16, 16.30 Each side's air points, which come with its Reinforcement Phase."""

from collections.abc import Iterator
from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.roll import Roll
from assistant.engine.state import Step
from assistant.games.budapest.armies import SOVIET, is_overt
from assistant.rules.cold_war_battles.air import ChooseAir, give_air
from assistant.rules.cold_war_battles.combat import Air
from assistant.rules.common.marks import FOR_NOW
from protocol.prompts import Action, Form, Prompt

HELICOPTERS = (Air.GUNSHIP, Air.TRANSPORT)
SOVIET_TAC, SOVIET_HELICOPTERS = 6, 1
MOST_ROLLED = 6
FLOWN_IN = f"{FOR_NOW}air-given"


def air_kinds(position: Position, side: str) -> tuple[Air, ...]:
    if side == SOVIET:
        return Air.TAC, *HELICOPTERS
    return (Air.TAC, Air.SAC, *HELICOPTERS) if is_overt(position) else ()


def air_steps(position: Position) -> Iterator[Step]:
    if position.count(FLOWN_IN) or not air_kinds(position, position.state.phasing):
        return
    yield from (AirRoll() if is_overt(position) else ChooseHelicopter(), AirGiven())


@dataclass(frozen=True)
class ChooseHelicopter(Step, kind="budapest.helicopter"):
    def describe(self, position: Position) -> Prompt:
        text = "A gunship adds 1 to an attack or a defense. A transport lifts an airborne or Spetsnaz unit (16.30)."
        return Prompt(f"You have {SOVIET_TAC} TAC points and one helicopter", text)

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "helicopter", "Helicopter")
        filling.choose("kind", "This turn it is a", [kind.value for kind in HELICOPTERS])
        return (filling.form(),)

    def on_helicopter(self, play: Play, picks: Picked) -> None:
        give_air(play, SOVIET, {Air.TAC: SOVIET_TAC, Air(picks.one("kind")): SOVIET_HELICOPTERS}, "16.30")
        play.done()


@dataclass(frozen=True)
class AirRoll(Roll, kind="budapest.air-roll"):
    def describe(self, position: Position) -> Prompt:
        if position.state.phasing == SOVIET:
            return Prompt("Roll for Soviet air points", "You get as many as the die shows (16.30).")
        return Prompt("Roll for NATO air points", "You get one less than the die shows (16.16).")

    def rolled(self, play: Play, die: int) -> None:
        side = play.state.phasing
        points, case = (die, "16.30") if side == SOVIET else (die - 1, "16.16")
        play.done(ChooseAir(side, points, air_kinds(play.now, side) or (Air.TAC,), case))


@dataclass(frozen=True)
class AirGiven(Step, kind="budapest.air-given"):
    def run(self, play: Play) -> None:
        play.note(FLOWN_IN, 1)
        play.done()
