"""13.4 Japanese mechanized divisions may turn Samurai at any time, so it is offered among the corrections."""

from dataclasses import replace

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.rules.objective_moscow.marks import SAMURAI
from assistant.units import Factors, Unit
from protocol.prompts import Action, Form, Note

VERB = "correct-samurai"
FRONT, BACK = Factors.parse("3-3-5"), Factors.parse("9-1-5")


def samurai_form(position: Position, draft: Action) -> Form:
    filling = Filling(position, draft, VERB, "Turn divisions Samurai")
    able = [unit for unit in _divisions(position) if unit.face.factors == FRONT] if draft.verb == VERB else []
    filling.units("units", "Japanese mechanized divisions", able, most=len(able) or 1)
    return filling.form("Flip", hints=[Note("13.4", "A Samurai that attacks is eliminated on any result but De.")])


def turn_samurai(play: Play, picks: Picked) -> None:
    for unit in play.now.on_map(picks.all("units")):
        play.log(f"{play.now.name_at(unit)} turns Samurai: {BACK}.", "13.4")
        play.put(replace(unit, face=replace(unit.face, factors=BACK), marks=unit.marks | {SAMURAI}))


def is_samurai(unit: Unit) -> bool:
    return (unit.nation, unit.face.type, unit.face.factors) == ("japanese", "mechanized", BACK)


def recognise(play: Play) -> None:
    """A division whose factors were typed or corrected is a Samurai if it shows that side, and only then."""
    divisions = _divisions(play.now)
    play.mark(filter(is_samurai, divisions), SAMURAI)
    play.unmark([unit for unit in divisions if unit.face.factors == FRONT], SAMURAI)


def _divisions(position: Position) -> list[Unit]:
    japanese = (unit for unit in position.state.units.values() if unit.nation == "japanese")
    return [unit for unit in japanese if unit.on_map and unit.face.type == "mechanized"]
