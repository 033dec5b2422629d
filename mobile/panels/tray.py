"""The counters off the map that the open form offers. Those that look alike share a tile."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from mobile.drafts import listed
from mobile.panels.fields import unit_tile
from mobile.panels.parts import Part, group, part
from mobile.player import Player
from protocol.prompts import Field, Form, Option


def tray(player: Player) -> Iterator[Part]:
    """A row of tiles for each box, below its name."""
    draft = player.draft
    if not draft:
        return
    boxes: dict[str, dict[str, Part]] = {}
    for field in (field for field in draft.map_fields if field.kind == "units"):
        for pile in _piles(player, field):
            tiles = boxes.setdefault(player.view.counters[pile[0]].box, {})
            tiles.setdefault(pile[0], _tile(player, draft.form, field, pile))
    for box, tiles in boxes.items():
        name = part("TrayLabel", text=box or "Off the map")
        yield group("TrayBox", [name, group("TrayTiles", tiles.values())], box)


def _piles(player: Player, field: Field) -> list[list[str]]:
    options = {option.value: option for option in field.options}
    piles: dict[object, list[str]] = {}
    for unit in listed(field):
        if (counter := player.view.counters.get(unit)) and not counter.hex:
            piles.setdefault((counter, replace(options.get(unit, Option("")), value="")), []).append(unit)
    return list(piles.values())


def _tile(player: Player, form: Form, field: Field, pile: list[str]) -> Part:
    picked = [unit for unit in pile if unit in field.value]
    tile = unit_tile(player, form, field, _next(field, pile, picked))
    count = f"{len(picked)}/{len(pile)}" if picked and field.most > 1 else f"×{len(pile)}"
    changes: dict[str, object] = {"count": count if len(pile) > 1 else "", "selected": bool(picked)}
    if field.most > 1 and len(picked) > 1 and (picked == pile or len(field.value) >= field.most):
        others = [unit for unit in field.value if unit not in pile]
        changes["action"] = partial(player.enter, form.verb, field.name, others)
    return Part(tile.kind, pile[0], tile.properties | changes)


def _next(field: Field, pile: list[str], picked: list[str]) -> str:
    """Each tap takes the next one, as in a stack. Counters that look alike may still differ, as in where they enter."""
    if not picked:
        return pile[0]
    if field.most <= 1:
        return pile[min(pile.index(picked[0]) + 1, len(pile) - 1)]
    spare = [unit for unit in pile if unit not in picked and len(field.value) < field.most]
    return (spare or picked)[0]
