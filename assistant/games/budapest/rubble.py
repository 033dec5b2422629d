"""16.7, 16.32 What guns and air points do to the city: rubble, and points for the Hungarians."""

from collections.abc import Iterator
from dataclasses import dataclass

from assistant.engine.forms import Picked
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.engine.roll import Roll
from assistant.engine.state import Step
from assistant.games.budapest.armies import HUNGARIAN, SOVIET, is_overt
from assistant.games.budapest.city import OBJECTIVE, SQUARE, ground_in
from assistant.games.budapest.rulings import OBJECTIVES_ARE_NOT_URBAN, ONLY_SOVIET_RUBBLE_SCORES
from assistant.hexes import Hex
from assistant.maybe import Maybe, any_of
from assistant.plurals import counted
from assistant.rules.cold_war_battles.combat import Combat, reaches
from assistant.rules.cold_war_battles.hooks import hooks
from assistant.rules.cold_war_battles.upkeep import award
from assistant.units import Unit
from protocol.prompts import Action, Form, Mark, Prompt

RUBBLE = "rubble"
"""The terrain, and the ledger that lists its hexes."""
HOUSING = ("urban", "suburban")
BUILT = (*HOUSING, OBJECTIVE, SQUARE)
COLLAPSES_ON = 6


@remembered
def rubble(position: Position) -> frozenset[Hex]:
    return frozenset(position.word(RUBBLE).split())


def aftermath(combat: Combat) -> Iterator[Step]:
    position, attack, labels = combat.position, combat.attack, tuple(sorted(combat.hexes))
    is_soviet_attack = combat.side == SOVIET
    if is_soviet_attack and attack.strikes and not is_overt(position):
        yield Outcry(labels, sum(attack.strikes.values()))
    attacker_fires = bool(attack.strikes) or _any_in_range(combat, combat.attackers)
    defender_fires = bool(attack.cover) or _any_in_range(combat, combat.protectors)
    if attacker_fires or defender_fires:
        yield from (RubbleRoll(label, attacker_fires if is_soviet_attack else defender_fires) for label in labels)


def _any_in_range(combat: Combat, units: list[Unit]) -> bool:
    """A gun that was committed untried may have turned out to fall short (10.3)."""
    guns = filter(hooks(combat.position).is_artillery, units)
    return any(gun in combat.in_contact or reaches(combat.position, gun, combat.defenders) for gun in guns)


@dataclass(frozen=True)
class Outcry(Step, kind="budapest.outcry"):
    """Soviet air points have been used against these hexes."""

    hexes: tuple[Hex, ...]
    points: int

    def run(self, play: Play) -> None:
        is_housing = self._is_housing(play.now)
        if not play.require(is_housing.needs):
            return
        play.cite(*play.now.deciding(OBJECTIVES_ARE_NOT_URBAN, lambda position: self._is_housing(position).surely))
        if is_housing.surely:
            self.on_housing(play, Picked({}))
        else:
            play.done()

    def describe(self, position: Position) -> Prompt:
        marks = (Mark("hexes", self.hexes, "warn"),)
        return Prompt("Was that an urban or suburban hex?", "Air points used on one cost points (16.7).", marks=marks)

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        return Form("housing", "Urban or suburban"), Form("open-ground", "Neither")

    def on_housing(self, play: Play, picks: Picked) -> None:
        reason = f"{counted(self.points, 'Soviet air point')} against the city in {', '.join(self.hexes)}"
        award(play, HUNGARIAN, self.points, reason, "16.7")
        play.done()

    def on_open_ground(self, play: Play, picks: Picked) -> None:
        play.done()

    def _is_housing(self, position: Position) -> Maybe:
        terrains = HOUSING if position.is_on(OBJECTIVES_ARE_NOT_URBAN) else BUILT
        return any_of(ground_in(position, label, terrains) for label in self.hexes)


@dataclass(frozen=True)
class RubbleRoll(Roll, kind="budapest.rubble"):
    hex: Hex
    is_soviet_fire: bool

    def run(self, play: Play) -> None:
        if self.hex in rubble(play.now) or not ground_in(play.now, self.hex, BUILT).possibly:
            play.done()

    def describe(self, position: Position) -> Prompt:
        is_known = ground_in(position, self.hex, BUILT).surely
        text = "" if is_known else "Roll only if it is an objective, a square, urban or suburban. "
        marks = (Mark("hexes", (self.hex,), "warn"),)
        return Prompt(f"Roll for rubble in {self.hex}", f"{text}A {COLLAPSES_ON} makes rubble (16.32).", marks=marks)

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        is_known = ground_in(position, self.hex, BUILT).surely
        return *super().forms(position, side, draft), *[Form("open-ground", "It is none of those")] * (not is_known)

    def on_open_ground(self, play: Play, picks: Picked) -> None:
        play.done()

    def rolled(self, play: Play, die: int) -> None:
        play.done()
        if die != COLLAPSES_ON:
            play.log(f"No rubble in {self.hex}.", "16.32")
            return
        play.note(RUBBLE, " ".join(sorted({*rubble(play.now), self.hex})))
        play.log(f"Hex {self.hex} is rubble. Put a marker on it.", "16.32")
        if not self.is_soviet_fire:
            play.cite(play.now.citing(ONLY_SOVIET_RUBBLE_SCORES))
        if self.is_soviet_fire or not play.now.is_on(ONLY_SOVIET_RUBBLE_SCORES):
            award(play, HUNGARIAN, 1, f"rubble in {self.hex}", "16.7")
