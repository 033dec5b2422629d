"""Our readings of Jerusalem's exclusive rules."""

from assistant.switches import Ruling, Topic

GUNS_GO_BY_ZONES = Ruling(
    "guns-go-by-zones",
    "8.31",
    "A gun beside an enemy in the hills, where no zone reaches, is as free as infantry would be, and may barrage.",
    "A gun has to attack an adjacent enemy in the hills too, zone or no zone.",
)
SQUEEZE_KILLS = Ruling(
    "squeeze-kills",
    "11.2",
    "A retreat into a full hex with a lower limit costs a unit; into any other full hex, it displaces one.",
    "A retreat into a full hex always displaces a friend, if one has room.",
    Topic.RETREAT,
)
TOWARDS_BY_ROW = Ruling(
    "towards-by-row-number",
    "14.1",
    "A step is towards home if its row number rises for Israel, or falls for Jordan.",
    "A step is towards home if it gains even half a hex that way.",
    Topic.RETREAT,
)
HEXES_ENTERED = Ruling(
    "retreat-counts-hexes-entered",
    "15.24",
    "A retreat counts the hexes entered, and may end beside where it began.",
    "Each hex of a retreat is one farther from where it began, as in the other games.",
    Topic.RETREAT,
)
COMPANIES_FIGHT_IN_TOWN = Ruling(
    "companies-fight-in-the-city",
    "19.22",
    "Aaron and Yussi attack into and out of the city like infantry, as the example in 22.0 has them do.",
    "Aaron and Yussi, like other armor, attack only into their zones of control.",
)
FREE_CHOICE_OF_TABLE = Ruling(
    "free-choice-of-table",
    "23.0",
    "Either side may pick either table in any phase.",
    "No scenario allots turns on the Active table, so nobody may use it.",
)
PASSING_CAPTURES = Ruling(
    "passing-captures",
    "23.16",
    "A city hex is captured by having been the last to stand in it or pass through it.",
    "A city hex is captured only while an Israeli unit stands in it.",
    Topic.SCORE,
)

RULINGS = (
    GUNS_GO_BY_ZONES,
    SQUEEZE_KILLS,
    TOWARDS_BY_ROW,
    HEXES_ENTERED,
    COMPANIES_FIGHT_IN_TOWN,
    FREE_CHOICE_OF_TABLE,
    PASSING_CAPTURES,
)
