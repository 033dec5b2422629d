"""12.2 Bridge Demolition."""

from collections.abc import Collection
from dataclasses import dataclass

from assistant.engine.forms import Picked
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.engine.roll import Roll
from assistant.facts import hexside_key
from assistant.games.bundeswehr.armies import NATO, SOVIET
from assistant.games.bundeswehr.exhaustion import is_exhausted
from assistant.hexes import Hex
from assistant.rules.modern_battles.bridges import BLOWN, Bridge, NameBridge, blown, bridge_key, bridge_name, fates
from assistant.setting import Changes
from protocol.prompts import Action, Form, Mark, Prompt

WIRED, INTACT = "wired", "intact"
FATES = {WIRED: "Still wired", INTACT: "Intact for good", BLOWN: "Blown"}
BLOWS_UP_TO = 3


@remembered
def wired(position: Position) -> list[Bridge]:
    return [] if is_exhausted(position) else [bridge for bridge, fate in fates(position).items() if fate in ("", WIRED)]


def cut_roads(position: Position) -> Changes:
    """A blown bridge leaves a river hexside like any other (12.23), so no road crosses it."""
    return frozenset((hexside_key("road", *bridge), False) for bridge in blown(position))


def offer_demolition(play: Play, path: Collection[Hex]) -> None:
    play.push(*(Demolition(bridge) for bridge in wired(play.now) if any(end in path for end in bridge)))


@dataclass(frozen=True)
class Demolition(Roll, kind="bundeswehr.demolition"):
    bridge: Bridge

    def run(self, play: Play) -> None:
        if self.bridge not in wired(play.now):
            play.done()

    def sides(self, position: Position) -> tuple[str, ...]:
        return (NATO,)

    def describe(self, position: Position) -> Prompt:
        text = f"A Soviet unit has reached it. This is your only chance: it falls on 1 to {BLOWS_UP_TO} (12.2)."
        return Prompt(f"Blow {bridge_name(self.bridge)}?", text, marks=(Mark("hexes", self.bridge, "warn", "bridge"),))

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        return *super().forms(position, side, draft), Form("spare", "Leave it standing")

    def rolled(self, play: Play, die: int) -> None:
        if die <= BLOWS_UP_TO:
            self._settle(play, BLOWN, "is blown, and is now a plain river hexside", "12.23")
        else:
            self._settle(play, INTACT, "holds, and stands for the rest of the game", "12.24")

    def on_spare(self, play: Play, picks: Picked) -> None:
        self._settle(play, INTACT, "is left standing for the rest of the game", "12.2")

    def _settle(self, play: Play, fate: str, words: str, case: str) -> None:
        play.note(bridge_key(self.bridge), fate)
        play.log(f"The {bridge_name(self.bridge)} {words}.", case)
        play.done()


class ReachBridge(NameBridge):
    def form(self, position: Position, draft: Action) -> Form | None:
        return None if is_exhausted(position) else super().form(position, draft)

    def perform(self, play: Play, picks: Picked) -> None:
        super().perform(play, picks)
        bridge = tuple(sorted(picks.all("ends")))
        # In its own phase NATO may be naming a bridge only to cross it.
        if play.state.phasing == SOVIET or any(unit.location in bridge for unit in play.now.friends(SOVIET)):
            play.push(Demolition(bridge))
