"""The factors that only the cardboard has. They are the facts that a game would otherwise ask for in play."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from assistant.errors import BadInput
from assistant.facts import OWNER, Fact, Facts, Need, as_words
from assistant.files.charts import read_counters
from assistant.files.copies import Copy
from assistant.needs import mix_need, roster_need
from assistant.units import Face
from calibration.counters.order import Order
from calibration.counters.pool import Pool


@dataclass(frozen=True)
class Question:
    need: Need
    title: str
    known: str
    """What the owner has entered, as it is typed."""
    counted: str = ""
    """What the named backs come to, once every counter with this front has one."""

    @property
    def id(self) -> str:
        """As in the copy's file."""
        return self.need.fact.partition("/")[2]


def questions(pool: Pool, order: Order, facts: Facts) -> list[Question]:
    """First the counters that the rulebook does not list, since the untried ones among them have mixes too."""
    game, forces = pool.copy.game, pool.copy.scenario.forces
    asked = [
        (roster_need(game, force.nation, roster), f"{game.nations[force.nation].name} {roster.title}", "")
        for force in forces
        for roster in force.rosters
    ]
    untried = (face for face in order.needed if not face.factors.strength)
    asked += [(mix_need(game, face), f"Backs of {game.name(face)}", _counted(pool, face)) for face in untried]
    return [
        Question(need, title, _typed(as_words(facts[need.fact].value)) if need.fact in facts else "", counted)
        for need, title, counted in asked
        if need.fact not in facts or facts[need.fact].source == OWNER
    ]


def enter(copy: Copy, texts: Iterable[tuple[Need, str]]) -> None:
    """All of them, or on a mistake none."""
    copy.learn({need.fact: fact_from(copy, need, text) for need, text in texts})


def fact_from(copy: Copy, need: Need, text: str) -> Fact:
    if not (counters := read_counters(need, text, copy.game.legend)):
        raise BadInput(f"{text.strip()!r} lists no counters")
    return Fact(counters, OWNER)


def _counted(pool: Pool, front: Face) -> str:
    """From the newest picture that has this front: an earlier one shows the same counters again."""
    fronts = [cut for cut in pool.cuts if cut.face == front]
    behind = {cut.front: cut.face for cut in pool.cuts}
    backs = [behind.get(cut.file) for cut in fronts if cut.picture == fronts[-1].picture]
    named = [back for back in backs if back and back != front and back.untried == front]
    return _typed(tuple(str(back.factors) for back in named)) if len(named) == len(backs) else ""


def _typed(counters: tuple[str, ...]) -> str:
    return ", ".join(text + f" x{count}" * (count > 1) for text, count in Counter(sorted(counters)).items())
