"""17.32 A side's one refit: its replacements, and turning its units to their untried sides again."""

from dataclasses import dataclass, replace

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.roll import Roll
from assistant.engine.rules import COUNTED
from assistant.engine.state import Step
from assistant.games.angola.armies import SADF, SOUTH_AFRICAN, is_main_base
from assistant.games.angola.places import MAIN_BASES
from assistant.games.angola.pool import draws
from assistant.games.angola.purchases import confirming, due_key
from assistant.games.angola.turn import refit_key
from assistant.hexes import Hex
from assistant.labels import tidy_label
from assistant.plurals import counted
from assistant.rules.cold_war_battles.marks import CONCEALED
from assistant.rules.common.untried import SCOUTED
from assistant.units import ELIMINATED, WAITING, Face, Unit
from protocol.prompts import Action, Form, Note, Prompt

MOST_SADF = 2
TERMS = Note(
    "17.32", "In this player turn no unit may move into an enemy zone, and every attack shifts 3 columns left."
)


def site_key(side: str) -> str:
    return f"base-site/{side}"


def note_base_sites(play: Play) -> None:
    """As the set-up ends. South Africa's may be beside Mavinga."""
    for unit in play.state.units.values():
        if is_main_base(unit) and unit.on_map:
            play.note(site_key(unit.side), unit.location)


def base_site(position: Position, side: str) -> Hex:
    """Empty if it is not known."""
    noted = map(tidy_label, position.word(site_key(side)).split())
    return min(noted, default="") or min(position.board.place(MAIN_BASES[side]) or ("",))


def refit_forms(position: Position, side: str, draft: Action) -> list[Form]:
    gains = Note("17.32", "You get a die's worth of replacements, and may turn units untried side up.")
    form = confirming(Filling(position, draft, "refit", "Refit"), "Make my one refit now", gains, TERMS)
    return [] if position.count(refit_key(side)) else [form]


def declare_refit(play: Play) -> None:
    play.note(refit_key(play.state.phasing), play.state.turn)
    play.log(f"The {play.now.side_name(play.state.phasing)} side refits.", "17.32")
    play.push(ReplacementRoll(), Conceal())


@dataclass(frozen=True)
class ReplacementRoll(Roll, kind="angola.replacement-roll"):
    def run(self, play: Play) -> None:
        if play.state.phasing != SOUTH_AFRICAN and not _replaceable(play.now):
            play.done()

    def describe(self, position: Position) -> Prompt:
        return Prompt("Roll for replacements", "That many units come back (17.32).")

    def rolled(self, play: Play, die: int) -> None:
        play.done(TakeReplacements(die, MOST_SADF if play.state.phasing == SOUTH_AFRICAN else die))


@dataclass(frozen=True)
class TakeReplacements(Step, kind="angola.replacements"):
    left: int
    most: int
    """How many more may come from the dead pile. UNITA's dead are in its pool, which makes up the rest."""

    def run(self, play: Play) -> None:
        if not (self.left and self.most and _replaceable(play.now)):
            self._finish(play)

    def describe(self, position: Position) -> Prompt:
        rest = " What is left of the die is drawn from the UNITA pool."
        how = (
            rest if position.state.phasing == SOUTH_AFRICAN else " Pick each counter blind among the dead of its type."
        )
        return Prompt(f"Take up to {counted(min(self.left, self.most), 'replacement')}", f"Choose one (17.32).{how}")

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling, faces = Filling(position, draft, "replace", "Replace"), map(_comes_back_as, _replaceable(position))
        filling.choose("face", "Bring back", dict(sorted((face.key, position.game.name(face)) for face in faces)))
        return filling.form(), Form("no-more", "No more of these")

    def on_replace(self, play: Play, picks: Picked) -> None:
        unit, *others = (each for each in _replaceable(play.now) if _comes_back_as(each).key == picks.one("face"))
        if unit.nation != SADF and all(other.face == unit.face for other in others):
            _turn_down(play, unit)
        elif unit.nation != SADF:  # they are shuffled face down, so nobody knows which backs stay dead
            play.put(*(replace(each, face=each.face.untried) for each in (unit, *others)))
        play.move(unit, WAITING)
        play.unmark([unit], COUNTED)  # or the upkeep would take this for a correction, and name the unit in the log
        play.note(due_key(unit), play.state.turn)
        play.log(f"The {play.now.side_name(unit.side)} side takes a replacement.", "17.32")
        play.done(TakeReplacements(self.left - 1, self.most - 1))

    def on_no_more(self, play: Play, picks: Picked) -> None:
        self._finish(play)

    def _finish(self, play: Play) -> None:
        play.done(*draws(play.now, self.left, WAITING, "17.32") if play.state.phasing == SOUTH_AFRICAN else ())


@dataclass(frozen=True)
class Conceal(Step, kind="angola.conceal"):
    def run(self, play: Play) -> None:
        if not _revealed(play.now):
            play.done()

    def describe(self, position: Position) -> Prompt:
        return Prompt("Turn units untried side up?", "Any that you like. Each keeps its strength (17.32).")

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling, units = Filling(position, draft, "conceal", "Turn over"), _revealed(position)
        filling.units("units", "Units", units, proposed=units, most=len(units))
        return filling.form("Turn these over"), Form("no-more", "Leave them face up")

    def on_conceal(self, play: Play, picks: Picked) -> None:
        for unit in play.now.on_map(picks.all("units")):
            _turn_down(play, unit)
            play.log(f"{play.now.name_at(play.now.unit(unit.id))} is untried again.", "17.32")
        play.done()

    def on_no_more(self, play: Play, picks: Picked) -> None:
        play.done()


def _turn_down(play: Play, unit: Unit) -> None:
    """It is still the same counter, so its back is kept out of sight and not drawn anew."""
    if not unit.is_untried:
        play.note(SCOUTED + unit.id, str(unit.face.factors))
        play.put(replace(unit, face=unit.face.untried, marks=unit.marks | {CONCEALED}))


def _comes_back_as(unit: Unit) -> Face:
    return unit.face if unit.nation == SADF else unit.face.untried


def _replaceable(position: Position) -> list[Unit]:
    side = position.state.phasing
    site = base_site(position, side)
    holds_site = not site or any(unit.side == side for unit in position.stacks.get(site, ()))
    dead = [unit for unit in position.units_in(ELIMINATED) if unit.side == side]
    return [unit for unit in dead if holds_site or not is_main_base(unit)]


def _revealed(position: Position) -> list[Unit]:
    return [unit for unit in position.friends(position.state.phasing) if not unit.is_untried and unit.nation != SADF]
