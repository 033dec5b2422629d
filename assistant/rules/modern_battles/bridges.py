"""Where the bridges are, and which still stand. A blown one leaves the river that was under it."""

from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.engine.rules import Ledger
from assistant.engine.state import Step
from assistant.facts import OWNER, Fact, complete_key, hexside_key
from assistant.files.sheets import two_hexes
from assistant.hexes import Hex
from assistant.labels import tidy_label
from assistant.rules.common.hooks import Errand
from assistant.setting import BRIDGE, RIVER, Changes
from protocol.prompts import Action, Form, Mark, Note, Prompt

Bridge = tuple[Hex, ...]
"""Its two ends."""

BLOWN = "blown"


def bridge_key(bridge: Bridge) -> str:
    return f"bridge/{_ends(bridge)}"


def bridge_name(bridge: Bridge) -> str:
    return f"bridge {_ends(bridge)}"


@remembered
def fates(position: Position) -> dict[Bridge, str]:
    """What has become of each bridge that is known to be printed on the map: "" if nothing has."""
    before = position.scenario.special.each("blown_bridges", _typed_ends, ())
    printed = position.known.board.hexsides(BRIDGE)
    return {bridge: position.word(bridge_key(bridge)) or BLOWN * (_ends(bridge) in before) for bridge in printed}


def blown(position: Position) -> list[Bridge]:
    return [bridge for bridge, fate in fates(position).items() if fate == BLOWN]


def without_bridges(gone: list[Bridge]) -> Changes:
    return frozenset((hexside_key(layer, *bridge), layer == RIVER) for bridge in gone for layer in (BRIDGE, RIVER))


def bridge_ledgers(position: Position, words: dict[str, str]) -> dict[str, Ledger]:
    return {bridge_key(bridge): Ledger(bridge_name(bridge).capitalize(), words) for bridge in fates(position)}


def are_all_known(position: Position) -> bool:
    return complete_key(BRIDGE) in position.known.facts


@dataclass(frozen=True)
class FindBridges(Step, kind="mb.find-bridges"):
    """Before the game, because a move never stops to ask."""

    count: int = 0
    """If the rulebook says how many there are."""

    def run(self, play: Play) -> None:
        if are_all_known(play.now):
            play.done()
        elif len(fates(play.now)) >= self.count > 0:
            self.on_no_more(play, Picked({}))

    def sides(self, position: Position) -> tuple[str, ...]:
        return position.all_sides

    def describe(self, position: Position) -> Prompt:
        bridges = fates(position)
        tally = f"{len(bridges)} of {self.count}" if self.count else len(bridges)
        text = (
            f"Tap the hexes at the two ends of each bridge on your map. They are kept with your copy. So far: {tally}."
        )
        return Prompt("Where are the bridges?", text, marks=tuple(Mark("hexes", bridge, "good") for bridge in bridges))

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        ways_out = [] if self.count else [Form("no-more", "That is all of them")]
        return _bridge_form(position, draft, "Bridge"), *ways_out, Form("later", "Skip the rest")

    def on_bridge(self, play: Play, picks: Picked) -> None:
        _learn_bridge(play, picks.all("ends"))

    def on_no_more(self, play: Play, picks: Picked) -> None:
        play.learn({complete_key(BRIDGE): Fact(True, OWNER)})
        play.done()

    def on_later(self, play: Play, picks: Picked) -> None:
        play.log("The players watch for the other bridges themselves, and name each as a unit reaches it.")
        play.done()


class NameBridge(Errand):
    """For players who skipped saying where the bridges are."""

    def form(self, position: Position, draft: Action) -> Form | None:
        return None if are_all_known(position) else _bridge_form(position, draft, "A unit has reached a bridge")

    def perform(self, play: Play, picks: Picked) -> None:
        _learn_bridge(play, picks.all("ends"))


def _bridge_form(position: Position, draft: Action, label: str) -> Form:
    filling = Filling(position, draft, "bridge", label)
    ends = filling.hexes("ends", "The two ends of the bridge", count=(2, 2))
    apart = len(ends) == 2 and position.board.distance(*ends) > 1
    return filling.form(ready=not apart, notes=[Note("", f"Hexes {' and '.join(ends)} do not touch.")] * apart)


def _learn_bridge(play: Play, bridge: Bridge) -> None:
    play.learn({hexside_key(layer, *bridge): Fact(True, OWNER) for layer in (BRIDGE, RIVER)})
    play.log(f"Kept with your copy: {bridge_name(bridge)}.")


def _ends(bridge: Bridge) -> str:
    return "/".join(sorted(bridge))


def _typed_ends(text: str) -> str:
    return "/".join(sorted(map(tidy_label, two_hexes(text))))
