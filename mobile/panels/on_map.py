"""What goes on and beside the map: the host's marks, and the name of a tapped hex."""

from collections.abc import Iterable

from mobile.board.stacks import stacks
from mobile.drafts import Draft, Spot, listed
from mobile.player import Player
from protocol.prompts import Mark
from protocol.views import View


def marks(player: Player) -> list[Mark]:
    """What the host wants shown on the map for the prompt, the notices and the open form."""
    # A form that is being filled in has the map to itself, if it has anything to show there.
    engrossed = player.draft and player.draft.form.marks and not player.untouched
    prompts = player.view.notices if engrossed else (player.view.prompt, *player.view.notices)
    forms = [form for notice in player.view.notices for form in notice.forms[:1] if not form.fields]
    forms += [player.draft.form] if player.draft else []
    refused = player.refusal.marks if player.refusal else ()
    lists = [*(prompt.marks for prompt in prompts), *(form.marks for form in forms), refused]
    return list(dict.fromkeys(mark for each in lists for mark in each))


def marked_hexes(marks: Iterable[Mark]) -> list[str]:
    return [label for mark in marks for label in mark.hexes]


def _focus(draft: Draft | None) -> list[str]:
    """The hexes that the open form is about."""
    if not draft:
        return []
    options = [option.value for field in draft.map_fields if field.kind != "units" for option in field.options]
    return options or marked_hexes(draft.form.marks)


def subject(player: Player) -> list[str]:
    """The hexes to bring into view. What a notice asks about comes before the traces of the last action."""
    noticed = marked_hexes(mark for notice in player.view.notices for mark in notice.marks)
    return _focus(player.draft) or noticed or marked_hexes(marks(player))


def arrivals(before: View, now: View) -> list[str]:
    """The hexes to which counters have come."""
    were = {unit: counter.hex for unit, counter in before.counters.items()}
    return [counter.hex for unit, counter in now.counters.items() if counter.hex and counter.hex != were.get(unit)]


def travelling(player: Player | None) -> tuple[str, ...]:
    """The one unit that has been picked to go somewhere, if there is one."""
    return player.draft.traveller.value if player and player.draft and player.draft.traveller else ()


def takes_several(player: Player | None, unit: str) -> bool:
    """Whether the open form would take others with this unit."""
    fields = player.draft.map_fields if player and player.draft else []
    return any(field.kind == "units" and field.most > 1 and unit in listed(field) for field in fields)


def spot_at(view: View, label: str) -> Spot:
    return Spot(label, tuple(reversed(stacks(view).get(label, []))))


def describe(view: View, spot: Spot | None) -> str:
    if not spot:
        return ""
    counters = [view.counters[unit] for unit in spot.units if unit in view.counters]
    names = [", ".join((counter.name, *counter.badges)) for counter in counters]
    return "\n".join([f"Hex {spot.hex}", *names] if spot.hex else names)
