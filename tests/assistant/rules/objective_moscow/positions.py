"""Typed positions of Objective Moscow, on a small made-up map."""

from tests.support import games


def position(units, more="", phase="land-movement", phasing="soviet", scenario="nato-front", turn=3, **land):
    """`more` is TOML that follows `[map]`. `land` may give its `country`, `sheet` and `last` hex, and a `head`."""
    sheet, country = land.get("sheet", ""), land.get("country", "ussr")
    head = f'scenario = "{scenario}"\nturn = {turn}\nphase = "{phase}"\nphasing = "{phasing}"\n{land.get("head", "")}'
    board = f'[map]\nfirst = "{sheet}0101"\nlast = "{sheet}{land.get("last", "1212")}"\ndefault = "clear"\n'
    board += f'country = "{country}"\n' * bool(country)
    return games.position(units, game="objective-moscow", head=head, board=board + more)


def playing(units, more="", seed=0, **settings):
    return games.Playing(position(units, more, **settings), seed)
