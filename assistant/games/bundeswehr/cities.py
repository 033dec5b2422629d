"""The six cities: who has captured each, and its line of communication (18.19)."""

from dataclasses import dataclass
from typing import NamedTuple

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.engine.rules import Ledger
from assistant.engine.state import Step
from assistant.games.bundeswehr import rulings
from assistant.games.bundeswehr.armies import NATO, SOVIET
from assistant.games.bundeswehr.exhaustion import is_exhausted
from assistant.rules.common.combat import enemy_hexes
from assistant.rules.modern_battles.objectives import Objective, holder_ledgers
from assistant.rules.modern_battles.zones import barred_hexes
from assistant.supply import Supply, SupplyLine, overland
from protocol.prompts import Action, Form, Mark, Prompt, Tone
from protocol.views import Entry

OPEN, CUT = "open", "cut"
LINES = {"traced": "As traced on the map", OPEN: "Open, whatever the map shows", CUT: "Cut, whatever the map shows"}


class Standing(NamedTuple):
    city: Objective
    side: str
    """The one that it counts for."""
    entry: Entry


def case(position: Position) -> str:
    return "18.38" if is_exhausted(position) else "18.19"


def cities(position: Position) -> list[Objective]:
    """One whose hexes have not been entered has none, and changes hands only on the players' word."""
    return [_city(position, place) for place in position.game.places]


def _city(position: Position, place: str) -> Objective:
    return Objective(position.game.places[place].title, tuple(sorted(position.board.place(place) or ())), NATO)


def ledgers(position: Position) -> dict[str, Ledger]:
    traced = [] if is_exhausted(position) else [city for city in cities(position) if city.hexes]
    lines = {_line_key(city): Ledger(f"The Soviet line of communication from {city.name}", LINES) for city in traced}
    return holder_ledgers(position, cities(position)) | lines


def _line_key(city: Objective) -> str:
    return f"line/{city.key}"


@remembered
def standings(position: Position) -> list[Standing]:
    return [_judge(position, city) for city in cities(position)]


def _judge(position: Position, city: Objective) -> Standing:
    def counts_for(side: str, words: str, tone: Tone = "good", *marks: Mark) -> Standing:
        return Standing(city, side, Entry(f"{city.name} {words}", "", case(position), tone, (city.mark, *marks)))

    holder = city.holder(position) if position.is_on(rulings.PASSING_CAPTURES) else city.occupier(position)
    said = ", the players say" * bool(position.word(city.key))
    if not city.hexes and not said:
        return counts_for(NATO, "has not been entered, so correct its ledger if it falls", "warn")
    if holder != SOVIET:
        return counts_for(NATO, f"is not in Soviet hands{said}")
    if is_exhausted(position) or not city.hexes:
        return counts_for(SOVIET, f"is captured{said}")
    line = _line_home(position, city)
    side, but = (SOVIET, "and") if line.open else (NATO, "but")
    tone: Tone = "good" if line.open else "warn"
    arrows = [Mark("arrow", line.path, tone)] * (len(line.path) > 1)
    return counts_for(side, f"is captured{said}, {but} its line of communication {line.text}", tone, *arrows)


def _line_home(position: Position, city: Objective) -> SupplyLine:
    if (said := position.word(_line_key(city))) in (OPEN, CUT):
        return SupplyLine(said == OPEN, f"is {said}, the players say")
    return max(map(_lines(position).line, city.hexes), key=lambda line: bool(line.open))


@remembered
def _lines(position: Position) -> Supply:
    barred = barred_hexes(position, SOVIET)
    if not position.is_on(rulings.ZONES_CUT_LINES):
        barred = {label: barred[label] for label in enemy_hexes(position, SOVIET)}
    return overland(position.board, position.board.grid.edge("east")).supply(barred)


@dataclass(frozen=True)
class WhoHolds(Step, kind="bundeswehr.who-holds"):
    """At the end, for a city that could not be watched. Its hexes would not tell who has passed through them."""

    place: str

    def run(self, play: Play) -> None:
        if play.now.board.place(self.place) is not None or play.now.word(_city(play.now, self.place).key):
            play.done()

    def sides(self, position: Position) -> tuple[str, ...]:
        return position.all_sides

    def describe(self, position: Position) -> Prompt:
        line = "" if is_exhausted(position) else ", and have a line of communication from it"
        text = f"Its hexes were never entered. It counts for the Soviets if they captured it{line} ({case(position)})."
        return Prompt(f"Who holds {_city(position, self.place).name}?", text)

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "holder", "Who holds it")
        filling.choose("side", "It counts for", {side.id: side.name for side in position.scenario.sides})
        return (filling.form(),)

    def on_holder(self, play: Play, picks: Picked) -> None:
        city, side = _city(play.now, self.place), picks.one("side")
        play.note(city.key, side)
        play.log(f"The players say that {city.name} counts for the {play.now.side_name(side)} side.", case(play.now))
        play.done()
