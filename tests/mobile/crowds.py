"""Prompts at the limits of what a game may ask: tall stacks, a full tray, long options and many questions."""

from functools import cache

from assistant.board import Board
from assistant.drawing.board import draw_board
from assistant.drawing.counters import draw_face
from assistant.files.catalog import find_game
from assistant.units import INTRINSIC, Face, Factors
from protocol.codec import encode
from protocol.prompts import Chance, Field, Form, Note, Odds, Option, Prompt, Working
from protocol.views import Counter, TurnRecord, View

GAME = find_game("ossel")
STACK = ("s1", "s2", "s3", "s4", "s5")
PHASE = "Kestrian Expeditionary Second Movement Phase"


def options(values):
    return tuple(map(Option, values))


def odds(title, **percents):
    tones = {"A": "bad", "B": "info", "E": "warn", "D": "good"}
    return Odds(title, tuple(Chance(result, share / 100, tones[result[0]]) for result, share in percents.items()))


WORKING = Working(
    "Attack on 0905",
    9,
    None,
    (Note("7.4", "The town shifts the column two to the left."),),
    odds=(
        odds("Active", Ae=0.4, A1=3, Br=4.6, Ex=17, Ax=8, D1=45, D2=20, De=2),
        odds("Mobile", A1=17, Br=17, D1=33, D2=33),
        odds("Active, 1 more point", Ae=12, A1=12, Br=13, Ex=13, Ax=12, D1=13, D2=13, D3=12),
        odds("Mobile, 1 more point", D2=100),
    ),
    outlook=("The defender is one of 7 untried counters.", "One more point reaches the next column."),
)
ATTACK = Form(
    "attack",
    "Attack",
    (Field("by", "units", "Attackers", options((*STACK, "friend")), most=9),),
    "Attack",
    notes=(Note("7.2", "Hex 0906 must be attacked too."),),
    hints=(Note("8.1", "The gun in 1204 has already fired in this phase, and cannot fire again."),),
    working=WORKING,
)
MOVE = Form(
    "move",
    "Move",
    (
        Field("unit", "units", "Unit", options((*STACK, "friend")), open=True),
        Field("to", "hexes", "To", tuple(Option(label, "1") for label in ("1004", "1006", "1105")), open=True),
    ),
)
WAITING = tuple(f"w{number}" for number in range(60))
PLACE = Form("place", "Place", (Field("unit", "units", "Unit", options(WAITING)), MOVE.fields[1]))
SENTENCE = "A unit that retreats into a friendly stack displaces it, unless that would eliminate another unit. "
RULINGS = tuple(Option(str(n), f"{n}. {SENTENCE * (1 + n % 2)}".strip()) for n in range(20))
RULING = Form("rule", "Switch a ruling", (Field("ruling", "choose", "Ruling", RULINGS),), "Switch")
ROSTER = Form("answer", "Answer", tuple(Field(f"q{n}", "text", f"Counter {n}?") for n in range(15)), "Save")
SIXTY = tuple(f"{column:02}{row:02}" for column in range(1, 11) for row in range(1, 7))
OUTLINE = Form("outline", "Outline", (Field("hexes", "hexes", "Border", value=SIXTY, most=99, open=True),), "Save")


def view_of(*forms):
    def face(kind, factors, formation=""):
        return Face("kestrian", kind, Factors.parse(factors), formation)

    stack = {unit: (face("infantry", f"{n}-2-8", "RR"), "1005") for n, unit in enumerate(STACK, 1)}
    waiting = {unit: (face("armor", f"{n % 3 + 1}-2-12"), "") for n, unit in enumerate(WAITING)}
    units = stack | waiting | {"friend": (face("commando", "2-1-9"), "1006")}
    units |= {"keep": (face(INTRINSIC, "0-3-0"), "0905"), "fort": (face(INTRINSIC, "0-3-0"), "1006")}
    return View(
        1,
        "Game",
        "board",
        Prompt(PHASE, forms=forms),
        counters={
            unit: Counter(GAME.name(its), "red", its.key, label, "" if label else "To set up")
            for unit, (its, label) in units.items()
        },
        faces={its.key: draw_face(GAME, its) for its, _ in units.values()},
        record=TurnRecord(1, 9, PHASE),
    )


def stage(app, *forms):
    app.stage(encode(view_of(*forms)), _board())
    app.until_seated()


@cache
def _board():
    return encode(draw_board(GAME, Board(GAME.maps[0].facts)))
