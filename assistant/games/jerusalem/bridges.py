"""12.2 Destroying Bridges."""

from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.games.jerusalem.armies import ISRAELI
from assistant.rules.common.costs import Cost
from assistant.rules.common.hooks import Errand
from assistant.rules.common.marks import MOVED
from assistant.rules.modern_battles.bridges import BLOWN, Bridge, bridge_key, bridge_name, fates
from assistant.rules.modern_battles.moving import MoveOn, note_spent
from assistant.rules.modern_battles.reach import reach, spent
from assistant.units import Unit
from protocol.prompts import Action, Form, Mark, Prompt

FATES = {"standing": "Standing", BLOWN: "Blown"}
CHARGE = Cost.of(1)


def standing(position: Position) -> list[Bridge]:
    return [bridge for bridge, fate in fates(position).items() if fate != BLOWN]


def within_reach(position: Position, unit: Unit) -> Bridge | None:
    """The bridge that it stands at, if it may have a movement point left."""
    if unit.side != ISRAELI or spent(position, unit).plus(CHARGE).least > reach(position, unit).allowance:
        return None
    return next((bridge for bridge in standing(position) if unit.location in bridge), None)


def _blow(play: Play, unit: Unit) -> None:
    bridge = within_reach(play.now, unit)
    assert bridge is not None
    note_spent(play, unit, spent(play.now, unit).plus(CHARGE))
    play.note(bridge_key(bridge), BLOWN)
    play.log(f"{play.now.name_at(unit)} spends 1 MP and blows {bridge_name(bridge)}.", "12.21")


@dataclass(frozen=True)
class OfferToBlow(Step, kind="jerusalem.offer-to-blow"):
    unit: str

    def run(self, play: Play) -> None:
        if not within_reach(play.now, play.now.unit(self.unit)):
            play.done()

    def describe(self, position: Position) -> Prompt:
        bridge = within_reach(position, position.unit(self.unit)) or ()
        text = "It costs 1 movement point, even in an enemy zone of control (12.21)."
        return Prompt(f"Blow {bridge_name(bridge)}?", text, marks=(Mark("hexes", bridge, "warn", "bridge"),))

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        return Form("blow", "Blow it"), Form("spare", "Not now")

    def on_blow(self, play: Play, picks: Picked) -> None:
        _blow(play, play.now.unit(self.unit))
        play.done()

    def on_spare(self, play: Play, picks: Picked) -> None:
        play.done()


class BlowBridge(Errand):
    """For a unit that is at a bridge already."""

    def form(self, position: Position, draft: Action) -> Form | None:
        ends = {end for bridge in standing(position) for end in bridge}
        able = [
            unit
            for unit in position.friends(position.state.phasing)
            if unit.location in ends and within_reach(position, unit)
        ]
        filling = Filling(position, draft, "blow", "Blow a bridge")
        filling.units("unit", "Unit", able, proposed=able[:1])
        return filling.form("Blow it") if able else None

    def perform(self, play: Play, picks: Picked) -> None:
        unit = play.now.unit(picks.one("unit"))
        _blow(play, unit)
        if MOVED not in unit.marks:
            play.push(MoveOn(unit.id))
