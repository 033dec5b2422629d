"""Hooks into an attack, from who must make it to what it does."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import Attack
from assistant.facts import Need
from assistant.files.section import parse_whole
from assistant.maybe import YES, Maybe
from assistant.rules.common.costs import river_kind
from assistant.rules.common.shifts import NO_SHIFT, Shift
from assistant.rules.modern_battles.combat import Combat
from assistant.setting import Ground
from assistant.units import Strength, Unit
from protocol.prompts import Note


class CombatHooks(ABC):
    air_lot = 1
    """Ground Support is spent in multiples of this."""

    def must_fight(self, position: Position, attacker: Unit, defender: Unit) -> Maybe:
        """Whether being adjacent obliges these two (7.11, 7.12)."""
        return YES

    def attacker_bar(self, position: Position, unit: Unit, defenders: Sequence[Unit]) -> Note | None:
        """Why a unit that is adjacent or in range may still not attack them."""
        return None

    def attack_bars(self, combat: Combat) -> Iterable[Note]:
        """What is wrong with an attack as a whole."""
        return ()

    def attack_rulings(self, combat: Combat) -> Iterable[Note]:
        """The game's own rulings by which this attack is allowed, or goes as it does."""
        return ()

    def attack_needs(self, combat: Combat) -> Iterable[Need]:
        """What is missing to know that an attack is legal, and how strong it is."""
        return ()

    def promised_fire(self, position: Position, defenders: Sequence[Unit]) -> Attack | None:
        """The guns and air points that were committed against them before the attack was declared."""
        return None

    def fire_bar(self, position: Position, gun: Unit, defenders: Sequence[Unit]) -> Note | None:
        """Why a gun may not give these defenders final protective fire."""
        return None

    def air_fire_bar(self, position: Position, defenders: Sequence[Unit]) -> Note | None:
        """Why Ground Support may not give these defenders final protective fire."""
        return None

    def air_points(self, position: Position, side: str) -> int | None:
        """Its Ground Support in this turn. None where that is not known, or is given out by a step."""
        schedule = position.scenario.special.section("air")
        return parse_whole(schedule.texts(side)[position.state.turn - 1]) if side in schedule else None

    def air_strength(self, combat: Combat, side: str, points: int) -> tuple[int, Sequence[Note]]:
        """What a side's points are worth in this combat, and why."""
        return points, ()

    def strength(self, position: Position, unit: Unit) -> tuple[Strength, Note | None]:
        """With the reason, where it is not the printed one."""
        return unit.strength, None

    def table_for_each_attack(self) -> bool:
        """Whether the table is picked for each attack, and not for the phase (7.62)."""
        return False

    def fire_is_mobile(self, position: Position) -> bool:
        """Whether guns and Ground Support alone must use the Mobile table (8.15)."""
        return True

    def active_turns(self, position: Position, side: str) -> int | None:
        """How many consecutive turns a side may spend on the Active table (7.64). None for no limit."""
        return position.scenario.special.section("active_turns").whole(side, 0)

    def active_bar(self, combat: Combat) -> Note | None:
        """Why the Active table is closed. Where it is picked for the phase, the combat has no units."""
        return None

    def ignores_terrain(self, combat: Combat) -> Note | None:
        """Why no terrain counts in this attack."""
        return None

    def hex_shift(self, position: Position, defender: Unit) -> Shift | None:
        """Where its hex is not worth what the chart says."""
        return None

    def hexside_kind(self, ground: Ground) -> str | None:
        """The hexside whose benefit vies with that of the hex (7.43)."""
        return river_kind(ground)

    def added_shift(self, combat: Combat, defender: Unit) -> Shift:
        """Columns to the left, on top of a defender's best terrain."""
        return NO_SHIFT

    def attackers_shift(self, combat: Combat) -> Shift:
        """Columns to the left, for where the attackers are."""
        return NO_SHIFT

    def bonus_shift(self, combat: Combat) -> Shift:
        """Columns to the right."""
        return NO_SHIFT

    def nets_shifts(self, position: Position) -> bool:
        """Whether opposing shifts cancel before the edge of the table stops either."""
        return False

    def altered_result(self, combat: Combat, cell: str) -> tuple[str, Note] | None:
        """What a cell comes to instead, and why."""
        return None

    def exchange_value(self, strength: int) -> int:
        return strength

    def lost_first(self, combat: Combat, unit: Unit) -> Note | None:
        """Why an attacker must go before the others in an exchange."""
        return None

    @abstractmethod
    def carry_out(self, play: Play, combat: Combat, result: str, die: int) -> None:
        """7.65"""
