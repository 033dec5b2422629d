"""20.0 Recon. With cardboard the player looks for himself; without, the host draws the backs and tells one side."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.hexes import Hex
from assistant.rules.cold_war_battles.air import air_defense_near, air_left, spend_air
from assistant.rules.cold_war_battles.combat import Air
from assistant.rules.cold_war_battles.hooks import hooks
from assistant.rules.cold_war_battles.marks import CONCEALED, LAST_MOVED, MARCHED, SCOUTING
from assistant.rules.cold_war_battles.rulings import RECON
from assistant.rules.cold_war_battles.units import ARMORED_CAVALRY, POLICE, SPECIAL_FORCES
from assistant.rules.common.hooks import Errand
from assistant.rules.common.marks import COMBAT, MOVED, MOVEMENT
from assistant.rules.common.untried import SCOUTED, draw_back, require_mixes, tried
from assistant.units import Unit, ids_of
from protocol.prompts import Action, Form, Mark, Note, Option, Prompt

SCOUTS = (SPECIAL_FORCES, POLICE, *ARMORED_CAVALRY)


class GroundRecon(Errand):
    def form(self, position: Position, draft: Action) -> Form | None:
        is_time = position.is_on(RECON) and position.state.phase in (MOVEMENT, COMBAT)  # not before it might move
        friends = position.friends(position.state.phasing) if is_time else []
        if not (scouts := [unit for unit in friends if _may_scout(position, unit)]):
            return None
        filling = Filling(position, draft, "recon", "Recon")
        filling.units("unit", "Scout", scouts, proposed=scouts[:1] * (len(scouts) == 1))
        return filling.form("Look", hints=[Note("20.1", "That ends its move.")] * (position.state.phase == MOVEMENT))

    def perform(self, play: Play, picks: Picked) -> None:
        unit = play.now.unit(picks.one("unit"))
        play.mark([unit], SCOUTING)
        play.mark([unit] * (play.state.phase == MOVEMENT), MOVED)
        play.log(f"{play.now.name_at(unit)} makes a recon.", "20.1")
        play.push(Look(ids_of(_untried_in(play.now, play.now.board.neighbours[unit.location]))))


class AirRecon(Errand):
    def form(self, position: Position, draft: Action) -> Form | None:
        side = position.state.phasing
        kinds = {kind.value: kind.label for kind in Air if kind != Air.SAC and air_left(position, side, kind)}
        is_time = position.is_on(RECON) and position.state.phase == MOVEMENT and hooks(position).scouts_by_air(side)
        labels = {unit.location for unit in _untried_in(position, list(position.stacks))} if is_time and kinds else ()
        if not (clear := [label for label in sorted(labels) if not air_defense_near(position, side, [label], 1)]):
            return None
        filling = Filling(position, draft, "air-recon", "Recon from the air")
        filling.hexes("at", "Over", map(Option, clear), anywhere=False)
        filling.choose("kind", "With", kinds, next(iter(kinds)))
        return filling.form("Look")

    def perform(self, play: Play, picks: Picked) -> None:
        kind, label = Air(picks.one("kind")), picks.one("at")
        spend_air(play, play.state.phasing, {kind: 1})
        play.log(f"A {kind.label} point makes a recon over {label}.", "20.3")
        play.push(Look(ids_of(_untried_in(play.now, [label]))))


@dataclass(frozen=True)
class Look(Step, kind="cwb.recon"):
    units: tuple[str, ...]
    drawn: bool = False

    def describe(self, position: Position) -> Prompt:
        marks = (Mark("hexes", tuple(dict.fromkeys(unit.location for unit in position.on_map(self.units))), "info"),)
        if self.drawn:
            return Prompt("What the recon saw", "Only this side is told (20.1).", marks=marks, secret=True)
        return Prompt("Look at the counters", "Do not show their owner, and put them back untried (20.1).", marks=marks)

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        if self.drawn:
            return (Form("seen", "Done", hints=tuple(scouted_hints(position, position.on_map(self.units), True))),)
        return Form("seen", "I have looked"), Form("draw", "No cardboard: draw for me")

    def on_seen(self, play: Play, picks: Picked) -> None:
        play.tells = True
        play.done()

    def on_draw(self, play: Play, picks: Picked) -> None:
        units = [unit for unit in play.now.on_map(self.units) if unit.is_untried]
        require_mixes(play, units)
        play.unmark(units, CONCEALED)
        for unit in units:
            if not play.now.word(SCOUTED + unit.id) and (back := draw_back(play, unit)):
                play.note(SCOUTED + unit.id, str(tried(unit, back).face.factors))
        for note in scouted_hints(play.now, play.now.on_map(ids_of(units)), True):
            play.confide(play.side, note.text, note.case)
        play.tells = True
        play.done(replace(self, drawn=True))


def scouted_hints(position: Position, enemies: Sequence[Unit], in_private: bool = False) -> Iterator[Note]:
    """Only for a form of those units' enemy. Unless its prompt is secret, the owner may be looking on."""
    for unit in enemies:
        if unit.is_untried and CONCEALED not in unit.marks and (back := position.word(SCOUTED + unit.id)):
            seen = f"is {back}" if in_private else "has been seen: its back is in your own log"
            yield Note("20.1", f"Recon: {position.name_at(unit)} {seen}.")
        elif unit.is_untried and in_private:
            yield Note("20.1", f"Recon: there is no counter to draw for {position.name_at(unit)}.")


def _may_scout(position: Position, unit: Unit) -> bool:
    is_in_time = MARCHED not in unit.marks or position.word(LAST_MOVED) == unit.id
    is_able = unit.face.type in SCOUTS and SCOUTING not in unit.marks and is_in_time
    return is_able and bool(_untried_in(position, position.board.neighbours[unit.location]))


def _untried_in(position: Position, labels: Sequence[Hex]) -> list[Unit]:
    units = [unit for label in labels for unit in position.stacks.get(label, ())]
    return [unit for unit in units if unit.is_untried and unit.side != position.state.phasing]
