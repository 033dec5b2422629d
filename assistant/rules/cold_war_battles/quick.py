"""Quick combat knows no units, so it reminds the players of the rules that turn on them."""

from collections.abc import Iterator

from assistant.rules.cold_war_battles.attacks import BUILT_UP, NO_MOBILE_TABLE
from assistant.rules.cold_war_battles.combat import ASSAULT
from assistant.rules.common.combat import MOBILE
from protocol.prompts import Note

BY_TERRAIN = {
    "savanna": Note("18.1", "Savanna shifts only if every attacker is mechanized or artillery. If not, pick clear."),
    "suburban": Note("18.1", "A suburb does not shift if every defender is mechanized. Then pick clear."),
}


def quick_table(terrain: str, last: str) -> str:
    return last if last and terrain not in BUILT_UP else ASSAULT


def quick_hints(terrain: str, table: str, by_fire: bool) -> Iterator[Note]:
    if by_fire:
        yield Note("10.10", "A bombarded hex defends with 0, and no hexside counts. Roll once for each unit in it.")
    elif table == MOBILE and terrain in BUILT_UP:
        yield NO_MOBILE_TABLE
    if terrain in BY_TERRAIN:
        yield BY_TERRAIN[terrain]
