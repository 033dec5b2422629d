"""10.22, 10.24, 10.25 Which army headquarters may react, and their Reaction Ratings."""

from dataclasses import dataclass, replace

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.engine.roll import Roll
from assistant.engine.state import Step
from assistant.facts import Need, figure_key
from assistant.hexes import Hex
from assistant.rules.common.marks import FOR_NOW, MOVED
from assistant.rules.objective_moscow.alliances import US, alliance
from assistant.rules.objective_moscow.asking import ask_once
from assistant.rules.objective_moscow.movement.sight import is_in_plain_sight, public_name
from assistant.rules.objective_moscow.units import ARMY_HQ, is_on_the_ground
from assistant.units import ELIMINATED, Unit
from protocol.prompts import Action, Form, Mark, Note, Prompt

RATING = "reaction-rating/"
"""With an army headquarters' id, its chit."""
ALERTED = f"{FOR_NOW}alerted/"
"""With its id, the hex in which it began a Reaction Phase near the enemy."""
RADIUS_SKIPPED = "skipped/us-reaction-radius"
"""Only in games that were saved before `ask_once` kept the note."""
RATING_TABLE = (0, 1, 2, 2, 2, 3)
"""10.5, by the die."""
NEAR = 5
US_RADIUS = Need(
    figure_key("us-reaction-radius"),
    "Within how many hexes may a US-allied army HQ move units in the Reaction Phase (10.23)?",
    "number",
    least=0,
    most=30,
)


def rating(position: Position, unit: Unit) -> int | None:
    return position.count(RATING + unit.id)


def radius(position: Position, side: str) -> int | None:
    """10.23"""
    value = position.setting.value(US_RADIUS.fact) if alliance(side) == US else 1
    return value if isinstance(value, int) else None


@remembered
def army_headquarters(position: Position) -> list[Unit]:
    return [unit for unit in position.state.units.values() if unit.face.type == ARMY_HQ and unit.location != ELIMINATED]


@remembered
def is_near_the_phasing_side(position: Position, label: Hex) -> bool:
    """4.3"""
    stacks, phasing = position.stacks, position.state.phasing
    near = stacks.keys() & position.board.grid.around([label], NEAR)
    return any(unit.side == phasing for other in near for unit in stacks[other])


def title(position: Position, unit: Unit) -> str:
    """14.0 In words that every side may read."""
    return position.name_at(unit) if is_in_plain_sight(position, unit) else public_name(position, unit)


@dataclass(frozen=True)
class Alert(Roll, kind="om.alert"):
    """The start of a side's reaction."""

    side: str

    def run(self, play: Play) -> None:
        if self._unrated(play.now):
            return
        able = [unit for unit in self._near(play.now) if rating(play.now, unit)]
        for unit in able:
            play.note(ALERTED + unit.id, unit.location)
        is_wanted = able and radius(play.now, self.side) is None and not play.now.word(RADIUS_SKIPPED)
        if is_wanted and not ask_once(play, [US_RADIUS]):
            play.log("The players check the US-allied Reaction Radius themselves.", "10.23")
        play.done()

    def sides(self, position: Position) -> tuple[str, ...]:
        return (self.side,)

    def describe(self, position: Position) -> Prompt:
        first, *others = self._unrated(position)
        text = f"{title(position, first)} is near the enemy for the first time (10.24)."
        marks = (Mark("hexes", (first.location,), "warn"),) * is_in_plain_sight(position, first)
        return Prompt("Roll a Reaction Rating", text + f" {len(others)} more to roll." * bool(others), marks=marks)

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        unrated, (_, own) = self._unrated(position), super().forms(position, side, draft)
        which = (Note("10.24", f"The next is {position.name_at(unrated[0])}."),)
        return Form("roll", "Roll for all" if len(unrated) > 1 else "Roll"), replace(own, hints=which)

    def on_roll(self, play: Play, picks: Picked) -> None:
        for _ in self._unrated(play.now):
            self.rolled(play, play.throw())

    def rolled(self, play: Play, die: int) -> None:
        unit, chit = self._unrated(play.now)[0], RATING_TABLE[die - 1]
        play.note(RATING + unit.id, chit)
        play.log(f"{title(play.now, unit)} has a Reaction Rating of {chit}.", "10.24")

    def _near(self, position: Position) -> list[Unit]:
        own = (unit for unit in army_headquarters(position) if unit.side == self.side and MOVED not in unit.marks)
        return [unit for unit in own if is_on_the_ground(unit) and is_near_the_phasing_side(position, unit.location)]

    def _unrated(self, position: Position) -> list[Unit]:
        """23.24 The lowest hex first."""
        unrated = (unit for unit in self._near(position) if rating(position, unit) is None)
        return sorted(unrated, key=lambda unit: unit.location)


@dataclass(frozen=True)
class TransferChits(Step, kind="om.transfer-chits"):
    """10.25"""

    def run(self, play: Play) -> None:
        if len(set(self._chits(play.now).values())) < 2:
            play.done()

    def describe(self, position: Position) -> Prompt:
        return Prompt("Transfer commanders", "Any two army HQs that have Reaction Ratings may swap them (10.25).")

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling, chits = Filling(position, draft, "swap-ratings", "Swap two Ratings"), self._chits(position)
        for first in filling.units("one", "Army HQ", chits):
            filling.units("other", "Swaps with", [unit for unit in chits if chits[unit] != chits[first]])
        hints = [Note("10.25", f"{position.name_at(unit)}: {chit}") for unit, chit in chits.items()]
        return Form("keep-ratings", "Keep them as they are"), filling.form("Swap", hints=hints)

    def on_keep_ratings(self, play: Play, picks: Picked) -> None:
        play.done()

    def on_swap_ratings(self, play: Play, picks: Picked) -> None:
        position, chits = play.now, self._chits(play.now)
        one, other = (position.unit(picks.one(field)) for field in ("one", "other"))
        for unit, giver in ((one, other), (other, one)):
            play.note(RATING + unit.id, chits[giver])
            play.log(f"{title(position, unit)} now has a Reaction Rating of {chits[giver]}.", "10.25")

    def _chits(self, position: Position) -> dict[Unit, int]:
        own = (unit for unit in army_headquarters(position) if unit.side == position.state.phasing)
        return {unit: chit for unit in own if (chit := rating(position, unit)) is not None}
