"""3.34 Who is Friendly to whom, and whose country a hex is in."""

from collections import defaultdict

from assistant.engine.position import Position, remembered, remembered_while, the_units
from assistant.game import NEUTRAL
from assistant.hexes import Hex
from assistant.rules.objective_moscow.marks import ALLEGIANCE
from assistant.rules.objective_moscow.terms import terms
from assistant.rules.objective_moscow.units import is_on_the_ground
from assistant.units import Unit

US, SOVIET, CHINESE = "us", "soviet", "chinese"
NORTH_KOREA, SOUTH_KOREA = "north-korean", "south-korean"
"""The sides of the Korea Minigame."""

PACT = ("east-german", "polish", "czechoslovak", "hungarian", "rumanian")
NATION_IN = {
    "ussr": "soviet",
    "poland": "polish",
    "east-germany": "east-german",
    "czechoslovakia": "czechoslovak",
    "hungary": "hungarian",
    "rumania": "rumanian",
    "mongolia": "mongolian",
    "iraq": "iraqi",
    "west-germany": "west-german",
    "denmark": "danish",
    "netherlands": "dutch",
    "belgium": "belgian",
    "france": "french",
    "norway": "norwegian",
    "turkey": "turkish",
    "iran": "iranian",
    "south-korea": "south-korean",
    "japan": "japanese",
    "alaska": "american",
    "china": "chinese",
    "austria": "austrian",
    "sweden": "swedish",
    "finland": "finnish",
    "afghanistan": "afghan",
    "north-korea": "north-korean",
}
WESTERN_EUROPE = ("west-germany", "denmark", "netherlands", "belgium", "france")
EUROPA = (*WESTERN_EUROPE, "austria", "east-germany", "czechoslovakia", "poland", "hungary", "rumania")
SCANDINAVIA, KOREA = ("norway", "finland", "sweden"), ("north-korea", "south-korea")
_IN_1998 = (
    dict.fromkeys(EUROPA, "europan")
    | dict.fromkeys(SCANDINAVIA, "scandinavian")
    | dict.fromkeys(KOREA, "chinese")
    | {"iraq": "iranian"}
)
"""22.6"""


def alliance(side: str) -> str:
    """Whose rules a side follows. North Korea on its own follows none of the three."""
    return US if side == SOUTH_KOREA else side


def friendly_sides(position: Position, side: str) -> tuple[str, ...]:
    return side, *position.scenario.side(side).allies


def nation_in(position: Position, country: str) -> str:
    return (terms(position).is_future and _IN_1998.get(country)) or NATION_IN.get(country, "")


def side_of_nation(position: Position, nation: str) -> str:
    """As things stand. "" for one that has no part in the scenario."""
    scenario = position.scenario
    return position.word(ALLEGIANCE + nation) or (scenario.side_of(nation).id if scenario.sides_with(nation) else "")


@remembered
def side_of_country(position: Position, country: str) -> str:
    """Japan has no army until 1998, but its ports and airbases serve the Americans."""
    return side_of_nation(position, nation_in(position, country)) or (
        side_of_nation(position, "american") if country == "japan" else ""
    )


@remembered_while(the_units)
def on_the_ground(position: Position) -> dict[Hex, list[Unit]]:
    """The land units in each hex that has any."""
    found: dict[Hex, list[Unit]] = {}
    for unit in filter(is_on_the_ground, position.state.units.values()):
        found.setdefault(unit.location, []).append(unit)
    return found


@remembered
def held_against(position: Position, side: str, by_neutrals: bool = True) -> frozenset[Hex]:
    """The hexes with land units that are not Friendly to a side."""
    harmless = {*friendly_sides(position, side), *([] if by_neutrals else [NEUTRAL])}
    return frozenset[Hex]().union(*(held for other, held in _occupied(position).items() if other not in harmless))


@remembered_while(the_units)
def _occupied(position: Position) -> dict[str, set[Hex]]:
    found = defaultdict(set)
    for label, stack in on_the_ground(position).items():
        for unit in stack:
            found[unit.side].add(label)
    return found
