"""21.4 The Korea Minigame: its defenders, and its two capitals."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.games.objective_moscow.winning import Victory
from assistant.maybe import Maybe, any_of
from assistant.rules.common.places import FindPlace
from assistant.rules.common.scoring import draw_words
from assistant.rules.objective_moscow.alliances import NORTH_KOREA, SOUTH_KOREA
from assistant.rules.objective_moscow.chapter import Chapter, Factor
from assistant.rules.objective_moscow.geography import BROKEN, ROUGH, URBAN, hexes_in, is_in
from assistant.rules.objective_moscow.nations import victory
from assistant.rules.objective_moscow.nations.capture import has_captured
from assistant.rules.objective_moscow.nations.territory import named
from assistant.switches import Ruling, Switch, Topic
from assistant.units import Unit
from protocol.prompts import Mark, Note
from protocol.views import Entry, SideScore

STALEMATE_IS_A_DRAW = Ruling(
    "stalemate-is-a-draw",
    "21.4",
    on="If neither side holds the other's capital, or each does, the game is a draw.",
    off="If neither side holds the other's capital, or each does, Victory Points decide.",
    topic=Topic.SCORE,
)
HOMES = {NORTH_KOREA: ("north-korea", "pyongyang", "wonsan"), SOUTH_KOREA: ("south-korea", "seoul", "pusan", "inchon")}
"""Each side's country, with the cities that are in it whether or not its border has been entered."""
GOALS = {NORTH_KOREA: "seoul", SOUTH_KOREA: "pyongyang"}
_ENEMIES = {NORTH_KOREA: SOUTH_KOREA, SOUTH_KOREA: NORTH_KOREA}
DOUBLED, TRIPLED = Fraction(2), Fraction(3)


class Defenders(Chapter):
    def landmarks(self, position: Position) -> Iterable[str]:
        return [country for country, *_ in HOMES.values()]

    def terrain_factor(self, position: Position, defender: Unit, terrain: str) -> Factor | None:
        if terrain in (ROUGH, BROKEN) and (defender.nation, defender.face.type) == ("north-korean", "infantry"):
            return Factor(TRIPLED, Note("21.4", f"North Korean infantry in {terrain} terrain"))
        if terrain != URBAN or is_in(position, defender.location, *HOMES[_ENEMIES[defender.side]]).surely:
            return None
        at_home = is_in(position, defender.location, *HOMES[defender.side])
        if at_home.value is None:
            return Factor(DOUBLED, Note("21.4", "Urban (unchecked: tripled if it is in the defender's country)"))
        return Factor(TRIPLED, Note("21.4", "Urban, in its own country")) if at_home.surely else None


def _holds_its_goal(position: Position, side: str) -> Maybe:
    """The players say that it does, or does not, by adjusting its score."""
    if adjustment := position.adjustment(side):
        return Maybe(adjustment > 0)
    labels = hexes_in(position, GOALS[side])
    return any_of(has_captured(position, side, label) for label in labels) if labels else Maybe(None)


class ByCapitals(Victory):
    measure = "enemy capitals"
    case = "21.4"

    @property
    def switches(self) -> tuple[Switch, ...]:
        return (STALEMATE_IS_A_DRAW,)

    def side_scores(self, position: Position) -> Iterator[SideScore]:
        for side, city in GOALS.items():
            holds = _holds_its_goal(position, side).value
            words = {True: "Held", False: "Not held", None: "Not known"}[holds]
            entry = Entry(named([city]), words, "21.4", marks=(Mark("hexes", tuple(hexes_in(position, city))),))
            yield SideScore(side, position.side_name(side), None if holds is None else int(holds), (entry,))

    def verdict(self, position: Position, verb: str) -> str | None:
        held = {side: _holds_its_goal(position, side).value for side in GOALS}
        if None in held.values():
            return None
        winners = [side for side in GOALS if held[side]]
        if len(winners) == 1:
            return f"The {position.side_name(winners[0])} side {verb}: it holds {named([GOALS[winners[0]]])}."
        if not position.is_on(STALEMATE_IS_A_DRAW):
            return victory.verdict(position, verb)
        return f"{draw_words(verb)}: {'each' if winners else 'neither'} side holds the other's capital."

    def objectives(self, position: Position) -> Iterator[Mark]:
        for side, city in GOALS.items():
            if labels := tuple(hexes_in(position, city)):
                yield Mark("hexes", labels, "warn" if _holds_its_goal(position, side).surely else "info", named([city]))

    def before_verdict(self) -> Iterable[Step]:
        return map(FindPlace, GOALS.values())
