"""23.23, 23.24 Carrying out a side's listed attacks on the other player's host, as far as its orders reach."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from random import Random

from assistant.engine.play import Outcome, Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.engine.transition import attempt, preview, step_forms
from assistant.errors import Illegal
from assistant.rules.objective_moscow.mail.orders import END_PHASE, Orders, Standing, orders_of
from assistant.rules.objective_moscow.mail.stocks import STOCKS
from protocol.prompts import Action, Form


def follow_orders(position: Position, dice: Random) -> Outcome | None:
    """The next thing that needs nobody's tap, if there is one."""
    if (step := position.step) is None:
        return None
    for side in step.sides(position)[:1]:
        if not step.is_phase and [form.verb for form in step_forms(position, side, Action(""))] == ["roll", "die"]:
            return attempt(position, side, Action("roll"), dice)
    orders = orders_of(position)
    if not orders or orders.side not in step.sides(position):
        return None
    if step.is_phase:
        return _next_attack(position, orders, dice)
    for action in _answers(position, step, orders.side, orders.standing):
        try:
            return attempt(position, orders.side, action, dice)
        except Illegal:
            continue
    return None


def _next_attack(position: Position, orders: Orders, dice: Random) -> Outcome:
    play, first = Play(position, orders.side, dice), next(iter(orders.later), None)
    play.amend(Orders, lambda _: Orders(orders.side, first.standing, orders.later[1:]) if first else Orders())
    try:
        return play.outcome.then(attempt(play.now, orders.side, first.action if first else Action(END_PHASE), dice))
    except Illegal as refusal:
        what = f"This order cannot be carried out: {first.words}" if first else "The phase cannot end yet."
        play.log(f"{what} {refusal.breaches[0].text}", refusal.breaches[0].case)
        if not first:
            play.erase(STOCKS)  # any further attack needs a page that nobody has seen
        return play.outcome


def _answers(position: Position, step: Step, side: str, standing: Standing) -> Iterator[Action]:
    """The best first. With none that is legal, the prompt waits for its side's next letter."""
    forms = {form.verb: form for form in step_forms(position, side, Action(""))}
    if "retreat" in forms:
        yield from _retreats(position, step, side, forms["retreat"], standing)
    for unit in position.on_map(_offered(forms.get("displace"))):
        ends = step.destinations(position, unit)
        yield from filter(None, (step.carrying(position, unit, end) for end in standing.ways if end in ends))
    yield from _losses(forms, standing)
    for unit in position.on_map(name for name in standing.advancing if name in _offered(forms.get("advance"))):
        ends = step.destinations(position, unit)
        wanted = [*(end for end in standing.ways if end in ends), *list(ends)[:1]]
        yield from filter(None, (step.carrying(position, unit, end) for end in wanted))
    yield from (Action(verb) for verb in ("leave", "stay") if verb in forms)


def _losses(forms: Mapping[str, Form], standing: Standing) -> Iterator[Action]:
    """An exchange in the air is paid all at once, so it takes as many of the list as that needs (23.22)."""
    lost: tuple[str, ...] = ()
    for name in standing.losses:
        if name in _offered(forms.get("reduce")):
            yield Action("reduce", {"units": (name,)})
        if name in _offered(forms.get("lose")):
            yield Action("lose", {"units": (lost := (*lost, name))})


def _retreats(position: Position, step: Step, side: str, form: Form, standing: Standing) -> Iterator[Action]:
    """To each listed hex that is a legal end, by way of any others that are listed."""
    party = form.fields[0].value
    for unit in position.on_map(party[:1]):
        for end in (end for end in standing.ways if end in step.destinations(position, unit)):
            action = Action("retreat", {"units": party, "route": (end,)})
            while not (shown := preview(position, side, action)).ready:
                taps = action.picks["route"]
                forks = [option.value for option in shown.fields[-1].options if option.value not in taps]
                if not forks:
                    break
                fork = next((way for way in standing.ways if way in forks), forks[0])
                action = replace(action, picks=action.picks | {"route": (*taps, fork)})
            yield action


def _offered(form: Form | None) -> list[str]:
    return [option.value for option in form.fields[0].options] if form else []
