"""4.2 The Combat Phase: declaring attacks."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.hexes import Hex
from assistant.rules.common.hooks import hooks
from assistant.rules.objective_moscow.combat import attacks, nuclear
from assistant.rules.objective_moscow.combat.battle import Battle, has_punch, is_missile
from assistant.rules.objective_moscow.combat.chances import forecast, with_chances
from assistant.rules.objective_moscow.combat.ground import GroundFight, commit
from assistant.rules.objective_moscow.combat.reckoning import Reckoning
from assistant.rules.objective_moscow.combat.resolution import battle_marks
from assistant.rules.objective_moscow.combat.samurai import is_samurai
from assistant.rules.objective_moscow.combat.strikes import NuclearFight
from assistant.rules.objective_moscow.combat.tables import MOST_POINTS
from assistant.rules.objective_moscow.phase import Phase
from assistant.rules.objective_moscow.units import is_naval
from assistant.units import Unit, ids_of
from protocol.prompts import Action, Form, Mark, Note, Option, Prompt

Bar = Callable[[Position, Unit, Hex], Note | None]


@dataclass(frozen=True)
class CombatPhase(Phase, kind="om.combat"):
    def run(self, play: Play) -> None:
        """After a combat it waits, so that the result stays in view."""
        position = play.now
        if not (play.state.last_combat or attacks.open_hexes(position) or _nuclear_hexes(position)) and not (
            list(hooks(position).left_undone(position)) or self.errand_forms(position, Action(""))
        ):
            play.log("No unit can attack.", "11.11")
            play.done()

    def describe(self, position: Position) -> Prompt:
        hexes = tuple(attacks.open_hexes(position))
        text = "Tap the hex to attack." if hexes else "No attack is left to make."
        notes = tuple(hooks(position).reminders(position))
        return Prompt(position.phase_name, text, notes=notes, marks=(Mark("hexes", hexes),) * bool(hexes))

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        strike = [_nuclear_form(position, draft)] if nuclear.is_allowed(position) else []
        return _form(position, draft), Form("end-phase", "End combat"), *strike, *self.errand_forms(position, draft)

    def on_attack(self, play: Play, picks: Picked) -> None:
        battle = _battle(play.now, picks)
        play.check(attacks.breaches(play.now, battle))
        commit(play, GroundFight(battle), "Attack", "11.0")

    def on_nuclear(self, play: Play, picks: Picked) -> None:
        battle = _battle(play.now, picks)
        play.check(nuclear.breaches(play.now, battle))
        commit(play, NuclearFight(battle), "Nuclear attack", "12.0")


def _battle(position: Position, picks: Picked) -> Battle:
    target = picks.one("target")
    on = picks.all("ships") or ids_of(attacks.enemy_stacks(position, position.state.phasing)[target])
    return Battle(picks.all("attackers"), on, target, picks.number("points"))


def _form(position: Position, draft: Action) -> Form:
    filling = Filling(position, draft, "attack", "Attack")
    battle = _pick(filling, attacks.open_hexes(position), attacks.bar)
    if not (battle and battle.on):
        return _unready(filling, battle)
    return filling.form(
        "Attack",
        notes=attacks.breaches(position, battle),
        marks=battle_marks(position, battle),
        working=forecast(Reckoning(position, battle, is_committed=False)) if battle.by else None,
        hints=_hints(position, battle),
    )


def _nuclear_form(position: Position, draft: Action) -> Form:
    filling = Filling(position, draft, "nuclear", "Nuclear attack")
    battle = _pick(filling, _nuclear_hexes(position), nuclear.bar)
    if not (battle and battle.on and battle.by):
        return _unready(filling, battle)
    most = sum(map(nuclear.capability, battle.attackers(position))) or MOST_POINTS
    left = nuclear.stockpile(position, position.state.phasing)
    points = filling.number("points", f"Nuclear Points, of {left} left", 1, most, max(min(most, left, MOST_POINTS), 1))
    battle = Battle(battle.by, battle.on, battle.target, points or 1)
    return filling.form(
        "Launch",
        notes=nuclear.breaches(position, battle),
        marks=battle_marks(position, battle),
        working=with_chances(nuclear.reading(position, battle)),
        hints=[Note("12.31", "One nuclear attack in six loses the game for whoever makes it.")],
    )


def _nuclear_hexes(position: Position) -> list[Hex]:
    side = position.state.phasing
    if not (nuclear.is_allowed(position) and nuclear.stockpile(position, side)):
        return []
    return [
        label
        for label in attacks.enemy_stacks(position, side)
        if any(not nuclear.bar(position, unit, label) for unit in attacks.near(position, side, label))
        and attacks.open_to_attack(position, side, label)
    ]


def _pick(filling: Filling, hexes: list[Hex], bar: Bar) -> Battle | None:
    """The defenders are picked by their hex, so that no option tells of a camouflaged one."""
    position, side = filling.position, filling.position.state.phasing
    if not (picked := filling.hexes("target", "Hex to attack", map(Option, hexes))):
        return None
    target = picked[0]
    if not (defenders := attacks.enemy_stacks(position, side).get(target, [])):
        return Battle((), (), target)
    if is_naval(defenders[0]) and len(defenders) > 1:
        afloat = attacks.open_to_attack(position, side, target)
        defenders = filling.units("ships", "Naval units", afloat, among=defenders, proposed=afloat, most=len(defenders))
    able = [unit for unit in attacks.near(position, side, target) if not bar(position, unit, target)]
    manned = {unit.location for unit in able if has_punch(unit)}
    useful = [unit for unit in able if has_punch(unit) or (is_missile(unit) and unit.location in manned)]
    every = position.friends(side)
    attackers = filling.units("attackers", "Attackers", able, among=every, proposed=useful or able, most=len(every))
    return Battle(ids_of(attackers), ids_of(defenders), target)


def _unready(filling: Filling, battle: Battle | None) -> Form:
    position = filling.position
    if battle and battle.target not in attacks.enemy_stacks(position, position.state.phasing):
        return filling.form("Attack", ready=False, notes=[Note("11.11", f"No enemy defends {battle.target}.")])
    return filling.form("Attack")


def _hints(position: Position, battle: Battle) -> Iterator[Note]:
    if attacks.barriers(position, battle).value is None:
        yield Note("5.4", "Unchecked: no land unit attacks across a blocked or all-sea hexside.")
    if any(map(is_samurai, battle.attackers(position))):
        yield Note("13.4", "Samurai are eliminated on any result but De.")
