"""4.2, 6.43 What becomes of everything in the air as the Interception and Combat Phases end."""

from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.engine.state import Step
from assistant.game import NEUTRAL
from assistant.hexes import Hex
from assistant.rules.objective_moscow import chapter
from assistant.rules.objective_moscow.air import airfields, bases, drops
from assistant.rules.objective_moscow.air.missions import enemy_hexes, in_the_air
from assistant.rules.objective_moscow.alliances import held_against
from assistant.rules.objective_moscow.units import FIGHTER, is_air
from assistant.units import Unit
from protocol.prompts import Action, Form, Mark, Note, Prompt

KEPT_AT = "kept-at/"
"""With an aircraft's id, the hex in which the players have let it stay although it has no base there."""


@dataclass(frozen=True)
class Homecoming(Step, kind="om.homecoming"):
    """Aircraft fly home and airborne divisions come down."""

    but_attackers: bool = False
    """Whether those that have an enemy to attack in the Combat Phase stay up."""

    def run(self, play: Play) -> None:
        done = [unit for unit in in_the_air(play.now) if not (self.but_attackers and _attacks(play.now, unit))]
        play.done()
        aircraft = list(filter(is_air, done))
        for unit in aircraft:
            play.log(f"{play.now.name_at(unit)} flies home to {bases.base_of(play.now, unit)}.", "6.44")
        bases.return_to_base(play, aircraft)
        for unit in done:
            if not is_air(unit):
                drops.come_down(play, unit)


def _attacks(position: Position, unit: Unit) -> bool:
    """11.15, 13.22"""
    is_armed = unit.side == position.state.phasing and unit.face.type != FIGHTER
    return is_armed and unit.location in enemy_hexes(position, unit.side)


@dataclass(frozen=True)
class Unbased(Step, kind="om.unbased"):
    """6.43, 13.13 The owner confirms a loss that may come from a slip in entering the map, or that he has a say in."""

    def run(self, play: Play) -> None:
        position = play.now
        for unit in [unit for flight in airfields.based(position).values() for unit in flight]:
            if unit.location in held_against(position, unit.side, False) and not _is_excused(position, unit):
                chapter.eliminate(play, unit, "6.43", "the enemy has taken its base")
        if not _shortages(play.now):
            play.done()

    def sides(self, position: Position) -> tuple[str, ...]:
        return tuple(dict.fromkeys(flight[0].side for flight, _ in _shortages(position).values()))[:1]

    def describe(self, position: Position) -> Prompt:
        label, flight, excess = _first(position)
        note = Note("6.43", f"{label} has a base for {len(flight) - excess} of its {len(flight)} air units.")
        return Prompt("Aircraft without a base", notes=(note,), marks=(Mark("hexes", (label,), "bad"),))

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        _, flight, excess = _first(position)
        filling = Filling(position, draft, "lose-aircraft", "Eliminate them")
        filling.units("units", "Aircraft", flight, proposed=flight[:excess], most=excess)
        return filling.form("Eliminate"), Form("keep-aircraft", "Let them stay")

    def on_lose_aircraft(self, play: Play, picks: Picked) -> None:
        for unit_id in picks.all("units"):
            chapter.eliminate(play, play.now.unit(unit_id), "6.43", "it has no base")

    def on_keep_aircraft(self, play: Play, picks: Picked) -> None:
        label, flight, _ = _first(play.now)
        play.check([Note("6.43", f"Aircraft with no base in {label} are eliminated.")])
        for unit in flight:
            play.note(KEPT_AT + unit.id, label)


def _is_excused(position: Position, unit: Unit) -> bool:
    return unit.side == NEUTRAL or position.word(KEPT_AT + unit.id) == unit.location


def _first(position: Position) -> tuple[Hex, list[Unit], int]:
    label, (flight, excess) = next(iter(_shortages(position).items()))
    return label, flight, excess


@remembered
def _shortages(position: Position) -> dict[Hex, tuple[list[Unit], int]]:
    """Each hex that surely lacks room for its aircraft, with how many too many they are."""
    found = {}
    for label, everyone in sorted(airfields.based(position).items()):
        flight = [unit for unit in everyone if not _is_excused(position, unit)]
        if (excess := len(flight) - airfields.most_held(position, label)) > 0:
            found[label] = flight, excess
    return found
