"""Budapest's optional rules, and our readings of its exclusive ones."""

from assistant.switches import Option, Ruling, Topic

QUICK_GAME = Option(
    "quick-game",
    "16.9",
    on="The game ends with any turn in which the Soviets hold every objective.",
    off="The game goes on to turn 9.",
)
ARMY_INTERVENTION = Option(
    "army-intervention",
    "16.14",
    on="The whole Hungarian Army sets up, and each of its units is worth 2 points.",
    off="The Hungarian Army comes out of its pool, and each of its units is worth 1 point.",
)
COVERT_NATO = Option(
    "covert-nato",
    "16.15",
    on="The 77 SF and the CIA join the rising, and the Soviets get 10 points.",
    off="NATO does not intervene covertly.",
    spelling="Covert NATO intervention",
)
OVERT_NATO = Option(
    "overt-nato",
    "16.15",
    on="The 77 SF, the CIA, the 82nd Airborne and air points join, and the Soviets get 20 points in all.",
    off="NATO does not intervene overtly.",
    spelling="Overt NATO intervention",
)

OBJECTIVES_ARE_NOT_URBAN = Ruling(
    "objectives-are-not-urban",
    "16.7",
    on="Soviet air points against an objective or a square give the Hungarians nothing.",
    off="Soviet air points against an objective or a square score as against an urban hex.",
)
OPEN_EMBASSIES_COUNT = Ruling(
    "open-embassies-count",
    "16.9",
    on="With overt intervention the Soviets need the embassies too, to end the Quick Game (16.33).",
    off="The Soviets never need the embassies to end the Quick Game.",
)
RECRUITS_ENTER_ZONES = Ruling(
    "recruits-enter-zones",
    "16.12",
    on="Only the objective or square must be free of Soviet zones of control, not the hex beside it.",
    off="The hex in which a Hungarian reinforcement is placed must be free of Soviet zones of control too.",
)
EXTRA_PICK_FROM_EITHER = Ruling(
    "extra-pick-from-either",
    "16.15",
    on="The extra pick for NATO intervention is from either pool.",
    off="The extra pick for NATO intervention is from the Rebel pool (16.12).",
)
HQ_LEADS_ONLY_HUNGARIANS = Ruling(
    "hq-leads-only-hungarians",
    "16.17",
    on="A headquarters gives no shift to US units that fight alone.",
    off="A headquarters gives its shift to US units too.",
    topic=Topic.ATTACK,
    spelling="HQ leads only Hungarians",
)
HQ_HELPS_UNDER_FIRE = Ruling(
    "hq-helps-under-fire",
    "16.17",
    on="A headquarters gives its shift against a bombardment too.",
    off="A headquarters gives no shift against a bombardment.",
    topic=Topic.ATTACK,
    spelling="HQ helps under fire",
)
MOBILE_AGAINST_OBJECTIVES = Ruling(
    "mobile-against-objectives",
    "16.22",
    on="The Mobile table may be used against an objective, which 9.13 does not list.",
    off="The Mobile table may not be used against an objective.",
)
GUNS_FOLLOW_THEIR_OWN = Ruling(
    "guns-follow-their-own",
    "16.23",
    on="A division's gun may support any combat that a unit of its division is in.",
    off="A division's gun may not support a combat that another division is in.",
)
ONE_BLOCKED_ROAD = Ruling(
    "one-blocked-road",
    "16.26",
    on="One blocked road lets Soviet units be placed anywhere on its edge.",
    off="Soviet units are placed off the roads only if every road that they may use is blocked (6.6).",
    topic=Topic.MOVE,
)
ONLY_SOVIET_RUBBLE_SCORES = Ruling(
    "only-soviet-rubble-scores",
    "16.32",
    on="Rubble gives the Hungarians a point only if Soviet guns or air points took part (16.7).",
    off="All rubble gives the Hungarians a point, even that of their own side's fire.",
)
RUBBLE_KEEPS_STACKING = Ruling(
    "rubble-keeps-stacking",
    "7.9",
    on="A square in rubble still holds two units.",
    off="A square in rubble holds one unit.",
    topic=Topic.MOVE,
)

OPTIONS = (QUICK_GAME, ARMY_INTERVENTION, COVERT_NATO, OVERT_NATO)
RULINGS = (
    RUBBLE_KEEPS_STACKING,
    OBJECTIVES_ARE_NOT_URBAN,
    OPEN_EMBASSIES_COUNT,
    RECRUITS_ENTER_ZONES,
    EXTRA_PICK_FROM_EITHER,
    HQ_LEADS_ONLY_HUNGARIANS,
    HQ_HELPS_UNDER_FIRE,
    MOBILE_AGAINST_OBJECTIVES,
    GUNS_FOLLOW_THEIR_OWN,
    ONE_BLOCKED_ROAD,
    ONLY_SOVIET_RUBBLE_SCORES,
)
