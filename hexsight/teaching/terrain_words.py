"""What the terrain page tells the owner."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from assistant.facts import OFF_MAP
from assistant.game import Game
from assistant.maps import place_name
from assistant.plurals import counted
from assistant.setting import BRIDGE
from calibration.survey.owned import ALL, SURE, TERRAIN, OwnedMap
from calibration.survey.surveyor import Proposals
from hexsight.teaching.terrain_places import Sketches
from protocol.prompts import Mark
from protocol.views import Entry, Section

KEY = {"A square, or a solid line": "known", "A disc, or a dashed line": "proposed", "?": "a doubt"}
EXAMPLES = 3
MOST_LISTED = 12


def title_of(game: Game, name: str) -> str:
    return place_name(name, game.places[name]) if name in game.places else name.replace("-", " ").capitalize()


def advice(game: Game, brush: str, is_surveyed: bool) -> str:
    if group := game.legend.group_of(brush):
        if group.border:
            return (
                "Draw through its outermost hexes, wherever the sheet's edge does not end it. Then fill it with a tap."
            )
        return f"Tap each {game.places[brush].title}."
    if place := game.places.get(brush):
        if place.inside:
            return f"Draw the border of {place.title} through its outermost hexes, from one map edge to another."
        return f"Paint the {f'{place.count} ' if place.count else ''}hexes of {place.title}."
    if brush == BRIDGE:
        return "Tap each hexside that has a bridge."
    if brush in game.legend.layers:
        how = "from hex to hex" if brush in game.legend.routes else "along the hexsides"
        return f"Draw {'some' if is_surveyed else 'each'} {brush} {how}."
    return "Paint three of each, then any that are wrong." if is_surveyed else "Paint each hex."


def offers(owned: OwnedMap, proposals: Proposals) -> dict[str, str]:
    """What there is to accept."""
    titles = {ALL: "Everything shown", SURE: "All but the doubts", TERRAIN: "Terrain"}
    titles |= {layer: title_of(owned.copy.game, layer) for layer in owned.layers}
    counts = {what: len(owned.offered(what, proposals)) for what in titles}
    return {what: f"{titles[what]} ({count})" for what, count in counts.items() if count}


def endings(owned: OwnedMap, proposals: Proposals, sketches: Sketches) -> dict[str, str]:
    """The layers and places that the owner could call complete."""
    game, layers = owned.copy.game, owned.open_layers
    here = owned.board.grid.by_sheet[owned.sheet] if owned.sheet else owned.board.neighbours
    none = f"this {'sheet' if owned.sheet else 'map'} has none"
    found = {ALL: "The terrain and every line, as shown"} if len(layers) > 1 and proposals.terrain else {}
    for layer in layers:
        links = (*owned.links(layer), *proposals.present(layer))
        count = sum(one in here and (other in here or other == OFF_MAP) for one, other in links)
        text = f"the {counted(count, 'hexside')} shown, and no other" if count else none
        found[layer] = f"{title_of(game, layer)}: {text}"
    for group in (group for group in game.legend.groups if not owned.is_complete(group.id)):
        count = sum(label in here for name in group.places for label in owned.setting.places.hexes(name))
        found[group.id] = f"{group.title}: " + (f"the {counted(count, 'hex')} marked, and no other" if count else none)
    for name, sketch in sketches.places.items():
        if not sketch.is_outline:
            text = f"the {counted(len(sketch.hexes), 'hex')} shown" if sketch.hexes else "forget its hexes"
            found[name] = f"{title_of(game, name)}: {text}"
    return found


def reopenings(owned: OwnedMap) -> dict[str, str]:
    game = owned.copy.game
    titles = {layer: title_of(game, layer) for layer in owned.layers}
    titles |= {group.id: group.title for group in game.legend.groups}
    return {name: f"{title}: there may be more" for name, title in titles.items() if owned.can_reopen(name)}


def sections(owned: OwnedMap, proposals: Proposals, sketches: Sketches) -> tuple[Section, ...]:
    doubts = list(_doubts(owned, proposals))
    listed = (
        Section(f"Doubts ({len(doubts)})", tuple(doubts[:MOST_LISTED])),
        Section("So far", (*_terrains(owned, proposals), *_layers(owned, proposals), *_places(owned, sketches))),
        Section("On the map", tuple(Entry(sign, meaning) for sign, meaning in KEY.items())),
    )
    return tuple(section for section in listed if section.entries)


def _doubts(owned: OwnedMap, proposals: Proposals) -> Iterator[Entry]:
    for label in proposals.doubted_hexes:
        yield Entry(label, f"{proposals.terrain[label].name}?", tone="warn", marks=(Mark("hexes", (label,), "warn"),))
    for layer in owned.layers:
        for link in proposals.doubted(layer):
            guess = f"{layer}?" if proposals.lines[layer][link].present else f"no {layer}?"
            mark = Mark("hexes", tuple(label for label in link if label != OFF_MAP), "warn")
            yield Entry("/".join(link), guess, tone="warn", marks=(mark,))


def _terrains(owned: OwnedMap, proposals: Proposals) -> Iterator[Entry]:
    known = Counter(map(owned.board.terrain, owned.board.grid.cubes))
    proposed = Counter(guess.name for guess in proposals.terrain.values())
    for name in owned.copy.game.terrains:
        tally = _tally(known[name], proposed[name])
        is_thin = known[None] and known[name] < EXAMPLES
        yield Entry(title_of(owned.copy.game, name), tally, tone="warn" if is_thin else "info")


def _layers(owned: OwnedMap, proposals: Proposals) -> Iterator[Entry]:
    for layer in owned.layers:
        title, known = title_of(owned.copy.game, layer), len(owned.links(layer))
        if owned.is_complete(layer):
            yield Entry(title, f"{known}, complete", tone="good")
        else:
            yield Entry(title, _tally(known, len(proposals.present(layer))) + complete_on(owned, layer))


def _places(owned: OwnedMap, sketches: Sketches) -> Iterator[Entry]:
    legend = owned.copy.game.legend
    for group in legend.groups:
        count = sum(len(owned.setting.places.hexes(name)) for name in group.places)
        if owned.is_complete(group.id):
            yield Entry(group.title, f"{count}, complete", tone="good")
        else:
            yield Entry(group.title, f"{count} known{complete_on(owned, group.id)}")
    for name, labels in sketches.shown(owned).items():
        if legend.group_of(name):
            continue
        title, marks = title_of(owned.copy.game, name), (Mark("hexes", labels),) * bool(labels)
        if name in sketches.places:
            yield Entry(title, f"{len(labels)}, not yet called complete", tone="warn", marks=marks)
        elif owned.board.place(name) is None:
            yield Entry(title, "not marked")
        else:
            yield Entry(title, f"{len(labels)}, complete", tone="good", marks=marks)


def complete_on(owned: OwnedMap, name: str) -> str:
    sheets = [sheet for sheet in sorted(owned.copy.parts) if replace(owned, sheet=sheet).is_complete(name)]
    return f", complete on {' and '.join(sheets)}" if sheets else ""


def _tally(known: int, proposed: int) -> str:
    return f"{known} known" + f", {proposed} proposed" * bool(proposed)
