"""What `hexsight survey` and `hexsight terrain` share: how hexes and hexsides are typed, and proposals printed."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from assistant.errors import BadInput
from assistant.facts import Link
from assistant.files.maps import find_link
from assistant.files.section import slug
from assistant.hexes import Hex, Hexes
from assistant.maps import Legend
from calibration.survey.surveyor import Proposals


def where_and_what(text: str) -> tuple[str, str]:
    where, _, name = text.partition("=")
    if not (where.strip() and name.strip()):
        raise BadInput("write where and what, such as 0203=woods or 0504/0505=river")
    return where, slug(name)


def hexes_in(text: str, grid: Hexes) -> list[Hex]:
    return list(dict.fromkeys(map(grid.find, text.split(","))))


def links_in(text: str, grid: Hexes) -> list[Link]:
    """From hexsides such as 0504/0505 and routes such as 0501/0502/0503, with commas between them."""
    chains = [chain.split("/") for chain in text.split(",")]
    if short := [chain[0] for chain in chains if len(chain) < 2]:
        raise BadInput(f"{short[0]!r} is not a hexside such as 0504/0505")
    return [find_link(one, other, grid) for chain in chains for one, other in pairwise(chain)]


def as_json(proposals: Proposals, legend: Legend) -> dict[str, Any]:
    def links(layers: tuple[str, ...]) -> dict[str, Any]:
        return {
            layer: {
                "/".join(link): {"present": seen.present, "sure": seen.sure} for link, seen in sorted(found.items())
            }
            for layer, found in proposals.lines.items()
            if layer in layers
        }

    terrain = {label: {"name": guess.name, "sure": guess.sure} for label, guess in sorted(proposals.terrain.items())}
    return {"terrain": terrain, "hexsides": links(legend.hexsides), "routes": links(legend.routes)}


def as_lines(proposals: Proposals) -> Iterator[str]:
    """A question mark follows each doubt."""
    found: dict[str, list[str]] = defaultdict(list)
    for label, guess in sorted(proposals.terrain.items()):
        found[guess.name].append(label + "?" * (not guess.sure))
    for layer, sightings in proposals.lines.items():
        for link, seen in sorted(sightings.items()):
            found[layer if seen.present else f"no {layer}"].append("/".join(link) + "?" * (not seen.sure))
    return (f"{name}: {' '.join(places)}" for name, places in found.items())
