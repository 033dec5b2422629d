"""Quick combat: the ratio from totals that the players give."""

from collections.abc import Iterator
from fractions import Fraction

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.files.effects import effect_needs
from assistant.rules.common.differential import outcome_words
from assistant.rules.common.hooks import Calculator
from assistant.rules.objective_moscow.chapter import ColumnShift, Factor
from assistant.rules.objective_moscow.combat import nuclear
from assistant.rules.objective_moscow.combat.chances import with_chances
from assistant.rules.objective_moscow.combat.reckoning import Share, weigh
from assistant.rules.objective_moscow.combat.strengths import (
    HALF,
    IN_THE_MOUNTAINS,
    MOST_TIMES,
    MOUNTAINOUS,
    ONE,
    UNSUPPLIED,
    Weight,
    chart_entry,
)
from assistant.rules.objective_moscow.combat.tables import CONVENTIONAL, NUCLEAR, Reading
from assistant.rules.objective_moscow.geography import SEA
from protocol.prompts import Action, Form, Note

TITLE = "Quick combat"
STRONGEST = 999
ATTACKERS = {"0": "At full strength", "1": "Halved", "2": "Halved twice"}
DEFENDERS = {"usual": "As usual", "unsupplied": "Out of supply", "mountain": "Mountain", "both": "Mountain, no supply"}
SHIFTS = {"0": "None", "1": "1 right", "2": "2 right", "3": "3 right"}


class Ratios(Calculator):
    def form(self, position: Position, draft: Action) -> Form:
        filling = Filling(position, draft, "combat", "Combat")
        is_nuclear = nuclear.is_allowed(position) and filling.picked("table") == (NUCLEAR,)
        filling.number("attack", "Nuclear Points" if is_nuclear else "Attack", int(is_nuclear), STRONGEST)
        filling.number("defense", "Defense", 0, STRONGEST, 0 if is_nuclear else None)
        terrains = [name for name in position.game.terrains if name != SEA]
        filling.choose(
            "terrain", "The defender's terrain", {name: _label(position, name) for name in terrains}, terrains[0]
        )
        if nuclear.is_allowed(position):
            filling.choose("table", "Table", {CONVENTIONAL: "Conventional", NUCLEAR: "Nuclear"}, CONVENTIONAL)
        if not is_nuclear:
            filling.choose("halved", "The attackers are", ATTACKERS, "0")
            filling.choose("defenders", "The defenders are", DEFENDERS, "usual")
            filling.choose("other", "Shifts", SHIFTS, "0")
        die = filling.choose("die", "My own die shows", "123456", optional=True)
        submit = f"Use my {die}" if die else "Roll"
        if not (form := filling.form(submit)).ready:
            return form
        reading = _reading(position, Picked({field.name: field.value for field in form.fields}))
        return filling.form(submit, working=with_chances(reading), hints=_hints(is_nuclear))

    def fight(self, play: Play, picks: Picked) -> None:
        reading = _reading(play.now, picks)
        if reading.column is None and not play.require(reading.needs):
            play.log(f"Pick a terrain with the same effect as {picks.one('terrain')}.", "11.41")
            return
        die = None if reading.foregone else play.throw(picks.number("die"))
        play.require(reading.cell_needs(die) if die else ())
        shown = reading.outcome(die, reading.result(die) if die else reading.foregone)
        play.log(outcome_words(shown), play.now.game.tables[reading.table].case)
        play.change(last_combat=shown)


def _reading(position: Position, picks: Picked) -> Reading:
    terrain, legend, facts = picks.one("terrain"), position.game.legend, position.setting.facts
    if picks.one("table") == NUCLEAR:
        found = nuclear.on_terrain(position, TITLE, picks.number("attack"), [terrain], [])
        return found.needing(effect_needs(legend, facts, terrain, "nuclear"))
    halved = Weight((Factor(HALF, Note("", "Halved")),) * picks.number("halved"))
    if terrain in MOUNTAINOUS and picks.one("defenders") in ("mountain", "both"):
        cover = Weight((IN_THE_MOUNTAINS,))
    elif times := chart_entry(position, terrain, "defense", at_sea=1):
        cover = Weight((Factor(Fraction(times), Note("11.41", _name(terrain))),) * (times != 1))
    else:
        cover = Weight((), (ONE, MOST_TIMES), effect_needs(legend, facts, terrain, "defense"))
    cover = cover.also([UNSUPPLIED] * (picks.one("defenders") in ("unsupplied", "both")))
    attacking = [Share("The attacker", picks.number("attack"), halved, "11.0")]
    defending = [Share("The defender", picks.number("defense"), cover, "11.21")]
    right = picks.number("other")
    return weigh(position, TITLE, attacking, defending, [ColumnShift(right, Note("", "Shifts"))] * bool(right))


def _name(terrain: str) -> str:
    return terrain.replace("-", " ").capitalize()


def _label(position: Position, terrain: str) -> str:
    times = chart_entry(position, terrain, "defense", at_sea=1)
    return _name(terrain) if times == 1 else f"{_name(terrain)} ×{times or '?'}"


def _hints(is_nuclear: bool) -> Iterator[Note]:
    if is_nuclear:
        yield Note("12.31", "Roll another die for Armageddon: on a 1 the attacker loses the game.")
    else:
        text = "Rivers, lack of supply and aircraft alone each halve. If only some units are halved, double all the"
        yield Note("11.42", f"{text} others and pick Halved.")
