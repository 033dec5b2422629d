"""11.0 Untried Units. A strength exists only once it has been read off the counter or drawn from the mix."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.facts import as_words, mix_key
from assistant.needs import mix_need
from assistant.rules.modern_battles.hooks import hooks
from assistant.units import WAITING, Face, Factors, Strength, Unit
from protocol.prompts import Action, Form, Mark, Picks, Prompt

OTHER = "other"
STRONGEST = 20
MOST_ON_A_SCREEN = 6


@dataclass(frozen=True)
class TurningOver(Step):
    follows_the_table = True

    def untried(self, position: Position) -> list[Unit]:
        """Those that are still to be turned over."""
        raise NotImplementedError

    def sides(self, position: Position) -> tuple[str, ...]:
        return tuple(dict.fromkeys(unit.side for unit in self.untried(position)))

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "turn-over", "Turn over")
        typed, units = False, self._next(position, side)
        for unit in units:
            name = position.name_at(unit)
            likely = {back: back for back in sorted(left_in_mix(position, unit.face) or _seen(position, unit.face))}
            if not likely or filling.choose(unit.id, name, likely | {OTHER: "Other"}) == OTHER:
                filling.number(f"{unit.id}/attack", f"{name}: attack", 0, STRONGEST)
                filling.number(f"{unit.id}/defense", f"{name}: defense", 0, STRONGEST)
                typed = True
        return filling.form("Turn over" if typed else ""), Form("draw", "No cardboard: draw for me")

    def turning_over(self, position: Position, side: str, backs: Mapping[str, Strength]) -> Action | None:
        """The form filled in from the counters themselves, once they have all been turned over."""
        units = self._next(position, side)
        if not all(unit.id in backs for unit in units):
            return None
        picks: Picks = {unit.id: (OTHER,) for unit in units}
        picks |= {f"{unit.id}/attack": (str(backs[unit.id].attack),) for unit in units}
        picks |= {f"{unit.id}/defense": (str(backs[unit.id].defense),) for unit in units}
        return Action("turn-over", picks)

    def on_turn_over(self, play: Play, picks: Picked) -> None:
        for unit in self._next(play.now, play.side):
            if picks.one(unit.id) in ("", OTHER):
                strength = Strength(picks.number(f"{unit.id}/attack"), picks.number(f"{unit.id}/defense"))
                _reveal(play, unit, Factors(unit.allowance, strength), "is turned over")
            else:
                _reveal(play, unit, Factors.parse(picks.one(unit.id)), "is turned over")

    def on_draw(self, play: Play, picks: Picked) -> None:
        position, untried = play.now, self.untried(play.now)
        # Both sides' mixes at once: the other player has no cardboard either.
        faces = [face for unit in untried for face in hooks(position).mixes_behind(position, unit.face)]
        play.require(mix_need(position.game, face) for face in faces if mix_key(face.key) not in position.setting.facts)
        for unit in (unit for unit in untried if unit.side == play.side):
            if left := left_in_mix(play.now, unit.face):
                _reveal(play, unit, Factors.parse(left[play.roll(len(left)) - 1]), "is drawn from the mix")
            else:
                play.log(
                    f"There is no counter to draw for {position.name_at(unit)}, so give its strength by hand.", "11.0"
                )

    def _next(self, position: Position, side: str) -> list[Unit]:
        return [unit for unit in self.untried(position) if unit.side == side][:MOST_ON_A_SCREEN]


@dataclass(frozen=True)
class ShowStrengths(TurningOver, kind="mb.show-strengths"):
    """The units that a scenario plays face up: once they are set up, or as they come due."""

    def run(self, play: Play) -> None:
        turn_over_known(play, self.untried(play.now))
        if not self.untried(play.now):
            play.done()

    def describe(self, position: Position) -> Prompt:
        units = self.untried(position)
        marks = (Mark("hexes", tuple(unit.location for unit in units if unit.on_map), "warn"),)
        return Prompt(
            "These units play face up", f"Say what is printed on each. Still to go: {len(units)}.", marks=marks
        )

    def untried(self, position: Position) -> list[Unit]:
        def is_in_play(unit: Unit) -> bool:
            coming = unit.location == WAITING and unit.side == position.state.phasing
            return unit.on_map or (coming and hooks(position).is_due(position, unit))

        units = position.units_of(*(force.id for force in position.scenario.forces if force.face_up))
        return [unit for unit in units if unit.is_untried and is_in_play(unit)]


def turn_over_known(play: Play, units: list[Unit]) -> None:
    """Nobody need say what is on a counter when all that are left are alike."""
    for unit in units:
        if len(left := set(left_in_mix(play.now, unit.face))) == 1:
            _reveal(play, unit, Factors.parse(left.pop()), "can only be what is left of its mix")


def left_in_mix(position: Position, face: Face) -> list[str]:
    """Empty while the mix is not known."""
    rules = hooks(position)
    if any(mix_key(behind.key) not in position.setting.facts for behind in rules.mixes_behind(position, face)):
        return []
    mix = Counter(as_words(position.setting.facts[mix_key(face.key)].value))
    return sorted((mix - Counter(rules.set_aside(position, face)) - _seen(position, face)).elements())


def _reveal(play: Play, unit: Unit, factors: Factors, how: str) -> None:
    factors = replace(factors, allowance=unit.allowance)
    play.tells = True
    play.log(f"{play.now.name_at(unit)} {how}: {factors}.", "11.0")
    play.put(replace(unit, face=replace(unit.face, factors=factors)))


def _seen(position: Position, face: Face) -> Counter[str]:
    """The backs of its like that have been turned over in this game."""
    tried = [unit.face for unit in position.state.units.values() if not unit.is_untried and unit.nation == face.nation]
    return Counter(str(other.factors) for other in tried if other.type == face.type and other.untried == face)
