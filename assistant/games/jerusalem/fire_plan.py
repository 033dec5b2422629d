"""17.0 and 18.0: every barrage and airstrike is committed before the first attack."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.engine.rules import SUPPRESSED, Attack, Ledger
from assistant.engine.state import Step
from assistant.games.jerusalem.armies import ISRAELI
from assistant.games.jerusalem.places import OLD_CITY
from assistant.hexes import Hex
from assistant.plurals import counted
from assistant.rules.common.combat import adjacent, arrows
from assistant.rules.common.marks import FOR_NOW
from assistant.rules.common.odds import with_odds
from assistant.rules.modern_battles.air import air_left
from assistant.rules.modern_battles.attack_form import barrage_hints, proposed_attackers
from assistant.rules.modern_battles.attacks import attack_breaches, attacker_breaches, opponents
from assistant.rules.modern_battles.combat import Combat
from assistant.rules.modern_battles.differential import Reckoning
from assistant.rules.modern_battles.marks import air_key
from assistant.rules.modern_battles.obligations import open_to_attack
from assistant.rules.modern_battles.tables import open_tables
from assistant.units import Unit, ids_of
from protocol.prompts import Action, Form, Mark, Note, Option, Prompt

CASE = "18.0"
AIRSTRIKE = 5
MOST_STRIKES = 3
_COMMITTED, _AIM, _STRIKES = f"{FOR_NOW}committed", f"{FOR_NOW}aim/", f"{FOR_NOW}strikes/"
LEDGERS = {_COMMITTED: Ledger("Fire in this phase", {"yes": "Held to its plan", "no": "Left to the players"})}


def promised(position: Position, defenders: Sequence[Unit]) -> Attack | None:
    """Less any gun that has since been silenced."""
    if not _is_committed(position):
        return None
    labels = {unit.location for unit in defenders}
    guns = [gun for label in sorted(labels) for gun in _aimed_at(position, label)]
    able = [gun for gun in guns if not any(attacker_breaches(position, gun, defenders))]
    return Attack(ids_of(able), ids_of(defenders), AIRSTRIKE * sum(_strikes(position, label) for label in labels))


def gun_bar(position: Position, gun: Unit, defenders: Sequence[Unit]) -> Note | None:
    labels, aim = {unit.location for unit in defenders}, position.word(_AIM + gun.id)
    if OLD_CITY in labels:
        return Note("19.33", "No gun fires on the Old City.")
    if not _is_committed(position) or aim in labels or opponents(position, gun):
        return None
    if aim or not adjacent(position, gun, defenders[0]):
        return Note(CASE, f"{position.name_at(gun)} was committed against {aim or 'no hex'}.")
    return None


def attack_bars(combat: Combat) -> Iterator[Note]:
    position, air = combat.position, combat.attack.air
    if air and position.state.phasing != ISRAELI:
        yield Note("17.0", "Only Israel has airstrikes.")
    elif air and OLD_CITY in combat.hexes and len(combat.hexes) == 1:
        yield Note("19.32", "No airstrike falls on the Old City.")
    elif air % AIRSTRIKE:
        yield Note("17.11", f"An airstrike is {AIRSTRIKE} points, and cannot be divided.")
    elif air > AIRSTRIKE * MOST_STRIKES * len(set(combat.hexes) - {OLD_CITY}):
        yield Note("17.12", f"At most {MOST_STRIKES} airstrikes attack one hex.")
    plan = promised(position, combat.defenders)
    if plan and (air != plan.air or not set(plan.by) <= set(combat.attack.by)):
        yield Note(CASE, f"The fire committed against it is {_words(position, plan.by, plan.air // AIRSTRIKE)}.")


def unfired(position: Position) -> Iterator[Note]:
    """Fire on a hex that the enemy has left is lost (7.83)."""
    for label in _planned(position) if _is_committed(position) else ():
        plan = promised(position, open_to_attack(position, label))
        if plan and (plan.by or plan.air) and (not attack_breaches(Combat(position, plan))):
            yield Note(CASE, f"Still to fall on {label}: {_words(position, plan.by, plan.air // AIRSTRIKE)}.")


@dataclass(frozen=True)
class PlanFire(Step, kind="jerusalem.plan-fire"):
    def run(self, play: Play) -> None:
        if _is_committed(play.now):
            play.done()
        elif not _targets(play.now):
            play.note(_COMMITTED, "yes")
            play.done()

    def describe(self, position: Position) -> Prompt:
        planned = _planned(position)
        spare = f" Airstrikes left: {_strikes_left(position)}." if air_left(position, position.state.phasing) else ""
        text = f"Tap each target, and what fires on it. Nothing can be added once the attacks begin ({CASE}).{spare}"
        notes = [Note("", f"On {label}: {_plan_words(position, label)}.") for label in planned]
        marks = [Mark("arrow", (gun.location, label), "bad") for label in planned for gun in _aimed_at(position, label)]
        marks += [
            Mark("hexes", (label,), "bad", f"{count} air") for label in planned if (count := _strikes(position, label))
        ]
        return Prompt("Commit every barrage and airstrike", text, notes=tuple(notes), marks=tuple(marks))

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        return _aim_form(position, draft), Form("commit", "Commit" if _planned(position) else "No barrages")

    def on_aim(self, play: Play, picks: Picked) -> None:
        label = picks.one("target")
        for gun in _aimed_at(play.now, label):
            play.note(_AIM + gun.id, "")
        for name in picks.all("guns"):
            play.note(_AIM + name, label)
        play.note(_STRIKES + label, picks.number("strikes"))
        play.log(f"Planned for {label}: {_plan_words(play.now, label)}.", CASE, aside=True)

    def on_commit(self, play: Play, picks: Picked) -> None:
        position, planned = play.now, _planned(play.now)
        play.note(_COMMITTED, "yes")
        play.note(air_key(play.side), AIRSTRIKE * sum(_strikes(position, label) for label in planned))
        play.log(f"Fire is committed against {', '.join(planned) or 'no hex'}.", CASE)
        for gun in (unit for label in planned for unit in position.stacks[label] if unit.is_gun):
            play.mark([gun], SUPPRESSED)
            play.log(f"{position.name_at(gun)} is suppressed, and gives no final protective fire in this turn.", CASE)


def _is_committed(position: Position) -> bool:
    return position.word(_COMMITTED) == "yes"


def _aim_form(position: Position, draft: Action) -> Form:
    filling = Filling(position, draft, "aim", "Aim")
    label = "".join(filling.hexes("target", "Target", map(Option, _targets(position)), anywhere=False))
    if not label:
        return filling.form("Add to the plan")
    defenders, able = position.stacks[label], _guns_for(position, label)
    guns = filling.units("guns", "Guns", able, proposed=_aimed_at(position, label), most=len(able), optional=True)
    most = min(_strikes_left(position) + _strikes(position, label), MOST_STRIKES)
    strikes = filling.number("strikes", "Airstrikes", 0, most, _strikes(position, label)) if most else 0
    # The odds are those of the attack that this fire is most likely to support.
    attackers = dict.fromkeys([*proposed_attackers(position, defenders), *guns])
    combat = Combat(position, Attack(ids_of(attackers), ids_of(defenders), AIRSTRIKE * (strikes or 0)))
    aims = {gun: aim for gun in able if (aim := position.word(_AIM + gun.id)) not in ("", label)}
    taken = [Note("", f"{position.name_at(gun)} is aimed at {aim} so far.") for gun, aim in aims.items()]
    return filling.form(
        "Add to the plan",
        marks=arrows(guns, combat, "bad"),
        working=with_odds(Reckoning(combat), open_tables(combat), True) if attackers or strikes else None,
        hints=[*barrage_hints(combat), *taken],
    )


@remembered
def _targets(position: Position) -> list[Hex]:
    labels = {unit.location for unit in position.enemies(position.state.phasing)} - {OLD_CITY}
    has_air = air_left(position, position.state.phasing) >= AIRSTRIKE
    return sorted(label for label in labels if has_air or _guns_for(position, label))


def _guns_for(position: Position, label: Hex) -> list[Unit]:
    """One that is bound to attack its neighbours needs no plan."""
    guns = [unit for unit in position.friends(position.state.phasing) if unit.is_gun and not opponents(position, unit)]
    return [gun for gun in guns if not any(attacker_breaches(position, gun, position.stacks[label]))]


def _aimed_at(position: Position, label: Hex) -> list[Unit]:
    return position.on_map(
        key.removeprefix(_AIM) for key, aim in position.state.ledger.items() if aim == label and key.startswith(_AIM)
    )


def _strikes(position: Position, label: Hex) -> int:
    return position.count(_STRIKES + label) or 0


def _strikes_left(position: Position) -> int:
    planned = sum(_strikes(position, label) for label in _planned(position))
    return max(air_left(position, position.state.phasing) // AIRSTRIKE - planned, 0)


@remembered
def _planned(position: Position) -> list[Hex]:
    labels = {unit.location for unit in position.enemies(position.state.phasing)}
    return sorted(label for label in labels if _strikes(position, label) or _aimed_at(position, label))


def _plan_words(position: Position, label: Hex) -> str:
    return _words(position, ids_of(_aimed_at(position, label)), _strikes(position, label))


def _words(position: Position, guns: Sequence[str], strikes: int) -> str:
    parts = [f"the gun in {position.unit(name).location}" for name in guns] + [counted(strikes, "airstrike")] * bool(
        strikes
    )
    return ", ".join(parts) or "nothing"
