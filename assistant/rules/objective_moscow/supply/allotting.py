"""6.22 The US player says who draws on ports that cannot supply everybody."""

from dataclasses import replace

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.rules.common.hooks import Errand
from assistant.rules.common.marks import FOUGHT, MOVED
from assistant.rules.objective_moscow.alliances import US
from assistant.rules.objective_moscow.supply import badges
from assistant.rules.objective_moscow.supply.ports import Allotment, in_order
from assistant.rules.objective_moscow.supply.status import Purpose, tally
from assistant.rules.objective_moscow.supply.survey import ALLOTTED, survey
from protocol.prompts import Action, Form, Mark, Note

VERB = "allot-ports"


class AllotPorts(Errand):
    def form(self, position: Position, draft: Action) -> Form | None:
        is_acting = US in (badges.moving_sides(position) or [position.state.phasing])
        if not is_acting or not (allotment := _allotment(position)).rivals:
            return None
        filling, rivals = Filling(position, draft, VERB, "Allot the ports"), position.on_map(allotment.rivals)
        placed = [unit for unit in rivals if unit.id in allotment.places]
        wanted = filling.units("units", "Supply these first", rivals, proposed=placed, most=len(placed))
        if wanted != placed:
            claimants = in_order(allotment.claimants.values(), [unit.id for unit in wanted])
            allotment = replace(allotment, claimants=claimants)
        left_out = [unit for unit in rivals if unit.id not in allotment.places]
        hints = [Note("6.22", f"That leaves out {tally(position, left_out)}.")] if left_out else []
        hints += [
            Note("6.22", f"There is no place for {position.name_at(unit)}, or for the headquarters that it needs.")
            for unit in wanted
            if unit in left_out
        ]
        marks = [Mark("hexes", tuple(sorted({unit.location for unit in left_out})), "bad", "left out")]
        return filling.form("Allot", hints=hints, marks=marks)

    def perform(self, play: Play, picks: Picked) -> None:
        before = play.now
        play.note(ALLOTTED, " ".join(picks.all("units")))
        changed = _allotment(before).places.keys() ^ _allotment(play.now).places.keys()
        play.check(_too_late(before, changed))
        badges.mark_changes(play, before)
        play.log(f"The ports supply first {tally(before, before.on_map(picks.all('units')))}.", "6.22")


def _too_late(position: Position, changed: set[str]) -> list[Note]:
    """Or else one place would serve two units in a phase."""
    units, places = position.on_map(sorted(changed)), _allotment(position).places
    spent = [unit for unit in units if unit.id in places and not unit.marks.isdisjoint((MOVED, FOUGHT))]
    return (
        [Note("6.22", f"Port supply has already been used in this phase by {tally(position, spent)}.")] if spent else []
    )


def _allotment(position: Position) -> Allotment:
    return survey(position, US, Purpose.COMBAT).allotment
