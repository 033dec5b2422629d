"""16.4, 16.6, 16.8, 16.9, 16.15 Points for hexes and for NATO's help, and the ends of the game."""

from collections.abc import Iterator
from dataclasses import dataclass

from assistant.engine.forms import Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.games.budapest.armies import HUNGARIAN, SOVIET, is_overt, nato_intervenes
from assistant.games.budapest.city import (
    AIRPORT,
    BRIDGE,
    EMBASSIES,
    RADIO_STATION,
    STATUE,
    hexes_of,
    is_bridge,
    is_objective,
    objective_hexes,
    occupied,
    questions,
)
from assistant.games.budapest.losses import ShowLostHeadquarters
from assistant.games.budapest.rulings import OPEN_EMBASSIES_COUNT
from assistant.hexes import Hex
from assistant.maybe import Maybe, all_of, known
from assistant.rules.cold_war_battles.hooks.sequence import Holding
from assistant.rules.cold_war_battles.upkeep import award
from assistant.rules.common.places import FindPlace
from assistant.rules.common.scoring import Verdict
from assistant.search import cheapest_paths
from protocol.prompts import Action, Form, Mark, Prompt

LANDMARKS = {
    RADIO_STATION: ("The Radio Station", {SOVIET: 2, HUNGARIAN: 4}),
    STATUE: ("The statue of Stalin", {SOVIET: 1, HUNGARIAN: 2}),
    AIRPORT: ("The road to Tokol Airport", {SOVIET: 2, HUNGARIAN: 1}),
}
COVERT_PRICE, OVERT_PRICE = 10, 20
EVEN_TURN, EARLY_POINTS, LATE_POINTS = 5, 10, 5


def holdings(position: Position, side: str) -> Iterator[Holding]:
    held, case = occupied(position, side), "16.4" if side == SOVIET else "16.6"
    if not held:
        return
    for place, (name, points) in LANDMARKS.items():
        if (labels := position.board.place(place)) is None:
            yield Holding(f"{name}, which has not been entered", None, case)
        elif labels.intersection(held):
            yield Holding(name, points[side], case, tuple(sorted(labels)))
    named = {label for place in LANDMARKS for label in hexes_of(position, place)}
    others = {label: is_objective(position, label) for label in held if label not in named}
    if any(sure.value is None for sure in others.values()):
        yield Holding("The objectives, which have not been entered", None, case)
    elif objectives := tuple(label for label, sure in others.items() if sure.surely):
        yield Holding("Other objectives", len(objectives), case, objectives)
    if side == HUNGARIAN and is_overt(position):
        yield from _bridges_held(position)


def _bridges_held(position: Position) -> Iterator[Holding]:
    ours, theirs = occupied(position, HUNGARIAN), occupied(position, SOVIET)
    if any(is_bridge(position, label).value is None for label in ours + theirs):
        yield Holding("The bridges, which have not been entered", None, "16.6")
    if held := [each for each in _bridges(position) if each.intersection(ours) and each.isdisjoint(theirs)]:
        yield Holding("Bridges", len(held), "16.6", tuple(sorted(label for each in held for label in each)))


def _bridges(position: Position) -> set[frozenset[Hex]]:
    """Bridge hexes that touch are one bridge."""
    labels = {label for label in position.board.neighbours if is_bridge(position, label).surely}

    def along(label: Hex) -> list[tuple[Hex, int]]:
        return [(other, 1) for other in position.board.neighbours[label] if other in labels]

    return {frozenset(cheapest_paths({label: 0}, along).costs) for label in labels}


def marks(position: Position) -> Iterator[Mark]:
    named = {label: name for place, (name, _) in LANDMARKS.items() for label in hexes_of(position, place)}
    others = [label for label, sure in objective_hexes(position).items() if sure.surely and label not in named]
    yield Mark("hexes", tuple(sorted(others)), "warn")
    yield from (Mark("hexes", (label,), "warn", name) for label, name in sorted(named.items()))
    if is_overt(position):
        yield Mark("hexes", tuple(sorted(label for each in _bridges(position) for label in each)), "info")


def pay_for_nato(play: Play) -> None:
    """It goes by what has been paid, so that an option that is changed later is paid for or refunded."""
    price = OVERT_PRICE if is_overt(play.now) else COVERT_PRICE * nato_intervenes(play.now)
    paid = sum(each.amount for each in play.state.adjustments if each.case == "16.15")
    level = "overt" if is_overt(play.now) else "covert" if price else "no"
    award(play, SOVIET, price - paid, f"{level} NATO intervention", "16.15")


@dataclass(frozen=True)
class FindLandmarks(Step, kind="budapest.find-landmarks"):
    """Only the score needs them."""

    def run(self, play: Play) -> None:
        play.done(*map(FindPlace, LANDMARKS), *questions(play.now, BRIDGE) if is_overt(play.now) else ())


def before_verdict() -> tuple[Step, ...]:
    return ShowLostHeadquarters(), FindLandmarks()


def end_game(play: Play, case: str) -> None:
    play.done(*before_verdict(), Verdict(case))


@dataclass(frozen=True)
class QuickEnd(Step, kind="budapest.quick-end"):
    """At the end of a Game-Turn. On a map that leaves it open, the players say."""

    def run(self, play: Play) -> None:
        if (is_taken := _is_taken(play.now)).value is not None:
            play.cite(*play.now.deciding(OPEN_EMBASSIES_COUNT, lambda position: _is_taken(position).value))
            (self.on_taken if is_taken.surely else self.on_play_on)(play, Picked({}))

    def sides(self, position: Position) -> tuple[str, ...]:
        return position.all_sides

    def describe(self, position: Position) -> Prompt:
        return Prompt("Do the Soviets hold every objective?", "If they do, the Quick Game ends now (16.9).")

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        return Form("play-on", "No: play on"), Form("taken", "Yes: end the game")

    def on_play_on(self, play: Play, picks: Picked) -> None:
        play.done()

    def on_taken(self, play: Play, picks: Picked) -> None:
        turn = play.state.turn
        play.log("The Soviets hold every objective, so the Quick Game ends.", "16.9")
        if not any(each.case == "16.9" for each in play.state.adjustments):
            award(play, SOVIET, EARLY_POINTS * (turn < EVEN_TURN), f"the city fell by turn {turn}", "16.9")
            award(play, HUNGARIAN, LATE_POINTS * (turn > EVEN_TURN), f"the city held out until turn {turn}", "16.9")
        end_game(play, "16.9")


def _is_taken(position: Position) -> Maybe:
    needs_embassies = is_overt(position) and position.is_on(OPEN_EMBASSIES_COUNT)
    spared = frozenset[Hex]() if needs_embassies else hexes_of(position, EMBASSIES)
    wanted = {label: sure for label, sure in objective_hexes(position).items() if label not in spared}
    left = [wanted[label] for label in wanted.keys() - occupied(position, SOVIET)]
    all_held = known(bool(wanted)) & all_of(~sure for sure in left)
    if position.board.place(EMBASSIES) is not None:
        return all_held
    if needs_embassies:
        return all_held & Maybe(None)  # they may be hexes that were not tapped as objectives
    # The objectives that are left could be the embassies.
    most = position.game.places[EMBASSIES].count
    return Maybe(None) if left and sum(sure.surely for sure in left) <= most else known(bool(wanted) and not left)
