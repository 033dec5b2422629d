"""19.0 Paratrooper Operations."""

from dataclasses import dataclass, replace

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.roll import Roll
from assistant.hexes import Direction, Hex
from assistant.needs import terrain_need
from assistant.rules.cold_war_battles.air_mobility import landing_bar, lift_form
from assistant.rules.cold_war_battles.compass import is_upright
from assistant.rules.cold_war_battles.hooks import hooks
from assistant.rules.cold_war_battles.movement_phase import finish_move, room_bar
from assistant.rules.cold_war_battles.results import suppress
from assistant.rules.cold_war_battles.units import AIR_DEFENSE
from assistant.rules.cold_war_battles.upkeep import eliminate
from assistant.rules.cold_war_battles.zones import binds
from assistant.rules.common.hooks import Errand, Way
from assistant.rules.common.marks import MOVED, MOVEMENT
from assistant.units import Unit
from protocol.prompts import Action, Form, Mark, Note, Option, Prompt

GROUND = {"airfield": -1, **dict.fromkeys(("clear", "village", "town", "savanna", "park"), 0)}
GROUND_WORDS = {"-1": "An airfield", "0": "Clear, village, town, savanna or park", "1": "Anything else"}
SCATTERS, IS_LOST = 6, 8


class Paradrop(Errand):
    def form(self, position: Position, draft: Action) -> Form | None:
        state = position.state
        own = [unit for unit in state.units.values() if unit.side == state.phasing and MOVED not in unit.marks]
        units = [unit for unit in own if state.phase == MOVEMENT and hooks(position).may_drop(position, unit)]
        return lift_form(Filling(position, draft, "drop", "Make an airborne landing"), units) if units else None

    def perform(self, play: Play, picks: Picked) -> None:
        position, unit, end = play.now, play.now.unit(picks.one("unit")), picks.one("to")
        play.check(
            filter(None, [landing_bar(position, unit, end, by_helicopter=False) or room_bar(position, unit, end)])
        )
        terrain = position.board.terrain(end)
        play.require([] if terrain else [terrain_need(position.game, position.setting.facts, end)])
        play.log(f"{position.name_at(unit)} jumps over {end}.", "19.2")
        play.push(Landing(unit.id, GROUND.get(terrain, 1) if terrain else None))
        finish_move(play, unit, (end,), Way.DROP)


@dataclass(frozen=True)
class Jump(Roll):
    unit: str

    def run(self, play: Play) -> None:
        if not play.now.unit(self.unit).on_map:
            play.done()

    def showing(self, position: Position, title: str, text: str, notes: tuple[Note, ...] = ()) -> Prompt:
        return Prompt(title, text, notes=notes, marks=(Mark("hexes", (position.unit(self.unit).location,), "warn"),))


@dataclass(frozen=True)
class Landing(Jump, kind="cwb.landing"):
    ground: int | None
    """The modifier for the terrain. None until the players give it, where they did not enter the hex."""

    def describe(self, position: Position) -> Prompt:
        notes = tuple(Note(note.case, f"{note.text}: {points:+}") for points, note in self._modifiers(position))
        return self.showing(
            position, "Roll for the landing", "Up to 5 it lands, 6 or 7 it scatters, 8 is EL (19.5).", notes
        )

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        if self.ground is not None:
            return super().forms(position, side, draft)
        filling = Filling(position, draft, "ground", "Terrain")
        filling.choose("modifier", "It lands in", GROUND_WORDS)
        return (filling.form(),)

    def on_ground(self, play: Play, picks: Picked) -> None:
        play.done(replace(self, ground=picks.number("modifier")))

    def rolled(self, play: Play, die: int) -> None:
        unit, total = play.now.unit(self.unit), die + sum(points for points, _ in self._modifiers(play.now))
        outcome = "lands safely" if total < SCATTERS else "scatters" if total < IS_LOST else "lands badly"
        play.log(f"With its modifiers the die is {total}, and {play.now.name_at(unit)} {outcome}.", "19.7")
        play.done(*[Scatter(self.unit)] * (SCATTERS <= total < IS_LOST))
        if total >= IS_LOST and hooks(play.now).survives_bad_landing():
            suppress(play, [unit], "19.7")
        elif total >= IS_LOST:
            eliminate(play, [unit], "19.7")

    def _modifiers(self, position: Position) -> list[tuple[int, Note]]:
        unit = position.unit(self.unit)
        kinds = {enemy.face.type for enemy in position.enemies(unit.side) if binds(position, enemy, unit).surely}
        modifiers = [
            (self.ground or 0, Note("19.6", "The terrain")),
            (int(bool(kinds - {AIR_DEFENSE})), Note("19.6", "An enemy zone of control")),
            (2 * (AIR_DEFENSE in kinds), Note("19.6", "The zone of an air defense unit")),
            *hooks(position).landing_modifiers(position, unit),
        ]
        return [(points, note) for points, note in modifiers if points]


@dataclass(frozen=True)
class Scatter(Jump, kind="cwb.scatter"):
    heading: str = ""
    """Once it has been rolled, on a map where the players must say which hex lies that way."""

    def describe(self, position: Position) -> Prompt:
        if self.heading:
            return self.showing(position, f"It scatters {self.heading}", "Tap the hex that lies that way (19.7).")
        return self.showing(position, "Roll for the scatter", "1 is north, and so on clockwise (19.7).")

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        if not self.heading:
            return super().forms(position, side, draft)
        filling, start = Filling(position, draft, "scatter", "Scatter"), position.unit(self.unit).location
        filling.hexes("to", "To", map(Option, position.board.neighbours[start]), anywhere=False)
        return filling.form(), *[Form("off-map", "That is off the map")] * position.board.on_edge(start)

    def rolled(self, play: Play, die: int) -> None:
        unit, direction = play.now.unit(self.unit), list(Direction)[die - 1]
        if is_upright(play.now):
            _come_down(play, unit, play.now.board.grid.step(unit.location, direction))
        else:
            play.done(replace(self, heading=direction.name.lower()))

    def on_scatter(self, play: Play, picks: Picked) -> None:
        _come_down(play, play.now.unit(self.unit), picks.one("to"))

    def on_off_map(self, play: Play, picks: Picked) -> None:
        _come_down(play, play.now.unit(self.unit), None)


def _come_down(play: Play, unit: Unit, end: Hex | None) -> None:
    position = play.now
    play.done()
    if end is None:
        eliminate(play, [unit], "19.7", "it scatters off the map")
    elif (
        position.setting.prohibits(position.board.terrain(end))
        or not hooks(position).has_room(position, unit, end).possibly
    ):
        eliminate(play, [unit], "19.7", f"it scatters into {end}, where it may not be")
    else:
        play.require(hooks(position).has_room(position, unit, end).needs)
        play.log(f"{position.name_at(unit)} comes down in {end}.", "19.7", path=(unit.location, end))
        play.move(unit, end)
