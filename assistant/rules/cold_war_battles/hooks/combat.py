"""Hooks into an attack, from who may join it to what follows it."""

from collections.abc import Iterable, Sequence

from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.facts import Need
from assistant.hexes import Hex
from assistant.rules.cold_war_battles.combat import Air, Combat
from assistant.rules.common.shifts import Shift
from assistant.units import Unit
from protocol.prompts import Note


class CombatHooks:
    def ground(self, position: Position, label: Hex) -> str | None:
        """The terrain under whatever play has laid over a hex, such as rubble."""
        return position.board.terrain(label)

    def air_kinds(self, position: Position, side: str) -> Sequence[Air]:
        """The markers that a side can have."""
        return ()

    def tac_supports(self, position: Position, side: str) -> bool:
        """12.3 Whether its TAC may give close support and final protective fire."""
        return True

    def most_strikes(self, side: str) -> int | None:
        """12.6 Against one hex."""
        return None

    def most_gunships(self, position: Position, side: str) -> int | None:
        """For a question that names air points but not their kind."""
        return None

    def scouts_by_air(self, side: str) -> bool:
        return True

    def has_poor_fire_control(self, nation: str) -> bool:
        """23.1 A side's air points go by the first of its nations."""
        return False

    def splits_fire(self, unit: Unit) -> bool:
        """Whether a gun may share its strength between attacks."""
        return False

    def support_bar(self, position: Position, gun: Unit, supported: Sequence[Unit]) -> Note | None:
        """Why a gun may not give these units close support or final protective fire."""
        return None

    def air_support_bar(self, position: Position, supported: Sequence[Unit]) -> Note | None:
        return None

    def guns_bar(self, position: Position, guns: Sequence[Unit]) -> Note | None:
        """Why these may not give one combat close support or final protective fire together."""
        return None

    def mobile_bar(self, combat: Combat) -> Note | None:
        """Why these attackers may not use the Mobile table. A bombardment is never asked about."""
        return None

    def attack_needs(self, combat: Combat) -> Iterable[Need]:
        """What is missing to know the game's own shifts."""
        return ()

    def shifts(self, combat: Combat) -> Iterable[Shift]:
        """Columns to the right, besides those for terrain and suppression."""
        return ()

    def after_attack(self, combat: Combat) -> Iterable[Step]:
        """What comes once its results have been carried out."""
        return ()
