"""23.2 Dice from the stock sales of a day that is yet to come, which the other player looks up."""

import re
from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.interruptions import Held, Interrupted
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.rules.objective_moscow.mail import orders
from protocol.prompts import Action, Form, Note, Prompt

STOCKS = "stocks/"
DAY, READER, SALES = f"{STOCKS}day", f"{STOCKS}reader", f"{STOCKS}sales"


def die_for(sales: int, faces: int = 6) -> int:
    return sales % faces or faces


def next_die(play: Play, faces: int) -> int:
    """From the figures that have been looked up. With none left, the action waits for more."""
    first, _, rest = play.now.word(SALES).partition(" ")
    if not first:
        raise Interrupted(LookUp)
    play.note(SALES, rest)
    play.log(f"Sales of {first} give {die_for(int(first), faces)}.", "23.2", aside=True)
    return die_for(int(first), faces)


@dataclass(frozen=True)
class LookUp(Held, kind="om.look-up"):
    """The side that needs a die first lists the rest of its attacks, and names the day."""

    def sides(self, position: Position) -> tuple[str, ...]:
        return (position.word(READER) or self.side,)

    def describe(self, position: Position) -> Prompt:
        if day := position.word(DAY):
            text = f"Read down the stocks of {day} in alphabetical order, from where you left off (23.23)."
            return Prompt("Look up the dice", text, notes=orders.listed(position))
        text = "Name a day that is yet to come on which the exchange is open, and then write your letter (23.22)."
        if orders.are_taken(position):
            text = f"List all your attacks now, each with what is to follow it (23.13). {text}"
        return Prompt("The dice come by mail", text, notes=orders.listed(position))

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        if position.word(DAY):
            return (_sales_form(position, draft),)
        filling = Filling(position, draft, "day", "Name the day")
        filling.text("day", "The day of the stock sales")
        planning = orders.planning_forms(position, side, draft)
        return *planning[:1], filling.form("That is all my orders" if planning else "Name it"), *planning[1:]

    def handle(self, play: Play, verb: str, picks: Picked) -> None:
        if verb in ("day", "sales"):
            super().handle(play, verb, picks)
        else:
            orders.plan(play, verb, picks)

    def on_day(self, play: Play, picks: Picked) -> None:
        day = " ".join(picks.one("day").split())
        play.note(DAY, day)
        play.note(READER, next(side for side in play.now.all_sides if side != self.side))
        play.log(f"{play.now.side_name(self.side)} names the stock sales of {day} for the dice.", "23.2")
        orders.seal(play, self.side)

    def on_sales(self, play: Play, picks: Picked) -> None:
        figures = " ".join(_figures(picks.one("sales")))
        play.tells = True
        play.log(f"Sales in hundreds on {play.now.word(DAY)}: {figures}.", "23.2")
        play.note(SALES, f"{play.now.word(SALES)} {figures}".strip())
        play.done()


def _sales_form(position: Position, draft: Action) -> Form:
    filling = Filling(position, draft, "sales", "Stock sales")
    figures = _figures(filling.text("sales", "Sales in hundreds, like 112 120 347"))
    faults = [
        Note("23.23", f"{figure!r} is not a figure of three digits. Pass over such stocks.")
        for figure in figures
        if not re.fullmatch(r"[1-9][0-9]{2}", figure)
    ]
    hint = Note("", "Give one for each die that is wanted. You will be asked if more are.")
    return filling.form("Use these", ready=bool(figures) and not faults, notes=faults[:1], hints=[hint])


def _figures(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)
