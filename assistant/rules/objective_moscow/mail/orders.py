"""23.13 The list of a side's attacks, each with its standing answers, made before any of them is rolled."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.engine.state import Step
from assistant.engine.transition import attempt, step_forms
from assistant.errors import Illegal, Impossible
from assistant.hexes import Hex
from assistant.rules.objective_moscow.units import is_on_the_ground
from protocol.prompts import Action, Form, Note

END_PHASE, STANDING = "end-phase", "standing"
MOST_HEXES = 24


@dataclass(frozen=True)
class Standing:
    """Answers to the prompts that an attack may lead to."""

    ways: tuple[Hex, ...] = ()
    """Hexes for retreats, displacements and advances to end in or pass through, the best first."""
    losses: tuple[str, ...] = ()
    advancing: tuple[str, ...] = ()


@dataclass(frozen=True)
class Order:
    action: Action
    words: str
    standing: Standing = Standing()


@dataclass(frozen=True)
class Orders(Step, kind="om.orders"):
    """It lies beneath the phase's own step, and only keeps the list."""

    side: str = ""
    """Set once the list is sealed."""
    standing: Standing = Standing()
    """For the attack in hand."""
    later: tuple[Order, ...] = ()

    def run(self, play: Play) -> None:
        play.done()


def orders_of(position: Position) -> Orders | None:
    return next((step for step in position.state.steps if isinstance(step, Orders)), None)


def are_taken(position: Position) -> bool:
    return orders_of(position) is not None


def listed(position: Position) -> tuple[Note, ...]:
    orders = orders_of(position)
    return tuple(Note("23.13", f"Then: {order.words}") for order in (orders.later if orders else ()))


def seal(play: Play, side: str) -> None:
    play.amend(Orders, lambda orders: replace(orders, side=side))


def planning_forms(position: Position, side: str, draft: Action) -> list[Form]:
    if not (orders := orders_of(position)):
        return []
    planned = _planned(position, side)
    further = [form for form in step_forms(planned, side, draft) if form.verb != END_PHASE] if planned else []
    return [_standing_form(position, side, orders, draft), *further]


def plan(play: Play, verb: str, picks: Picked) -> None:
    if verb == STANDING:
        _stand(play, Standing(picks.all("ways"), picks.all("losses"), picks.all("advancing")))
        return
    action, planned = Action(verb, picks.values), _planned(play.now, play.side)
    assert planned, "the form came from it"
    try:
        lines = attempt(planned, play.side, action, Random(0)).lines
    except Impossible:
        raise
    except Illegal as refusal:
        play.check(refusal.breaches)
        action = replace(action, overrides=refusal.breaches)
        lines = attempt(planned, play.side, action, Random(0)).lines
    words = next((line.text for line in lines if not line.aside), f"{verb.replace('-', ' ')}.")
    play.amend(Orders, lambda orders: replace(orders, later=(*orders.later, Order(action, words))))
    play.log(f"Listed to come next: {words}", "23.13")


def _stand(play: Play, standing: Standing) -> None:
    def amended(orders: Orders) -> Orders:
        if not orders.later:
            return replace(orders, standing=standing)
        return replace(orders, later=(*orders.later[:-1], replace(orders.later[-1], standing=standing)))

    play.amend(Orders, amended)
    play.log(f"To follow that attack: {'; '.join(_in_words(play.now, standing)) or 'nothing'}.", "23.13")


def _in_words(position: Position, standing: Standing) -> Iterator[str]:
    if standing.ways:
        yield f"go by {', '.join(standing.ways)}"
    for verb, names in (("lose first", standing.losses), ("advance with", standing.advancing)):
        if names:
            yield f"{verb} {', '.join(position.name_at(position.unit(name)) for name in names)}"


def _standing_form(position: Position, side: str, orders: Orders, draft: Action) -> Form:
    filling = Filling(position, draft, STANDING, "Say what follows the last attack")
    standing, own = orders.later[-1].standing if orders.later else orders.standing, position.friends(side)
    for name, label, units, given in (
        ("advancing", "Units that advance", list(filter(is_on_the_ground, own)), standing.advancing),
        ("losses", "Units to lose, in order", own, standing.losses),
    ):
        filling.units(name, label, units, proposed=position.on_map(given), most=len(own), optional=True)
    label = "Hexes to retreat or advance to, the best first"
    filling.hexes("ways", label, proposed=standing.ways, count=(1, MOST_HEXES), optional=True)
    hint = Note("23.12", "The defender picks any retreat of his that these hexes do not cover.")
    return filling.form("Note these", hints=[hint])


@remembered
def _planned(position: Position, side: str) -> Position | None:
    """The phase's own step, with the attacks that are on the list committed and none of them rolled."""
    planned, orders = _at_the_phase(position, side), orders_of(position)
    for order in orders.later if orders else ():
        try:
            planned = planned and _at_the_phase(attempt(planned, side, order.action, Random(0)).position, side)
        except Illegal:
            continue  # a correction has come between, and it will be dropped when its turn comes
    return planned


def _at_the_phase(position: Position, side: str) -> Position | None:
    steps = position.state.steps
    for depth in range(len(steps), 0, -1):
        cut = replace(position, state=replace(position.state, steps=steps[:depth]))
        if steps[depth - 1].is_phase and side in steps[depth - 1].sides(cut):
            return cut
    return None
