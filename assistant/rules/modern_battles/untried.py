"""11.0 Untried Units. A strength exists only once it has been read off the counter or drawn from the mix."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.facts import as_words, mix_key
from assistant.needs import mix_need
from assistant.units import Factors, Strength, Unit
from protocol.prompts import Action, Form, Picks

OTHER = "other"
STRONGEST = 20


def own_untried(units: list[Unit], side: str) -> list[Unit]:
    return [unit for unit in units if unit.side == side]


def turn_over_forms(position: Position, units: list[Unit], draft: Action) -> tuple[Form, ...]:
    filling = Filling(position, draft, "turn-over", "Turn over")
    typed = False
    for unit in units:
        name = position.name_at(unit)
        likely = {factors: factors for factors in sorted(_left_in_mix(position, unit) or _seen(position, unit))}
        if not likely or filling.choose(unit.id, name, likely | {OTHER: "Other"}) == OTHER:
            filling.number(f"{unit.id}/attack", f"{name}: attack", 0, STRONGEST)
            filling.number(f"{unit.id}/defense", f"{name}: defense", 0, STRONGEST)
            typed = True
    return filling.form("Turn over" if typed else ""), Form("draw", "No cardboard: draw for me")


def showing_backs(units: list[Unit], backs: Mapping[str, Strength]) -> Action | None:
    """The form filled in from the counters themselves, once they have all been turned over."""
    if not all(unit.id in backs for unit in units):
        return None
    picks: Picks = {unit.id: (OTHER,) for unit in units}
    picks |= {f"{unit.id}/attack": (str(backs[unit.id].attack),) for unit in units}
    picks |= {f"{unit.id}/defense": (str(backs[unit.id].defense),) for unit in units}
    return Action("turn-over", picks)


def turn_over(play: Play, units: list[Unit], picks: Picked) -> None:
    for unit in units:
        if picks.one(unit.id) in ("", OTHER):
            strength = Strength(picks.number(f"{unit.id}/attack"), picks.number(f"{unit.id}/defense"))
            _reveal(play, unit, Factors(unit.allowance, strength), "is turned over")
        else:
            _reveal(play, unit, Factors.parse(picks.one(unit.id)), "is turned over")


def ask_mixes(play: Play, units: list[Unit]) -> None:
    facts = play.now.setting.facts
    play.require(mix_need(play.now.game, unit.face) for unit in units if mix_key(unit.face.key) not in facts)


def draw(play: Play, units: list[Unit]) -> None:
    for unit in units:
        if left := _left_in_mix(play.now, unit):
            _reveal(play, unit, Factors.parse(left[play.roll(len(left)) - 1]), "is drawn from the mix")
        else:
            play.log(f"There is no counter to draw for {play.now.name_at(unit)}, so give its strength by hand.", "11.0")


def turn_over_known(play: Play, units: list[Unit]) -> None:
    """Nobody need say what is on a counter when all that are left are alike."""
    for unit in units:
        if len(left := set(_left_in_mix(play.now, unit))) == 1:
            _reveal(play, unit, Factors.parse(left.pop()), "can only be what is left of its mix")


def _reveal(play: Play, unit: Unit, factors: Factors, how: str) -> None:
    factors = replace(factors, allowance=unit.allowance)
    play.tells = True
    play.log(f"{play.now.name_at(unit)} {how}: {factors}.", "11.0")
    play.put(replace(unit, face=replace(unit.face, factors=factors)))


def _seen(position: Position, unit: Unit) -> Counter[str]:
    """The backs of its like that have been turned over in this game."""
    tried = [other.face for other in position.state.units.values() if not other.is_untried]
    return Counter(str(face.factors) for face in tried if face.untried == unit.face)


def _left_in_mix(position: Position, unit: Unit) -> list[str]:
    mix = position.setting.value(mix_key(unit.face.key)) or ()
    return sorted((Counter(as_words(mix)) - _seen(position, unit)).elements())
