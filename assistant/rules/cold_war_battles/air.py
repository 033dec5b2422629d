"""12.0 Air points: choosing them, counting them, and what air defense leaves of them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.hexes import Hex
from assistant.plurals import counted
from assistant.rules.cold_war_battles.combat import Air
from assistant.rules.cold_war_battles.hooks import hooks
from assistant.rules.cold_war_battles.units import AIR_DEFENSE, is_suppressed
from assistant.rules.common.differential import Part
from assistant.units import Unit
from protocol.prompts import Action, Form, Note, Prompt

AIR_DEFENSE_RANGE = 2


def air_key(side: str, kind: Air) -> str:
    """Points left until the side's next Reinforcement Phase (12.9)."""
    return f"air/{side}/{kind}"


def air_left(position: Position, side: str, kind: Air) -> int:
    return position.count(air_key(side, kind)) or 0


def spend_air(play: Play, side: str, points: Mapping[Air, int]) -> None:
    for kind, count in points.items():
        play.note(air_key(side, kind), max(air_left(play.now, side, kind) - count, 0))


def give_air(play: Play, side: str, points: Mapping[Air, int], case: str) -> None:
    """In place of any that are left (12.8)."""
    play.erase(f"air/{side}/")
    for kind, count in points.items():
        play.note(air_key(side, kind), count)
    play.log(f"{play.now.side_name(side)} air points: {air_words(points) or 'none'}.", case)


def strikes_bar(position: Position, side: str, points: int, hexes: int = 1) -> Note | None:
    most = hooks(position).most_strikes(side)
    if most is None or points <= most * hexes:
        return None
    return Note("12.6", f"This side may use at most {counted(most, 'airstrike')} against one hex.")


def air_words(points: Mapping[Air, int]) -> str:
    return ", ".join(f"{count} {kind.label}" for kind, count in points.items() if count)


def air_defense_near(
    position: Position, side: str, labels: Iterable[Hex], within: int = AIR_DEFENSE_RANGE
) -> list[Unit]:
    """That of the side's enemy, unless it is suppressed."""
    units = [unit for unit in position.enemies(side) if unit.face.type == AIR_DEFENSE and not is_suppressed(unit)]
    labels = [label for label in labels if label in position.board]
    return [unit for unit in units if any(position.board.distance(unit.location, label) <= within for label in labels)]


def air_parts(position: Position, side: str, points: Mapping[Air, int], labels: Iterable[Hex]) -> Iterator[Part]:
    low: dict[Air, int] = {kind: count for kind, count in points.items() if kind != Air.SAC}
    if sac := points.get(Air.SAC):
        yield sac, Note("12.3", f"SAC adds {sac}")
    if total := sum(low.values()):
        if guards := air_defense_near(position, side, labels):
            text = f"{air_words(low)}: {total // 2}, halved by the air defense in {guards[0].location}"
            yield total // 2, Note("12.12", text)
        else:
            yield total, Note("12.3", f"{air_words(low)}: {total}")


@dataclass(frozen=True)
class ChooseAir(Step, kind="cwb.choose-air"):
    """A side takes its points in any mix of some kinds of marker."""

    side: str
    points: int
    kinds: tuple[Air, ...]
    case: str
    besides: tuple[tuple[Air, int], ...] = ()
    """What it gets without a choice."""

    def run(self, play: Play) -> None:
        if not self.points or len(self.kinds) == 1:
            self._take(play, {self.kinds[0]: self.points})

    def sides(self, position: Position) -> tuple[str, ...]:
        return (self.side,)

    def describe(self, position: Position) -> Prompt:
        text = f"They last until your next Reinforcement Phase. Take no more than you have markers for ({self.case})."
        return Prompt(f"Choose {counted(self.points, 'air point')}", text)

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        """The first kind gets whatever the others leave, so the usual choice is one tap."""
        filling, (first, *others), left = Filling(position, draft, "air", "Air points"), self.kinds, self.points
        for kind in others:
            left -= filling.number(kind, kind.label, 0, left, 0) or 0
        filling.number(first, first.label, 0, left, left)
        return (filling.form("Take them"),)

    def on_air(self, play: Play, picks: Picked) -> None:
        self._take(play, {kind: picks.number(kind) for kind in self.kinds})

    def _take(self, play: Play, points: dict[Air, int]) -> None:
        besides = dict(self.besides)
        give_air(
            play, self.side, {kind: besides.get(kind, 0) + points.get(kind, 0) for kind in besides | points}, self.case
        )
        play.done()
