"""The contents of the map's menu, of its legend, and of a stack that is fanned out."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from mobile import theme
from mobile.board.outlook import Outlook
from mobile.board.overlays import Overlay, Overlays
from mobile.board.patterns import swatch
from mobile.drafts import listed
from mobile.panels.parts import Part, group, part
from protocol.drawing import Drawing
from protocol.prompts import Field
from protocol.views import Artwork, View


def menu_row(
    text: str, action: Callable[[], None], *, icon: str = "", drawing: Drawing | None = None, on: bool = False
) -> Part:
    return part("MapRow", text, text=text, icon=icon, drawing=drawing, on=on, action=action)


def artwork_rows(artwork: Artwork, outlook: Outlook, adopt: Callable[[Outlook], None]) -> Iterator[Part]:
    if artwork.tiles:
        switch = partial(adopt, replace(outlook, own_map=not outlook.own_map))
        yield menu_row("Photographed map", switch, icon="picture", on=outlook.own_map)
    if artwork.faces:
        switch = partial(adopt, replace(outlook, own_counters=not outlook.own_counters))
        yield menu_row("Photographed counters", switch, icon="camera", on=outlook.own_counters)


def overlay_rows(view: View, overlays: Overlays) -> Iterator[Part]:
    for pattern, option in enumerate(view.overlays):
        toggle = partial(overlays.toggle, option.value)
        yield menu_row(option.label, toggle, drawing=swatch(pattern, theme.MAP_INK), on=option.value in overlays.chosen)


def legend(view: View, overlays: Sequence[Overlay], units: Iterable[str], *, terse: bool) -> Iterator[Part]:
    """On a small map, more than two lines would hide too much. Then the menu alone says which pattern is which."""
    crowded = terse and len(overlays) > 2
    if crowded:
        yield group("LegendRow", (_legend_line(overlay, "") for overlay in overlays))
    for overlay in overlays:
        if overlay.hints:
            yield _legend_line(overlay, " ".join(map(str, overlay.hints)))
        elif not crowded:
            yield _legend_line(overlay, overlay.label + ("" if overlay.marks else ": nothing to show"))
    for unit in units if overlays and not terse else ():
        yield part("LegendLine", text=f"Tapped: {view.counters[unit].name}", drawing=None)


def _legend_line(overlay: Overlay, text: str) -> Part:
    tones = {mark.tone for mark in overlay.marks}
    colour = theme.MAP_TONES[tones.pop()] if len(tones) == 1 else theme.MAP_INK
    return part("LegendLine", overlay.label, text=text, drawing=swatch(overlay.pattern, colour))


def fanned(
    view: View, units: Iterable[str], fields: Iterable[Field], photos: Mapping[str, object], pick: Callable[[str], None]
) -> Iterator[Part]:
    wanted = [field for field in fields if field.kind == "units"]
    for unit in units:
        counter = view.counters[unit]
        yield part(
            "FanTile",
            unit,
            unit=unit,
            hint=f"{counter.name} in the stack",
            drawing=view.faces.get(counter.face),
            photo=photos.get(counter.face),
            badges="\n".join(counter.badges),
            offered=any(unit in listed(field) for field in wanted),
            selected=any(unit in field.value for field in wanted),
            action=partial(pick, unit),
        )
