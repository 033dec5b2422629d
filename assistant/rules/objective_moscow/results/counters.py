"""Putting right what has been entered about a counter."""

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.questions import Answers, fact_text
from assistant.facts import Need, figure_key
from assistant.rules.objective_moscow.alliances import US, alliance
from assistant.rules.objective_moscow.marks import REDUCED
from assistant.rules.objective_moscow.results.personnel import personnel_need
from assistant.rules.objective_moscow.results.reduced import full_side, steps_need
from assistant.rules.objective_moscow.terms import terms
from assistant.rules.objective_moscow.units import is_land
from assistant.units import Face
from protocol.prompts import Action, Form

VERB = "correct-counter"
MOST_COUNTERS = 99


def stock_need(position: Position, front: Face) -> Need:
    text = f"How many {position.game.name(front)} counters come with the game?"
    return Need(figure_key(f"counters-{front.key}"), text, "number", least=0, most=MOST_COUNTERS)


def counter_form(position: Position, draft: Action) -> Form:
    return _answers(position, draft).form


def correct_counter(play: Play, picks: Picked) -> None:
    facts = _answers(play.now, Action(VERB, picks.values)).facts
    play.learn(facts)
    play.log(f"Corrected by hand: {'; '.join(fact_text(key, fact) for key, fact in facts.items())}.")


def _answers(position: Position, draft: Action) -> Answers:
    answers = Answers(Filling(position, draft, VERB, "Enter or correct a Personnel Value or a reduced side"))
    faces = {face.key: face for face in _faces(position)} if draft.verb == VERB else {}
    names = {key: position.game.name(face) for key, face in sorted(faces.items())}
    if key := answers.filling.choose("counter", "Counter", names):
        for need in _needs(position, faces[key]):
            answers.ask(need, optional=True)
    return answers


def _faces(position: Position) -> set[Face]:
    """The list does not say which of these counters is where, so it gives nothing away."""
    units = list(filter(is_land, position.state.units.values()))
    fronts = {(REDUCED in unit.marks and full_side(position, unit)) or unit.face for unit in units}
    stocked = {face.untried for face in fronts if stock_need(position, face.untried).fact in position.setting.facts}
    return {face for face in fronts if face.factors.strength} | stocked


def _needs(position: Position, face: Face) -> list[Need]:
    if face.factors.strength is None:
        return [stock_need(position, face)]
    is_allied = any(alliance(side.id) == US for side in position.scenario.sides_with(face.nation))
    has_steps = is_allied and not terms(position).is_future
    return [personnel_need(position, face), *([steps_need(position, face)] if has_steps else [])]
