"""17.31 Supply shortages. Nothing is traced: a whole side is short, or none of it is."""

from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.engine.rules import DECLARED, UNSUPPLIED, Ledger
from assistant.facts import Need
from assistant.games.angola.armies import BASE
from assistant.games.angola.places import MAIN_BASES, title
from assistant.needs import place_need
from assistant.rules.cold_war_battles.zones import is_controlled
from assistant.supply import SupplyLine

SHORT, SUPPLIED = "short", "supplied"


def by_hand_key(side: str) -> str:
    """What the players say of a side whose base nobody has put on the map."""
    return f"supply/{side}"


def by_hand_ledgers(position: Position) -> dict[str, Ledger]:
    return {
        by_hand_key(side): Ledger(f"{position.side_name(side)} supply", {SUPPLIED: "In supply", SHORT: "Shortage"})
        for side, place in MAIN_BASES.items()
        if position.board.place(place) is None
    }


@remembered
def supply_of(position: Position, side: str) -> SupplyLine:
    """Its text follows the name of a unit or of the side."""
    name, labels = title(position, MAIN_BASES[side]), position.board.place(MAIN_BASES[side])
    if labels is None:
        if word := position.word(by_hand_key(side)):
            return SupplyLine(word != SHORT, f"is {'short of' if word == SHORT else 'in'} supply, the players say")
        return SupplyLine(None, f"draws on {name}, which nobody has entered")
    if not labels:
        return SupplyLine(True, f"draws on {name}, which is off this map")
    label = min(labels)
    if not any(unit.face.type == BASE and unit.side == side for unit in position.stacks.get(label, ())):
        return SupplyLine(False, f"is short of supply, with no base unit in {name}", cut_at=label)
    if is_controlled(position, side, label):
        return SupplyLine(False, f"is short of supply, with {name} in an enemy zone of control", cut_at=label)
    return SupplyLine(True, f"draws on the base in {name}")


def supply_needs(position: Position, side: str) -> list[Need]:
    return [place_need(position.game, MAIN_BASES[side])] * (supply_of(position, side).open is None)


def mark_shortages(play: Play) -> None:
    """They begin and end at once."""
    for side in MAIN_BASES:
        line = supply_of(play.now, side)
        units = [unit for unit in play.now.friends(side) if DECLARED not in unit.marks]
        was_short = any(UNSUPPLIED in unit.marks for unit in units)
        if units and was_short != (line.open is False):
            news = "is in supply again" if was_short else line.text
            play.log(f"The {play.now.side_name(side)} side {news}.", "17.31")
        if line.open is False:
            play.mark(units, UNSUPPLIED)
        else:
            play.unmark(units, UNSUPPLIED)
    play.unmark([unit for unit in play.state.units.values() if not unit.on_map], UNSUPPLIED)
