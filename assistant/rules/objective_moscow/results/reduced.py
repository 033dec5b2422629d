"""3.32, 11.52 The reduced sides of US-allied counters, which only the counters show."""

from dataclasses import replace

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.facts import Need, as_words, figure_key, mix_key
from assistant.rules.objective_moscow.alliances import PACT, US, alliance
from assistant.rules.objective_moscow.marks import REDUCED
from assistant.rules.objective_moscow.terms import terms
from assistant.rules.objective_moscow.units import is_land
from assistant.units import Face, Factors, Unit

FULL_SIDE = "full-side/"
"""With a reduced unit's id, the factors on its front."""
RESTING_SINCE = "resting-since/"
"""With a reduced unit's id, the turn from whose Replacement Phase it has stood still and in supply (15.14)."""
MOST_PERSONNEL = 12
_UNTRIED_BACKS = frozenset({"soviet", "afghan", *PACT})
"""These can come over to the US side, but their counters have no side to spare."""


def may_be_reduced(position: Position, unit: Unit) -> bool:
    """For all that is known of its counter. Nothing is reduced in 1998 (22.6)."""
    is_allied = alliance(unit.side) == US and unit.nation not in _UNTRIED_BACKS and not terms(position).is_future
    is_whole = is_land(unit) and not unit.is_untried and REDUCED not in unit.marks
    return is_allied and is_whole and position.setting.value(_steps_key(unit.face)) != 1


def reduced_side(position: Position, unit: Unit) -> Face | None:
    """None if it has none, or nobody has entered it."""
    return _back(position, unit.face) if may_be_reduced(position, unit) else None


def reduced_personnel(position: Position, unit: Unit) -> int | None:
    value = position.setting.value(back_personnel_need(position, unit.face).fact)
    return value if isinstance(value, int) and reduced_side(position, unit) else None


def reduced_needs(position: Position, unit: Unit) -> list[Need]:
    if not may_be_reduced(position, unit):
        return []
    facts, steps = position.setting.facts, steps_need(position, unit.face)
    missing = tuple(need for need in steps.follow_ups["2"] if need.fact not in facts)
    if steps.fact in facts or mix_key(unit.face.key) in facts:
        return list(missing)
    return [replace(steps, follow_ups={"2": missing})]


def steps_need(position: Position, front: Face) -> Need:
    name = position.game.name(front)
    back = Need(mix_key(front.key), f"What factors are on the back of the {name}? Write them like 4-5-5.", "mix")
    text = f"How many steps has the {name}? Say 2 if its back shows a reduced strength, and otherwise 1."
    follow_ups: dict[str, tuple[Need, ...]] = {"2": (back, back_personnel_need(position, front))}
    return Need(_steps_key(front), text, "number", least=1, most=2, follow_ups=follow_ups)


def back_personnel_need(position: Position, front: Face) -> Need:
    text = f"What Personnel Value is on the reduced side of the {position.game.name(front)}?"
    return Need(figure_key(f"personnel-reduced-{front.key}"), text, "number", least=0, most=MOST_PERSONNEL)


def full_side(position: Position, unit: Unit) -> Face | None:
    """The front of a reduced unit. Of one that was turned over by hand, the only front known to have that back."""
    if factors := position.word(FULL_SIDE + unit.id):
        return replace(unit.face, factors=Factors.parse(factors))
    force = position.scenario.force(unit.force)
    fronts = {face for face, _ in (force.counters if force else ()) if _back(position, face) == unit.face}
    return fronts.pop() if len(fronts) == 1 else None


def reduce(play: Play, unit: Unit, back: Face) -> None:
    play.note(FULL_SIDE + unit.id, str(unit.face.factors))
    play.put(replace(unit, face=back, marks=unit.marks | {REDUCED}))
    disturb(play, unit)


def restore(play: Play, unit: Unit, front: Face) -> None:
    current, spent = play.now.unit(unit.id), (FULL_SIDE + unit.id, RESTING_SINCE + unit.id)
    play.put(replace(current, face=front, marks=current.marks - {REDUCED}))
    play.change(ledger={key: value for key, value in play.state.ledger.items() if key not in spent})


def disturb(play: Play, unit: Unit) -> None:
    """Its Game-Turn of rest starts again, from its side's next Replacement Phase or the one in hand."""
    sides, state = play.now.all_sides, play.state
    has_played = unit.side in sides[: sides.index(state.phasing)]
    play.note(RESTING_SINCE + unit.id, state.turn + has_played)


def _steps_key(front: Face) -> str:
    return figure_key(f"steps-{front.key}")


def _back(position: Position, front: Face) -> Face | None:
    backs = as_words(position.setting.value(mix_key(front.key)) or ())
    return replace(front, factors=Factors.parse(backs[0])) if backs and front.factors.strength else None
