"""15.0 Plotting nuclear attacks in secret."""

from dataclasses import dataclass
from itertools import permutations

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.games.bundeswehr.nuclear import (
    BLASTS,
    Shot,
    arsenal,
    keep_plot,
    may_plot,
    plot_key,
    plotted,
    restriction,
)
from assistant.hexes import Hex
from protocol.prompts import Action, Form, Mark, Note, Prompt

MOST_AT_ONCE = 3
ORDERS = {"".join(order): ", then ".join(order) for order in permutations("123")}
AS_PLOTTED = "123"


@dataclass(frozen=True)
class Plot(Step, kind="bundeswehr.plot"):
    """Both sides answer, even with nothing, so that answering tells the other nothing."""

    def run(self, play: Play) -> None:
        if not self.sides(play.now):
            play.done()

    def sides(self, position: Position) -> tuple[str, ...]:
        able = [side for side in position.all_sides if may_plot(position, side)]
        return tuple(side for side in able if not position.word(plot_key(side, position.state.turn)))

    def describe(self, position: Position) -> Prompt:
        text = (
            f"Out of the other player's sight, plot up to {MOST_AT_ONCE} attacks. They go off a turn from now (15.0)."
        )
        return Prompt("Plot nuclear attacks", text, secret=True)

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        """A device that both players share shows this form, so with nothing picked it tells nothing of any plot."""
        filling = Filling(position, draft, "plot", f"{position.side_name(side)} plot")
        labels = filling.hexes("hexes", "Impact hexes", count=(1, MOST_AT_ONCE), optional=True)
        shots = _pick_weapons(filling, side, labels)
        due = _pick_order(filling, side)
        marks = [ring for shot in shots for ring in _rings(position, *shot)]
        hints = [
            Note(bar.case, f"As things stand, the {weapon} on {label} would not go off: {bar.text}")
            for label, weapon in shots
            if (bar := restriction(position, side, label, weapon))
        ]
        if filling.picked("order"):
            hints.append(Note("15.0", f"Due now, in this order: {_in_words(due)}."))
        return (filling.form("Seal the plot" if labels else "Plot nothing", marks=marks, hints=hints),)

    def on_plot(self, play: Play, picks: Picked) -> None:
        side, turn = play.side, play.state.turn
        if order := picks.one("order"):
            keep_plot(play, side, turn - 1, _due(play.now, side, order))
        picked = [(label, picks.one(_field(label, n))) for label in picks.all("hexes") for n in range(MOST_AT_ONCE)]
        shots = [(label, weapon) for label, weapon in picked if weapon]
        keep_plot(play, side, turn, shots)
        play.log(f"The {play.now.side_name(side)} plot is sealed.", "15.0")
        play.confide(side, f"Your plot, to go off before turn {turn + 1}: {_in_words(shots)}.", "15.0")


def _in_words(shots: list[Shot]) -> str:
    return ", ".join(f"({number}) {weapon} on {label}" for number, (label, weapon) in enumerate(shots, 1)) or "nothing"


def _due(position: Position, side: str, order: str) -> list[Shot]:
    shots = dict(zip(AS_PLOTTED, plotted(position, side, position.state.turn - 1), strict=False))
    return [shots[number] for number in order if number in shots]


def _pick_order(filling: Filling, side: str) -> list[Shot]:
    """It is asked even after an empty plot, so that being asked tells nothing."""
    position = filling.position
    if not position.word(plot_key(side, position.state.turn - 1)):
        return []
    title = "Order for any attacks that you plotted last turn"
    return _due(position, side, filling.choose("order", title, ORDERS, AS_PLOTTED))


def _pick_weapons(filling: Filling, side: str, labels: tuple[Hex, ...]) -> list[Shot]:
    """Each hex takes one weapon, and may take more while the plot has room for them (15.41)."""
    position, spare = filling.position, MOST_AT_ONCE - len(labels)
    due = plotted(position, side, position.state.turn - 1)
    shots: list[Shot] = []
    for label in labels:
        for earlier in range(spare + 1):
            stocks = arsenal(position, side, due + shots)
            options = {weapon: weapon if left is None else f"{weapon} ({left})" for weapon, left in stocks.items()}
            title = f"{'Another weapon' if earlier else 'Weapon'} for {label}"
            if not (weapon := filling.choose(_field(label, earlier), title, options, optional=bool(earlier))):
                break
            shots.append((label, weapon))
            spare -= bool(earlier)
    return shots


def _field(label: Hex, earlier: int) -> str:
    return f"weapon/{label}/{earlier + 1}" if earlier else f"weapon/{label}"


def _rings(position: Position, label: Hex, weapon: str) -> list[Mark]:
    inner, outer = (position.board.grid.around([label], radius) for radius in BLASTS[weapon])
    return [Mark("hexes", tuple(sorted(outer - inner)), "warn"), Mark("hexes", tuple(sorted(inner)), "bad")]
