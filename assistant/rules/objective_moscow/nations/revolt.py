"""16.5 The revolt of the Soviet Union's other peoples."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.roll import Roll
from assistant.engine.rules import Ledger
from assistant.engine.state import INTERPHASE, Step
from assistant.hexes import Hex
from assistant.maybe import Maybe
from assistant.rules.objective_moscow.alliances import CHINESE, SOVIET, US, held_against
from assistant.rules.objective_moscow.chapter import Chapter, Factor
from assistant.rules.objective_moscow.geography import URBAN
from assistant.rules.objective_moscow.marks import REBEL
from assistant.rules.objective_moscow.nations.capture import Taken, taken, zones_in
from assistant.rules.objective_moscow.nations.rebellion import Rebel, is_in_the_south, may_revolt
from assistant.rules.objective_moscow.nations.reliability import row_for
from assistant.rules.objective_moscow.nations.territory import inside, perhaps_inside
from assistant.rules.objective_moscow.units import is_hq, is_on_the_ground
from assistant.switches import Option, Ruling, Topic
from assistant.units import Unit
from protocol.prompts import Action, Form, Note, Prompt
from protocol.views import Entry

SOVIET_REVOLT = Option(
    "soviet-revolt",
    "16.5",
    on="Once in the game, the US side may roll for a revolt in the Soviet south.",
    off="There is no revolt in the Soviet Union.",
)
HALVED_TWICE = Ruling(
    "halved-twice",
    "16.52",
    on="In Severe Discontent, a surrounded division attacks at half of the half that Discontent leaves it.",
    off="In Severe Discontent, a surrounded division attacks at half strength.",
    topic=Topic.ATTACK,
)

REVOLT, REVOLT_ENDS = "revolt", "revolt-ends"
"""The result, and the last Game-Turn of any discontent."""
NO_EFFECT, DISCONTENT, SEVERE, REBELLION = "no-effect", "discontent", "severe-discontent", "rebellion"
RESULTS = {NO_EFFECT: "No Effect", DISCONTENT: "Discontent", SEVERE: "Severe Discontent", REBELLION: "Rebellion"}
TABLE = (*[(NO_EFFECT, 0)] * 3, (DISCONTENT, 1), (SEVERE, 1), (SEVERE, 2), (REBELLION, 0), (REBELLION, 0))
"""Each result, with the Game-Turns that it lasts."""
CITIES, DIVISIONS = 4, 8
HALF = Fraction(1, 2)


def _cities_are_lost(position: Position) -> Maybe:
    us, chinese = (taken(position, side, URBAN, ("ussr",)) for side in (US, CHINESE))
    return Taken(us.hexes + chinese.hexes, us.is_all and chinese.is_all).at_least(CITIES)


def _south_is_invaded(position: Position) -> Maybe:
    labels = [
        unit.location
        for unit in position.friends(US)
        if is_on_the_ground(unit) and not is_hq(unit) and unit.nation != "iranian" and is_in_the_south(unit)
        if unit.location in perhaps_inside(position, "ussr") and position.rules.is_supplied(position, unit)
    ]
    sure = tuple(label for label in labels if label in inside(position, "ussr"))
    return Taken(sure, len(labels) < DIVISIONS).at_least(DIVISIONS)


_MODIFIERS = {
    "cities": (1, f"{CITIES} or more Soviet urban hexes are captured", _cities_are_lost),
    "divisions": (2, f"{DIVISIONS} or more supplied divisions, not Iranian, are in the USSR on SW", _south_is_invaded),
}


@dataclass(frozen=True)
class OfferRevolt(Step, kind="om.offer-revolt"):
    def run(self, play: Play) -> None:
        if play.now.word(REVOLT) or not play.now.is_on(SOVIET_REVOLT):
            play.done()

    def sides(self, position: Position) -> tuple[str, ...]:
        return (US,)

    def describe(self, position: Position) -> Prompt:
        return Prompt("Revolt?", notes=(Note("16.51", "The US side may roll for a revolt, once in the game."),))

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling, notes = Filling(position, draft, "revolt", "Announce a revolt"), []
        for name, (amount, words, holds) in _MODIFIERS.items():
            if (value := holds(position).value) is None:
                filling.choose(name, f"Is it true that {words}?", ("yes", "no"))
            else:
                notes.append(Note("16.52", f"+{amount} if {words}: {'yes' if value else 'no'}."))
        return Form("wait", "Not this turn"), filling.form("Announce it", hints=notes)

    def on_wait(self, play: Play, picks: Picked) -> None:
        play.done()

    def on_revolt(self, play: Play, picks: Picked) -> None:
        play.log("The US side announces a revolt.", "16.51")
        modifier = 0
        for name, (amount, words, holds) in _MODIFIERS.items():
            if picks.one(name) == "yes" or holds(play.now).surely:
                play.log(f"+{amount}: {words}{', say the players' * bool(picks.one(name))}.", "16.52")
                modifier += amount
        play.done(RollRevolt(modifier))


@dataclass(frozen=True)
class RollRevolt(Roll, kind="om.roll-revolt"):
    modifier: int

    def sides(self, position: Position) -> tuple[str, ...]:
        return (US,)

    def describe(self, position: Position) -> Prompt:
        table = "Up to 3: nothing. 4: Discontent. 5: Severe Discontent. 6: the same for two turns. 7 or 8: Rebellion."
        return Prompt("Revolt", f"Roll one die, {self.modifier:+}.", notes=(Note("16.52", table),))

    def rolled(self, play: Play, die: int) -> None:
        if (row := row_for(play, die + self.modifier, len(TABLE))) is None:
            return
        result, turns = TABLE[row]
        play.note(REVOLT, result)
        play.note(REVOLT_ENDS, play.state.turn + turns - 1)
        play.log(f"Revolt: {die} {self.modifier:+} gives {_in_words(play.now)}.", "16.52")
        play.done(FollowRevolt())


@dataclass(frozen=True)
class FollowRevolt(Step, kind="om.follow-revolt"):
    def run(self, play: Play) -> None:
        play.done(*[Rebel()] * (play.now.word(REVOLT) == REBELLION))


def _in_words(position: Position) -> str:
    result = position.word(REVOLT)
    until = f", to the end of turn {position.count(REVOLT_ENDS) or 0}" * (result in (DISCONTENT, SEVERE))
    return RESULTS.get(result, result) + until


def _mood(position: Position, unit: Unit) -> str:
    is_on = position.state.turn <= (position.count(REVOLT_ENDS) or 0)
    return position.word(REVOLT) if is_on and may_revolt(unit) else ""


def _may_be_surrounded(position: Position, unit: Unit) -> bool:
    """Ground that it could not enter closes the ring as well."""
    enemies = held_against(position, unit.side)
    return all(
        label in enemies or zones_in(position, label).keys() - {SOVIET}
        for label in position.setting.crossings(unit.location)
    )


class Revolt(Chapter):
    badges = (REBEL,)
    switches = (SOVIET_REVOLT, HALVED_TWICE)

    def opening_steps(self, position: Position) -> Iterator[Step]:
        if position.state.phase == INTERPHASE:
            yield OfferRevolt()

    def allowance_factors(self, position: Position, unit: Unit) -> Iterator[Factor]:
        if _mood(position, unit) == SEVERE:
            yield Factor(HALF, Note("16.52", "Severe Discontent"))

    def attack_bar(self, position: Position, unit: Unit, target: Hex) -> Note | None:
        if _mood(position, unit) == SEVERE and not _may_be_surrounded(position, unit):
            return Note("16.52", "In Severe Discontent, it attacks only if it is surrounded.")
        return None

    def attack_factors(self, position: Position, unit: Unit, target: Hex) -> Iterator[Factor]:
        if (mood := _mood(position, unit)) in (DISCONTENT, SEVERE):
            is_twice = mood == SEVERE and position.is_on(HALVED_TWICE)
            yield Factor(HALF * HALF if is_twice else HALF, Note("16.52", RESULTS[mood]))

    def ledgers(self, position: Position) -> Mapping[str, Ledger]:
        if not position.is_on(SOVIET_REVOLT):
            return {}
        return {
            REVOLT: Ledger("The result of the revolt", RESULTS, sequel=(FollowRevolt(),)),
            REVOLT_ENDS: Ledger("The last turn of Soviet discontent"),
        }

    def ledger_entries(self, position: Position) -> Iterator[Entry]:
        if position.is_on(SOVIET_REVOLT):
            yield Entry("Revolt", _in_words(position) or "Not yet announced", "16.5")
