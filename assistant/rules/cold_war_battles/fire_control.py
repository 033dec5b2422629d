"""23.0 Fire Control: guns and air points that are aimed before the first attack."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.hexes import Hex
from assistant.rules.cold_war_battles.air import air_left, air_words, spend_air, strikes_bar
from assistant.rules.cold_war_battles.combat import Air, reaches
from assistant.rules.cold_war_battles.hooks import hooks
from assistant.rules.cold_war_battles.rulings import FIRE_CONTROL
from assistant.rules.cold_war_battles.units import is_suppressed
from assistant.rules.common.combat import adjacent_enemies
from assistant.rules.common.marks import ATTACKED, FOR_NOW
from assistant.units import Unit
from protocol.prompts import Action, Form, Mark, Note, Option, Prompt

AIM = f"{FOR_NOW}aim/"


def must_aim(position: Position, nation: str) -> bool:
    """A question about a position judges an attack alone, so this holds only once the side has had its chance."""
    return position.is_on(FIRE_CONTROL) and hooks(position).has_poor_fire_control(nation) and _has_begun(position)


def aim_of(position: Position, gun: Unit) -> Hex:
    return position.word(f"{AIM}gun/{gun.id}")


def aim_bar(position: Position, gun: Unit, labels: Collection[Hex]) -> Note | None:
    if not must_aim(position, gun.nation) or aim_of(position, gun) in labels:
        return None
    return Note("23.2", f"{position.name_at(gun)} was not aimed there at the start of the phase.")


def air_is_aimed(position: Position, side: str) -> bool:
    return must_aim(position, position.scenario.side(side).nations[0])


def supporting_kinds(position: Position, side: str) -> list[Air]:
    """12.3 Those that may give close support and final protective fire."""
    return [*[Air.TAC] * hooks(position).tac_supports(position, side), Air.GUNSHIP]


def air_for(position: Position, side: str, kind: Air, labels: Collection[Hex]) -> int:
    """The points that a side could use in a combat over these hexes."""
    if air_is_aimed(position, side):
        return sum(position.count(_air_key(side, kind, label)) or 0 for label in labels)
    return air_left(position, side, kind)


def commit_air(play: Play, side: str, points: Mapping[Air, int], labels: Collection[Hex]) -> None:
    """Points that were aimed were paid for then, and serve only one combat."""
    if not air_is_aimed(play.now, side):
        spend_air(play, side, points)
    for key in (_air_key(side, kind, label) for kind in Air for label in labels):
        if play.now.count(key):
            play.note(key, 0)


def aims(position: Position) -> tuple[Mark, ...]:
    """The markers on the map."""
    ledger = {key: value for key, value in position.state.ledger.items() if key.startswith(AIM) and value}
    labels = {str(value) for key, value in ledger.items() if key.startswith(f"{AIM}gun/")}
    labels |= {key.rpartition("/")[2] for key in ledger if key.startswith(f"{AIM}air/")}
    return (Mark("hexes", tuple(sorted(labels)), "info", "aimed at"),) if labels else ()


@dataclass(frozen=True)
class Aim(Step, kind="cwb.aim"):
    side: str

    def run(self, play: Play) -> None:
        if play.now.is_on(FIRE_CONTROL):
            play.note(f"{AIM}begun", 1)
        position = play.now
        is_late = position.count(f"{AIM}done/{self.side}") or any(
            ATTACKED in unit.marks for unit in position.state.units.values()
        )
        if is_late or not (self._targets(position) and (self._guns(position) or self._kinds(position))):
            play.done()

    def sides(self, position: Position) -> tuple[str, ...]:
        return (self.side,)

    def describe(self, position: Position) -> Prompt:
        title = "Aim your fire" if self.side == position.state.phasing else "Aim your final protective fire"
        return Prompt(title, "What is not aimed now cannot fire from afar in this phase (23.2).", marks=aims(position))

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "aim", "Aim")
        for label in filling.hexes("at", "At", map(Option, self._targets(position)), anywhere=False):
            able = [gun for gun in self._guns(position) if reaches(position, gun, position.stacks[label])]
            guns = filling.units("guns", "Guns", able, most=len(able), optional=True) if able else []
            points = [
                filling.number(kind, kind.label, 0, air_left(position, side, kind), 0) for kind in self._kinds(position)
            ]
            return filling.form("Aim", ready=bool(guns) or any(points)), Form("no-more", "That is all")
        return filling.form(), Form("no-more", "That is all")

    def on_aim(self, play: Play, picks: Picked) -> None:
        label, guns = picks.one("at"), play.now.on_map(picks.all("guns"))
        points = {kind: picks.number(kind) for kind in self._kinds(play.now) if picks.number(kind)}
        if points and self.side == play.state.phasing:
            aimed = sum(air_for(play.now, self.side, kind, [label]) for kind in Air)
            play.check(filter(None, [strikes_bar(play.now, self.side, aimed + sum(points.values()))]))
        for gun in guns:
            play.note(f"{AIM}gun/{gun.id}", label)
        for kind, count in points.items():
            play.note(_air_key(self.side, kind, label), air_for(play.now, self.side, kind, [label]) + count)
        spend_air(play, self.side, points)
        play.log(
            f"Aimed at {label}: {', '.join(filter(None, [*map(play.now.name_at, guns), air_words(points)]))}.", "23.2"
        )

    def on_no_more(self, play: Play, picks: Picked) -> None:
        play.note(f"{AIM}done/{self.side}", 1)

    def _targets(self, position: Position) -> list[Hex]:
        defenders = position.enemies(position.state.phasing)
        is_attacker = self.side == position.state.phasing
        return sorted({unit.location for unit in defenders if is_attacker or adjacent_enemies(position, unit)})

    def _guns(self, position: Position) -> list[Unit]:
        guns = filter(hooks(position).is_artillery, position.friends(self.side))
        free = [gun for gun in guns if not (is_suppressed(gun) or adjacent_enemies(position, gun))]
        return [gun for gun in free if must_aim(position, gun.nation) and not aim_of(position, gun)]

    def _kinds(self, position: Position) -> list[Air]:
        is_attacker = self.side == position.state.phasing
        kinds = [Air.TAC, Air.SAC, Air.GUNSHIP] if is_attacker else supporting_kinds(position, self.side)
        return [kind for kind in kinds if air_is_aimed(position, self.side) and air_left(position, self.side, kind)]


def _has_begun(position: Position) -> bool:
    return bool(position.count(f"{AIM}begun"))


def _air_key(side: str, kind: Air, label: Hex) -> str:
    return f"{AIM}air/{side}/{kind}/{label}"
