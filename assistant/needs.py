"""The question that asks for each kind of fact."""

from collections.abc import Iterable

from assistant.effects import USUAL
from assistant.facts import (
    OFF_MAP,
    Facts,
    Need,
    cell_key,
    chart_key,
    feature_key,
    figure_key,
    hexside_key,
    mix_key,
    overlap_key,
    place_key,
    roster_key,
    sheet_key,
    terrain_key,
)
from assistant.game import Game, Roster, Table
from assistant.hexes import Hex
from assistant.maps import Group
from assistant.units import Face

MOST_HEXES = 10_000
MOST_COUNTERS = 99
HIGHEST_FIGURE = 999


def chart_needs(facts: Facts, name: str, column: str) -> tuple[Need, ...]:
    """The need for an entry of the Terrain Effects Chart, if it is missing."""
    return () if chart_key(name, column) in facts else (chart_need(name, column),)


def chart_need(name: str, column: str) -> Need:
    return next(effect for effect in USUAL if effect.name == column).need(name)


def terrain_need(game: Game, facts: Facts, label: Hex, column: str = "") -> Need:
    """`column` names the part of the chart that the answer leads to."""
    follow_ups = {name: needs for name in game.terrains if column and (needs := chart_needs(facts, name, column))}
    text = f"What terrain is in hex {label}?"
    return Need(terrain_key(label), text, "choose", game.terrains, about=(label,), follow_ups=follow_ups)


def hexside_need(facts: Facts, layer: str, one: Hex, other: Hex, column: str = "") -> Need:
    if other == OFF_MAP:
        return Need(hexside_key(layer, one, other), f"Does a {layer} leave the map from {one}?", "yes-no", about=(one,))
    follow_ups = {"yes": chart_needs(facts, layer, column)} if column else {}
    text = f"Is the hexside between {one} and {other} {'an' if layer[0] in 'aeiou' else 'a'} {layer} hexside?"
    return Need(hexside_key(layer, one, other), text, "yes-no", about=(one, other), follow_ups=follow_ups)


def place_need(game: Game, name: str) -> Need:
    place = game.places[name]
    if place.inside:
        text = f"Outline {place.title}: from one map edge to another, tap its outermost hex wherever its border bends."
        return Need(place_key(name), text, "outline", (place.inside, place.outside), least=2, most=MOST_HEXES)
    which = "hex is" if place.count == 1 else f"{place.count or ''} hexes are".lstrip()
    text = f"Tap every {place.title}." if place.sign else f"Which {which} {place.title}?"
    return Need(place_key(name), text, "hexes", least=place.count or 1, most=place.count or MOST_HEXES)


def feature_need(group: Group, label: Hex, candidates: Iterable[str]) -> Need:
    text = group.question.replace("{hex}", label)
    return Need(feature_key(group.id, label), text, "feature", group.choices(candidates), about=(label,))


def extent_need(sheet: str = "") -> Need:
    text = f"What is the highest hex number on the {f'{sheet} sheet' if sheet else 'map'}? Write it like 3926."
    return Need(sheet_key(sheet), text, "extent")


def overlap_need(sheet: str, other: str) -> Need:
    text = f"Where sheets {sheet} and {other} overlap, give both numbers of one hex, like {sheet}1234/{other}5678."
    return Need(overlap_key(sheet, other), text, "overlap")


def cell_need(table: Table, die: int, column: str) -> Need:
    text = f"{table.title} ({table.case}), die {die}, column {column}?"
    if table.results:
        return Need(cell_key(table.id, die, column), text, "choose", table.results)
    return Need(cell_key(table.id, die, column), text, "number", least=0, most=30)


def figure_need(game: Game, name: str) -> Need:
    return Need(figure_key(name), f"{game.figures[name]}?", "number", least=0, most=HIGHEST_FIGURE)


def roster_need(game: Game, nation: str, roster: Roster) -> Need:
    name = f"{game.nations[nation].name} {roster.title}"
    if roster.type:
        text = f"What is printed on the {name}? Write it like 4-3-8, or 3-1-7/1-9 for a gun."
        if roster.type == "infantry" and "light-infantry" in game.legend.types:  # the rulebook calls both infantry
            text = f"What is printed on the {name}? Write it like 4-3-8, or light infantry 4-3-8 for that symbol."
        text = f"What movement allowance is on the untried side of the {name}?" if roster.untried else text
        return Need(roster_key(roster.id), text, "front" if roster.untried else "roster", (roster.type,))
    if roster.untried:
        text = f"Which counters are the {name}? Give only their untried sides, like infantry U-4 x3, artillery U-6."
    elif roster.count == 1:
        text = f"What is printed on the {name}? Write it like 3-1-7/1-9."
    else:
        text = f"Which counters are the {name}? Write them like infantry U-8 x3, armor U-12, 3-1-7/1-9."
    return Need(roster_key(roster.id), text, "roster", least=roster.count or 1, most=roster.count or MOST_COUNTERS)


def mix_need(game: Game, face: Face) -> Need:
    name, allowance = game.name(face), face.factors.allowance
    example = f"3-2-{allowance} x2, 1-2-{allowance} x4, or 3-1-7/1-{allowance} for a gun"
    text = f"What is on the backs of all the {name} counters? Write them like {example}."
    return Need(mix_key(face.key), text, "mix")
