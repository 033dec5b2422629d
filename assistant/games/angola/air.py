"""18.4 Air points, and South Africa's second roll for them (17.27)."""

from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.roll import Roll
from assistant.engine.state import Step
from assistant.facts import cell_key
from assistant.games.angola.armies import COMMUNIST, SOUTH_AFRICAN
from assistant.games.angola.places import MAIN_BASES, title
from assistant.games.angola.purchases import confirming, markup, paid_markup
from assistant.games.angola.supply import supply_of
from assistant.games.angola.turn import is_monsoon
from assistant.plurals import counted
from assistant.rules.cold_war_battles.air import ChooseAir, air_left
from assistant.rules.cold_war_battles.combat import Air
from assistant.rules.cold_war_battles.marks import REINFORCEMENT
from assistant.rules.cold_war_battles.upkeep import award
from assistant.rules.common.hooks import Errand
from protocol.prompts import Action, Form, Note, Prompt

KINDS = (Air.TAC, Air.GUNSHIP, Air.TRANSPORT)
COLUMNS = {SOUTH_AFRICAN: "South African", COMMUNIST: "Communist"}
SECOND_ROLL, SECOND_ROLL_PRICE = "second-air-roll", 3
"""The ledger holds the last turn in which it was paid for."""


@dataclass(frozen=True)
class AirRoll(Roll):
    def prompt(self, position: Position, heading: str) -> Prompt:
        points = ", ".join(str(_points(position, die)) for die in range(1, 7))
        notes = [Note("18.4", f"{why}: 1 off the die") for why in _handicaps(position)]
        if supply_of(position, side := position.state.phasing).open is None:
            notes.append(Note("18.4", f"Nobody has entered {title(position, MAIN_BASES[side])}, so it is unchecked."))
        return Prompt(heading, f"A die of 1 to 6 gives {points} air points (18.4).", notes=tuple(notes))

    def choice(self, play: Play, die: int, besides: tuple[tuple[Air, int], ...] = ()) -> Step:
        points, less = _points(play.now, die), len(_handicaps(play.now))
        play.log(f"The {die}{f', less {less},' * bool(less)} gives {counted(points, 'air point')}.", "18.4")
        return ChooseAir(play.state.phasing, points, KINDS, "18.4", besides)


class BuySecondRoll(Errand):
    def form(self, position: Position, draft: Action) -> Form | None:
        state = position.state
        if (state.phasing, state.phase) != (SOUTH_AFRICAN, REINFORCEMENT) or position.count(SECOND_ROLL) == state.turn:
            return None
        filling = Filling(position, draft, "second-roll", "Second air roll")
        terms = Note("17.27", f"The Communists get {SECOND_ROLL_PRICE * markup(filling)} VP.")
        return confirming(filling, "Roll for more air points", terms)

    def perform(self, play: Play, picks: Picked) -> None:
        play.note(SECOND_ROLL, play.state.turn)
        award(play, COMMUNIST, SECOND_ROLL_PRICE * paid_markup(play.now, picks), "a second air roll", "17.27")
        play.push(SecondRoll())


@dataclass(frozen=True)
class SecondRoll(AirRoll, kind="angola.second-air-roll"):
    def describe(self, position: Position) -> Prompt:
        return self.prompt(position, "Roll for more air points")

    def rolled(self, play: Play, die: int) -> None:
        play.done(self.choice(play, die, tuple((kind, air_left(play.now, SOUTH_AFRICAN, kind)) for kind in KINDS)))


def _handicaps(position: Position) -> list[str]:
    is_short = supply_of(position, position.state.phasing).open is False
    return ["Supply shortage"] * is_short + ["Monsoon"] * is_monsoon(position)


def _points(position: Position, die: int) -> int:
    row = die - len(_handicaps(position))
    points = position.setting.value(cell_key("air", row, COLUMNS[position.state.phasing]))
    return points if isinstance(points, int) else 0
