"""17.12, 17.25, 17.26 Reinforcements that cost victory points."""

from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.muster import Muster
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.roll import Roll
from assistant.engine.state import Step
from assistant.games.angola.armies import COMMUNIST, EAST_GERMAN, SOUTH_AFRICAN
from assistant.games.angola.places import MAVINGA, any_beside
from assistant.games.angola.rulings import BOUGHT_REINFORCEMENTS, SET_UP_IS_TURN_ONE
from assistant.maybe import Maybe
from assistant.rules.cold_war_battles.upkeep import award
from assistant.rules.common.marks import arrival_key
from assistant.units import WAITING, Unit
from protocol.prompts import Action, Form, Note, Prompt

PRICES = {
    "2nd-para": 4,
    "2nd-mechanized": 3,
    "6th-infantry": 3,
    "21st-infantry": 3,
    "911th-infantry": 2,
    "91st-cavalry": 2,
    "2nd-swa": 1,
    "k-police": 1,
    "tgc-artillery": 4,
}
WITHOUT_DELAY = ("2nd-para", "2nd-swa")
EAST_GERMANS, EAST_GERMAN_PRICE = "east-germans", 3
FOR_SALE = (*PRICES, EAST_GERMANS)


def due_key(unit: Unit) -> str:
    """The turn of a unit that comes apart from its force."""
    return f"due/{unit.id}"


def confirming(filling: Filling, deed: str, *terms: Note) -> Form:
    """A form with no field goes off at one tap, before its price has been read."""
    filling.choose("sure", "Are you sure?", {"yes": deed}, "yes")
    return filling.form("Do it", hints=terms)


def markup(filling: Filling) -> int:
    """South Africa pays double unless the enemy is at Mavinga. Where that is not on the map, the players say."""
    threat = _threat(filling.position)
    if threat.value is None:
        return (
            1 if filling.choose("threat", "Is a Communist unit on or next to Mavinga?", ("yes", "no")) == "yes" else 2
        )
    return 1 if threat.surely else 2


def paid_markup(position: Position, picks: Picked) -> int:
    return 1 if _threat(position).surely or picks.one("threat") == "yes" else 2


def _threat(position: Position) -> Maybe:
    return any_beside(position, position.friends(COMMUNIST), MAVINGA)


@dataclass(frozen=True)
class Buying(Step):
    """A step in which its side may call for reinforcements."""

    def buying_forms(self, position: Position, side: str, draft: Action) -> list[Form]:
        if not position.is_on(BOUGHT_REINFORCEMENTS):
            return []
        return _east_german_forms(position, draft) if side == COMMUNIST else _sadf_forms(position, draft)

    def on_call_sadf(self, play: Play, picks: Picked) -> None:
        force = play.now.scenario.listed(picks.one("force"))
        price = PRICES[force.id] * paid_markup(play.now, picks)
        award(play, COMMUNIST, price, f"the call for the SADF {force.name}", "17.26")
        if force.id in WITHOUT_DELAY:
            _schedule(play, arrival_key(force.id), f"The {force.name}", max(play.state.turn, 1), "17.26")
        else:
            play.push(Delay(SOUTH_AFRICAN, arrival_key(force.id), f"The {force.name}", "17.26"))

    def on_call_east_german(self, play: Play, picks: Picked) -> None:
        play.push(Muster(COMMUNIST, (EAST_GERMANS,)), CallEastGerman())


def _sadf_forms(position: Position, draft: Action) -> list[Form]:
    forces = [force for force in position.scenario.forces if force.id in PRICES]
    unsold = [force for force in forces if not position.count(arrival_key(force.id))]
    filling = Filling(position, draft, "call-sadf", "More units")
    times = markup(filling)
    offers = {
        force.id: f"{force.name}: {PRICES[force.id] * times} VP{', no delay' * (force.id in WITHOUT_DELAY)}"
        for force in unsold
    }
    filling.choose("force", "Unit", offers)
    terms = Note("17.26", "The Communists get the points now, even if a delay of 1 to 3 turns outlasts the game.")
    return [filling.form("Call for it", hints=[terms])] * bool(unsold)


def _east_german_forms(position: Position, draft: Action) -> list[Form]:
    is_unlisted = position.scenario.force(EAST_GERMANS) and not position.units_of(EAST_GERMANS)
    terms = Note("17.12", f"South Africa gets {EAST_GERMAN_PRICE} VP now, and the unit comes in 1 to 3 turns.")
    form = confirming(Filling(position, draft, "call-east-german", "More units"), "Call for an East German unit", terms)
    return [form] if is_unlisted or _uncalled(position) else []


def _uncalled(position: Position) -> list[Unit]:
    waiting = [unit for unit in position.units_in(WAITING) if unit.nation == EAST_GERMAN]
    return [unit for unit in waiting if not position.count(due_key(unit))]


@dataclass(frozen=True)
class BuyAtTheStart(Buying, kind="angola.buy-at-the-start"):
    side: str

    def run(self, play: Play) -> None:
        if not self.buying_forms(play.now, self.side, Action("")):
            play.done()

    def sides(self, position: Position) -> tuple[str, ...]:
        return (self.side,)

    def describe(self, position: Position) -> Prompt:
        text = "They cost victory points. You may also call for them as any of your Reinforcement Phases begins."
        return Prompt(f"{position.side_name(self.side)}: call for more units?", text)

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        return Form("no-more", "Go on to the set-up"), *self.buying_forms(position, side, draft)

    def on_no_more(self, play: Play, picks: Picked) -> None:
        play.done()


@dataclass(frozen=True)
class CallEastGerman(Step, kind="angola.call-east-german"):
    """It follows the listing of the counters, and costs nothing if the players skipped that."""

    def run(self, play: Play) -> None:
        play.done()
        for unit in _uncalled(play.now)[:1]:
            award(play, SOUTH_AFRICAN, EAST_GERMAN_PRICE, "the call for an East German unit", "17.12")
            play.push(Delay(COMMUNIST, due_key(unit), "The East German unit", "17.12"))


@dataclass(frozen=True)
class Delay(Roll, kind="angola.delay"):
    side: str
    ledger: str
    """Where its turn is to be noted."""
    name: str
    case: str

    def sides(self, position: Position) -> tuple[str, ...]:
        return (self.side,)

    def describe(self, position: Position) -> Prompt:
        return Prompt("Roll for the delay", f"{self.name} is half the die in turns away, rounded up ({self.case}).")

    def rolled(self, play: Play, die: int) -> None:
        if not play.state.turn:
            play.cite(play.now.citing(SET_UP_IS_TURN_ONE))
        start = play.state.turn or int(play.now.is_on(SET_UP_IS_TURN_ONE))
        _schedule(play, self.ledger, self.name, start + (die + 1) // 2, self.case)
        play.done()


def _schedule(play: Play, ledger: str, name: str, turn: int, case: str) -> None:
    play.note(ledger, turn)
    is_late = turn > play.now.scenario.turns
    play.log(
        f"{name} would come after the last turn, and never does." if is_late else f"{name} comes on turn {turn}.", case
    )
