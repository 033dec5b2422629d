"""6.22, 18.4 Who holds a hex.

The ledger has an entry only for a hex that is held by another side than its country's, so a move behind one's own
lines writes nothing, and one beyond them writes a line for each hex that changes hands.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import Correction
from assistant.engine.state import Step
from assistant.game import NEUTRAL
from assistant.hexes import Hex
from assistant.maybe import Maybe, known
from assistant.needs import MOST_HEXES
from assistant.rules.common.hooks import Way
from assistant.rules.objective_moscow.alliances import NATION_IN, friendly_sides, on_the_ground, side_of_country
from assistant.rules.objective_moscow.chapter import Chapter
from assistant.rules.objective_moscow.geography import country_of, is_in
from assistant.rules.objective_moscow.units import is_on_the_ground
from assistant.units import Unit
from protocol.prompts import Action, Form, Note

HELD_BY = "held-by/"
"""With a hex, the side whose land units were the last in it."""
UNTAKEN = "untaken"


def holder(position: Position, label: Hex) -> str | None:
    """The side whose land units are in it or were the last to pass through, or else whose country it is in.

    "" for nobody's, and None if that turns on a border that has not been entered.
    """
    if stack := on_the_ground(position).get(label):
        return stack[0].side
    return last_through(position, label) or owner(position, label)


def last_through(position: Position, label: Hex) -> str:
    """ "" if it has not left the hands of its own country."""
    return position.word(HELD_BY + label)


def owner(position: Position, label: Hex) -> str | None:
    """The side whose country it is in."""
    country = country_of(position, label)
    return country and side_of_country(position, country)


def is_friendly(position: Position, side: str, label: Hex) -> Maybe:
    if (held := holder(position, label)) is None:
        return Maybe(None, lambda: is_in(position, label, *NATION_IN).needs)
    return known(held == side or held in friendly_sides(position, side))


def take(play: Play, takers: Mapping[Hex, str]) -> None:
    """Give each hex to a side, or with "" back to its country."""
    position = play.now
    entries = {
        HELD_BY + label: "" if side == owner(position, label) else side
        for label, side in takers.items()
        if side != last_through(position, label)
    }
    if changes := {key: side for key, side in entries.items() if side != position.word(key)}:
        ledger = play.state.ledger | changes
        for key in (key for key, side in changes.items() if not side):
            del ledger[key]
        play.change(ledger=ledger)


def _take_occupied(play: Play) -> None:
    stacks = on_the_ground(play.now).items()
    take(play, {label: stack[0].side for label, stack in stacks if stack[0].side != NEUTRAL})


@dataclass(frozen=True)
class TakeOccupied(Step, kind="om.take-occupied"):
    """A unit that was set up or typed into a hex came by no path, and still holds the hex after it has left."""

    def run(self, play: Play) -> None:
        _take_occupied(play)
        play.done()


def _control_form(position: Position, draft: Action) -> Form:
    filling = Filling(position, draft, "correct-control", "Set who holds some hexes")
    filling.hexes("hexes", "Hexes", count=(1, MOST_HEXES))
    sides = {side.id: side.name for side in position.scenario.sides}
    filling.choose("side", "Last to pass through", sides | {UNTAKEN: "Nobody: they are their own country's"})
    return filling.form(
        "Correct", hints=[Note("18.4", "A unit in a hex, or a lone Zone of Control, still comes first.")]
    )


def _correct_control(play: Play, picks: Picked) -> None:
    labels, side = sorted(picks.all("hexes")), picks.one("side")
    take(play, dict.fromkeys(labels, "" if side == UNTAKEN else side))
    who = "no invader" if side == UNTAKEN else f"the {play.now.side_name(side)} side"
    play.log(f"Corrected by hand: {who} holds {', '.join(labels)}.", "18.4")


class Control(Chapter):
    corrections: Mapping[str, Correction] = {"correct-control": (_control_form, _correct_control)}

    def opening_steps(self, position: Position) -> Iterable[Step]:
        return (TakeOccupied(),)

    def entered(self, play: Play, unit: Unit, path: Sequence[Hex], way: Way) -> None:
        if is_on_the_ground(unit) and unit.side != NEUTRAL:
            take(play, dict.fromkeys(path[-1:] if way in (Way.FLIGHT, Way.DROP) else path, unit.side))

    def keep_in_step(self, play: Play) -> None:
        _take_occupied(play)
