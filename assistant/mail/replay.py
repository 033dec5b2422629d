"""Carrying out a letter's orders. Both hosts do it in the same way, with only the facts that letters have carried."""

import json
from collections.abc import Mapping
from dataclasses import replace
from random import Random

from assistant.board import Board
from assistant.engine.play import Outcome
from assistant.engine.position import Position
from assistant.engine.state import State
from assistant.engine.transition import perform
from assistant.errors import BadInput, Illegal, Impossible
from assistant.facts import Fact, Facts, Value
from assistant.files.charts import read_charts, write_charts
from assistant.files.maps import read_map, write_map
from assistant.files.section import Section
from assistant.game import Game
from assistant.mail.letter import Letter
from protocol.codec import content_hash, encode

SOURCE = "a letter"
NO_DICE = Random(0)
"""By mail no rule rolls on the host."""
MAP_FACTS: dict[tuple[str, int], type] = {
    **dict.fromkeys([("terrain", 1), ("feature", 2)], str),
    **dict.fromkeys([("hexside", 3), ("complete", 1), ("complete", 2), ("seam", 2)], bool),
    **dict.fromkeys([("sheet", 1), ("overlap", 2), ("place", 1)], tuple),
}
"""The type of each, by its key's first part and how many follow."""


def position_hash(state: State) -> str:
    """Of what the rules go by. The last combat's working names the sources of its facts, which differ by host."""
    plain = encode(replace(state, last_combat=None, partners={}, finished=(), units={}, steps=()))
    units = {name: [unit.side, unit.face.key, unit.location, sorted(unit.marks)] for name, unit in state.units.items()}
    return content_hash(json.dumps([plain, units, [step.kind for step in state.steps]], sort_keys=True).encode())


def as_facts(values: Mapping[str, Value]) -> dict[str, Fact]:
    return {key: Fact(value, SOURCE) for key, value in values.items()}


def replayed(start: Position, letter: Letter) -> Outcome:
    """Raises `Impossible`, and names the order, if one cannot be carried out."""
    outcome = Outcome(start)
    for number, order in enumerate(letter.orders, 1):
        position = replace(outcome.position, known=outcome.position.known.learning(as_facts(order.facts)))
        try:
            outcome = outcome.then(perform(position, letter.sender, order.action, NO_DICE))
        except (Illegal, BadInput) as refusal:
            text = f"Order {number} of letter {letter.number} ({order.action.verb}) is illegal: {refusal}"
            raise Impossible(text, refusal.breaches[0].case if isinstance(refusal, Illegal) else "") from refusal
    if position_hash(outcome.position.state) != letter.after:
        raise Impossible(f"The orders of letter {letter.number} do not lead to the position that it names.")
    return outcome


def check_facts(game: Game, facts: Facts) -> None:
    """By the readers of a position, so that a letter can bring in nothing that such a file could not."""
    try:
        Board(facts)
        tables = Section({"map": write_map(facts, game.legend)} | write_charts(facts, game.tables))
    except (ValueError, TypeError, LookupError) as error:
        raise BadInput("its facts about the map and charts have been damaged") from error
    read_map(tables.section("map"), game.legend)
    charts = read_charts(tables, game.legend, game.tables)
    for key, fact in facts.items():  # the writers pass over what they do not know, and spell 2 and "2" alike
        expected = type(charts[key]) if key in charts else MAP_FACTS.get((key.split("/")[0], key.count("/")))
        if type(fact.value) is not expected:
            raise BadInput(f"its fact {key[:80]!r} has been damaged")
