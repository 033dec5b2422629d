"""The optional rules, and the readings of the standard ones that players may dispute."""

from assistant.switches import Option, Ruling, Topic

PARATROOPERS = Option(
    "paratroopers",
    "19.0",
    on="Airborne units may land where the scenario calls for it.",
    off="Airborne units are only infantry.",
)
RECON = Option(
    "recon",
    "20.0",
    on="Special forces, armored cavalry, police and air points may look at untried enemies.",
    off="Nobody looks at an untried unit.",
)
SCREENING = Option(
    "screening",
    "21.0",
    on="Armored cavalry, special forces and guerrillas that defend alone pick the table.",
    off="The attacker always picks the table.",
)
IRREGULAR_WARFARE = Option(
    "special-forces",
    "22.0",
    on="Special forces and guerrillas pay 1 a hex, and ignore zones of control and bombardment.",
    off="Special forces and guerrillas play as other units do.",
)
FIRE_CONTROL = Option(
    "fire-control",
    "23.0",
    on="Armies with poor fire control aim their guns and air points before any attack.",
    off="Guns and air points are given to each attack as it comes.",
)

HALF_ROUNDS_DOWN = Ruling(
    "half-rounds-down",
    "8.10",
    on="A disengaging unit's half allowance is rounded down, as a suppressed unit's is.",
    off="A disengaging unit keeps the half point of an odd allowance.",
    topic=Topic.MOVE,
)
ANY_ZONE_IS_ANOTHER = Ruling(
    "any-zone-is-another",
    "8.10",
    on="A disengaging unit may not come back even into the zone of the unit that it left.",
    off="A disengaging unit may come back into the zone of the unit that it left.",
    topic=Topic.MOVE,
)
OWN_ZONE_BINDS = Ruling(
    "own-zone-binds",
    "9.3",
    on="An enemy in your zone of control must be attacked, even if its own zone does not reach you.",
    off="Only an enemy whose zone of control reaches you must be attacked (8.6).",
)
SHIFTS_NET = Ruling(
    "shifts-net",
    "11.3",
    on="Opposing shifts cancel before the edge of the table stops either.",
    off="Terrain shifts first, as far as the edge of the table, and any other shift comes after.",
    topic=Topic.ATTACK,
)
STRAIGHTEST_RETREAT = Ruling(
    "straightest-retreat",
    "9.17",
    on="Of the open routes, a retreat takes one with the fewest bends.",
    off="A retreat takes any route that goes a hex farther away with each step.",
    topic=Topic.RETREAT,
)
RETREAT_GOES_ON = Ruling(
    "retreat-goes-on",
    "9.17",
    on="A retreat that would end overstacked goes on to a hex with room.",
    off="A retreat that would end overstacked eliminates the unit.",
    topic=Topic.RETREAT,
)
SHELLED_IN_PLACE = Ruling(
    "shelled-in-place",
    "9.18",
    on="A bombardment's D1 eliminates a unit that has no allowance.",
    off="A unit that has no allowance ignores a bombardment's D1, as it does a second suppression.",
)
TERRAIN_BEATS_SCREEN = Ruling(
    "terrain-beats-screen",
    "21.1",
    on="A screen may not pick the Mobile table where the terrain bars it.",
    off="A screen may pick the Mobile table in any terrain.",
)

OPTIONS = (PARATROOPERS, RECON, SCREENING, IRREGULAR_WARFARE, FIRE_CONTROL)
STANDARD_RULINGS = (
    HALF_ROUNDS_DOWN,
    ANY_ZONE_IS_ANOTHER,
    OWN_ZONE_BINDS,
    SHIFTS_NET,
    STRAIGHTEST_RETREAT,
    RETREAT_GOES_ON,
    SHELLED_IN_PLACE,
    TERRAIN_BEATS_SCREEN,
)
