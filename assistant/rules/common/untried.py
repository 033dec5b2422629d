"""Untried units. A strength exists only once it has been read off the counter or drawn from the mix."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.facts import as_words, mix_key
from assistant.needs import mix_need
from assistant.rules.common.hooks import Hooks, hooks
from assistant.units import UNLIMITED, WAITING, Face, Factors, Strength, Unit
from protocol.prompts import Action, Form, Mark, Picks, Prompt

OTHER = "other"
STRONGEST = Hooks.strongest_back
MOST_ON_A_SCREEN = 6
SCOUTED = "scouted/"
"""Begins the ledger that holds a back that only the enemy has seen. No view shows it."""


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
        for unit, name in zip(units, _told_apart(position, units), strict=True):
            named = hooks(position).named_backs(unit)
            backs = left_in_mix(position, unit.face) or [*_seen(position, unit.face), *named]
            likely = {back: named.get(back, back) for back in sorted(backs)}
            if not likely or filling.choose(unit.id, name, likely | {OTHER: "Other"}) == OTHER:
                for factor, (words, least, most) in _factors(position, unit).items():
                    filling.number(f"{unit.id}/{factor}", f"{name}: {words}", least, most)
                typed = True
        return filling.form("Turn over" if typed else ""), Form("draw", "No cardboard: draw for me")

    def turning_over(self, position: Position, side: str, backs: Mapping[str, Strength]) -> Action | None:
        """The form filled in from the counters themselves, once they have all been turned over."""
        units = self._next(position, side)
        if not all(unit.id in backs for unit in units):
            return None
        picks: Picks = {unit.id: (OTHER,) for unit in units}
        for unit in units:
            picks |= {f"{unit.id}/{name}": (str(getattr(backs[unit.id], name)),) for name in _factors(position, unit)}
        return Action("turn-over", picks)

    def on_turn_over(self, play: Play, picks: Picked) -> None:
        for unit in self._next(play.now, play.side):
            if picks.one(unit.id) in ("", OTHER):
                strength = Strength(**{name: picks.number(f"{unit.id}/{name}") for name in _factors(play.now, unit)})
                _reveal(play, unit, Factors(unit.allowance, strength), "is turned over")
            else:
                _reveal(play, unit, Factors.parse(picks.one(unit.id)), "is turned over")

    def on_draw(self, play: Play, picks: Picked) -> None:
        untried = self.untried(play.now)
        require_mixes(play, untried)  # both sides' at once: the other player has no cardboard either
        for unit in (unit for unit in untried if unit.side == play.side):
            if back := draw_back(play, unit):
                _reveal(play, unit, back, "is drawn from the mix")
            else:
                text = f"There is no counter to draw for {play.now.name_at(unit)}, so give its strength by hand."
                play.log(text, hooks(play.now).cases.untried)

    def _next(self, position: Position, side: str) -> list[Unit]:
        return [unit for unit in self.untried(position) if unit.side == side][:MOST_ON_A_SCREEN]


@dataclass(frozen=True)
class ShowStrengths(TurningOver, kind="show-strengths"):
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
    """Nobody need say what is on a counter that has been drawn already, or when all that are left are alike."""
    for unit in units:
        if back := play.now.word(SCOUTED + unit.id):
            _reveal(play, unit, Factors.parse(back), "is turned over")
        elif len(left := set(left_in_mix(play.now, unit.face))) == 1:
            _reveal(play, unit, Factors.parse(left.pop()), "can only be what is left of its mix")


def require_mixes(play: Play, units: list[Unit]) -> None:
    position = play.now
    faces = [face for unit in units for face in hooks(position).mixes_behind(position, unit.face)]
    play.require(mix_need(position.game, face) for face in faces if mix_key(face.key) not in position.setting.facts)


def draw_back(play: Play, unit: Unit) -> Factors | None:
    """From its mix, less the backs that a recon has drawn in secret."""
    alike = [other for other in play.state.units.values() if other.face == unit.face]
    scouted = Counter(play.now.word(SCOUTED + other.id) for other in alike)
    left = sorted((Counter(left_in_mix(play.now, unit.face)) - scouted).elements())
    return Factors.parse(left[play.roll(len(left)) - 1]) if left else None


def forget_back(play: Play, unit: Unit) -> None:
    if SCOUTED + unit.id in play.state.ledger:
        play.change(ledger={key: value for key, value in play.state.ledger.items() if key != SCOUTED + unit.id})


def tried(unit: Unit, back: Factors) -> Unit:
    return replace(unit, face=replace(unit.face, factors=replace(back, allowance=unit.allowance)))


def left_in_mix(position: Position, face: Face) -> list[str]:
    """As far as everyone knows. Empty while the mix is not known."""
    rules = hooks(position)
    if any(mix_key(behind.key) not in position.setting.facts for behind in rules.mixes_behind(position, face)):
        return []
    mix = Counter(as_words(position.setting.facts[mix_key(face.key)].value))
    return sorted((mix - Counter(rules.set_aside(position, face)) - _seen(position, face)).elements())


def _told_apart(position: Position, units: list[Unit]) -> list[str]:
    names = list(map(position.name_at, units))
    return [
        f"{name}, {names[: index + 1].count(name)} of {names.count(name)}" if names.count(name) > 1 else name
        for index, name in enumerate(names)
    ]


def _factors(position: Position, unit: Unit) -> dict[str, tuple[str, int, int]]:
    """The words for each, and its least and its most."""
    rules = hooks(position)
    strength = 0, rules.strongest_back
    if not rules.is_artillery(unit):
        return {"attack": ("attack", *strength), "defense": ("defense", *strength)}
    reach = f"range, or {UNLIMITED} for U", 1, UNLIMITED
    return {
        "attack": ("barrage", *strength),
        "fpf": ("FPF", *strength),
        "range": reach,
        "defense": ("defense", *strength),
    }


def _reveal(play: Play, unit: Unit, back: Factors, how: str) -> None:
    play.tells = True
    play.log(f"{play.now.name_at(unit)} {how}: {tried(unit, back).face.factors}.", hooks(play.now).cases.untried)
    play.put(tried(unit, back))
    forget_back(play, unit)


def _seen(position: Position, face: Face) -> Counter[str]:
    """The backs of its like that have been turned over in this game."""
    tried = [unit.face for unit in position.state.units.values() if not unit.is_untried and unit.nation == face.nation]
    return Counter(str(other.factors) for other in tried if other.type == face.type and other.untried == face)
