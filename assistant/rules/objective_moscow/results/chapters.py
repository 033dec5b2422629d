"""What this part of the rules adds to the system."""

from collections.abc import Mapping
from dataclasses import replace

from assistant.engine.play import Play
from assistant.engine.rules import Correction
from assistant.rules.objective_moscow.chapter import Chapter
from assistant.rules.objective_moscow.marks import REDUCED, SAMURAI
from assistant.rules.objective_moscow.replacements.resting import Resting
from assistant.rules.objective_moscow.results import counters
from assistant.rules.objective_moscow.results.reduced import full_side, restore
from assistant.rules.objective_moscow.results.rulings import RULINGS
from assistant.units import Factors, Unit

BEFORE_SAMURAI = Factors.parse("3-3-5")
"""13.4"""


class Results(Chapter):
    badges = (REDUCED,)
    switches = RULINGS
    corrections: Mapping[str, Correction] = {counters.VERB: (counters.counter_form, counters.correct_counter)}

    def eliminated(self, play: Play, unit: Unit) -> None:
        """A counter lies in the pool by its front, which is what it is replaced as (18.3)."""
        if REDUCED in unit.marks and (front := full_side(play.now, unit)):
            restore(play, unit, front)
        elif SAMURAI in unit.marks:
            restore(play, unit, replace(unit.face, factors=BEFORE_SAMURAI))


CHAPTERS: tuple[Chapter, ...] = (Results(), Resting())
