"""The objectives, squares, embassies and bridges. The owner taps them as places, or gives them as terrain."""

from collections.abc import Iterator
from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.engine.state import Step
from assistant.games.budapest.armies import is_overt
from assistant.hexes import Hex
from assistant.maybe import YES, Maybe, known
from assistant.needs import place_need
from assistant.rules.common.places import FindPlace

OBJECTIVE, SQUARE, BRIDGE = "objective", "square", "bridge"
OBJECTIVES, SQUARES, EMBASSIES = "objectives", "squares", "embassies"
RADIO_STATION, STATUE, AIRPORT, BRIDGES = "radio-station", "stalin-statue", "tokol-airport", "bridges"

PLACE_OF = {BRIDGE: BRIDGES, SQUARE: SQUARES, OBJECTIVE: OBJECTIVES}


def hexes_of(position: Position, place: str) -> frozenset[Hex]:
    """As far as they are known."""
    return position.known.board.place(place) or frozenset()


@remembered
def tapped(position: Position) -> dict[Hex, str]:
    """The terrain that the places give their hexes. A square with an objective in it is an objective."""
    layers = (*PLACE_OF.items(), (OBJECTIVE, EMBASSIES), (OBJECTIVE, RADIO_STATION))
    return {label: terrain for terrain, place in layers for label in hexes_of(position, place)}


def ground(position: Position, label: Hex) -> str | None:
    """Under any rubble."""
    printed = position.known.board.terrain(label)
    return printed if printed == OBJECTIVE else tapped(position).get(label, printed)


def ground_in(position: Position, label: Hex, terrains: tuple[str, ...]) -> Maybe:
    terrain = ground(position, label)
    return known(terrain in terrains) if terrain else position.known.terrain_in(label, terrains)


def _is(position: Position, label: Hex, terrain: str) -> Maybe:
    found, place = ground(position, label), PLACE_OF[terrain]
    if found or position.known.board.place(place) is not None:
        return known(found == terrain)
    return Maybe(None, lambda: [place_need(position.game, place)])


def is_objective(position: Position, label: Hex) -> Maybe:
    return _is(position, label, OBJECTIVE)


def is_rallying_point(position: Position, label: Hex) -> Maybe:
    """An objective or a square, where the rising gathers (16.11, 16.12)."""
    return _is(position, label, OBJECTIVE) | _is(position, label, SQUARE)


@remembered
def objective_hexes(position: Position) -> dict[Hex, Maybe]:
    """Those that may be."""
    found = {label: is_objective(position, label) for label in position.known.board.neighbours}
    return {label: sure for label, sure in found.items() if sure.possibly}


def closed_embassies(position: Position) -> frozenset[Hex]:
    """16.33"""
    return frozenset() if is_overt(position) else hexes_of(position, EMBASSIES)


def occupied(position: Position, side: str) -> list[Hex]:
    """15.4 Nobody occupies a closed embassy by passing through it."""
    return sorted({unit.location for unit in position.friends(side)} - closed_embassies(position))


def is_bridge(position: Position, label: Hex) -> Maybe:
    """One that was tapped as a square or an objective as well is both."""
    return YES if label in hexes_of(position, BRIDGES) else _is(position, label, BRIDGE)


def questions(position: Position, *terrains: str) -> Iterator[Step]:
    """None for a terrain that a fully taught map shows already."""
    shown = set(map(position.known.board.terrain, position.known.board.neighbours))
    for terrain in terrains:
        if None in shown or terrain not in shown:
            place = PLACE_OF[terrain]
            yield FindPlace(place, f"which hexes are {place}, wherever their terrain has not been entered.")


@dataclass(frozen=True)
class FindCity(Step, kind="budapest.find-city"):
    """What the set-up needs."""

    def run(self, play: Play) -> None:
        rule = "the embassies are objectives" if is_overt(play.now) else "no unit may end a phase in an embassy"
        embassies = FindPlace(EMBASSIES, f"{rule} (16.33).")
        play.done(*questions(play.now, OBJECTIVE, SQUARE), embassies)
