"""Made-up countries, each a band of columns on the small map of a typed position."""

import json
from dataclasses import replace

from assistant.engine.play import Play
from assistant.rules.common.hooks import Way
from assistant.rules.objective_moscow.chapter import travel
from tests.assistant.rules.objective_moscow import positions
from tests.support import games

SUPPLIED = '[ledger]\n"supply-declared/soviet" = "in"\n"supply-declared/us" = "in"\n'


def drawn(places, sheet="", unknown=(), ledger=""):
    """`places` gives each terrain or place as a range of columns, or as a list of hexes."""

    def labels(where):
        cells = (f"{column:02}{row:02}" for column in where for row in range(1, 13))
        return [sheet + label for label in (cells if isinstance(where, range) else where)]

    hexes = "".join(f"{name} = {json.dumps(labels(where))}\n" for name, where in places.items())
    return f"unknown = {json.dumps(list(unknown))}\n[map.hexes]\n{hexes}{SUPPLIED}{ledger}\n"


def position(units, places, unknown=(), ledger="", switches="", **settings):
    more = drawn(places, settings.get("sheet", ""), unknown, ledger) + f"[switches]\n{switches}\n"
    return positions.position(units, more, **{"country": "", **settings})


def playing(units, places, **settings):
    return games.Playing(position(units, places, **settings))


def travelled(start, unit, path, way=Way.MOVE):
    """The position after a unit has gone through some hexes, whatever the rules of movement say."""
    play = Play(start, start.unit(unit).side, None)
    travel(play, start.unit(unit), path.split(), way)
    return play.now


def with_state(start, **fields):
    return replace(start, state=replace(start.state, **fields))


def points(start):
    return {score.side: score.points for score in start.rules.score(start).sides}


def said(game, words):
    return any(words in line.text for line in game.lines)


def end_phases(game, until):
    """Pass, until something holds."""
    for _ in range(40):
        if until(game.position.state) or "end-phase" not in game.verbs:
            break
        game.do("end-phase")
    return game
