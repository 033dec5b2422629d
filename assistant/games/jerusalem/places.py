"""The hexes that Jerusalem's rules name, and the places that only the owner's map shows."""

from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.facts import OWNER, Fact, complete_key, hexside_key
from assistant.hexes import Hex
from assistant.setting import RIVER

CITY = ("2912", "2913", "3012", "3013")
NEW_CITY = ("2913", "3013")
"""Where Israeli units set up in every scenario."""
OLD_CITY, SCOPUS, AMMUNITION_HILL, AFULIA = "3012", "2811", "2812", "0111"
ISRAEL, EAST_BANK, TEL_AVIV, COAST = "israel", "east-bank", "tel-aviv", "coast"
BRIDGES = 4


def hexes_of(position: Position, place: str) -> frozenset[Hex]:
    """Empty, if the players skipped it and watch it themselves."""
    return position.board.place(place) or frozenset()


@dataclass(frozen=True)
class TraceJordan(Step, kind="jerusalem.trace-jordan"):
    """The only river runs round the edge of the east bank."""

    def run(self, play: Play) -> None:
        bank, neighbours = hexes_of(play.now, EAST_BANK), play.now.board.neighbours
        if bank and complete_key(RIVER) not in play.now.known.facts:
            shore = [
                hexside_key(RIVER, label, other) for label in bank for other in neighbours[label] if other not in bank
            ]
            play.learn(dict.fromkeys([*sorted(shore), complete_key(RIVER)], Fact(True, OWNER)))
        play.done()
