"""The menu: the game's tools in groups, and then what the device itself can do."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from mobile.panels.parts import Part, group, part, words


@dataclass(frozen=True)
class MenuItem:
    text: str
    icon: str
    """A key of `ICONS`."""
    action: Callable[[], None]


def menu(groups: dict[str, Sequence[MenuItem]], close: Callable[[], None]) -> Iterator[Part]:
    for title, items in groups.items():
        if items:
            yield from words("Heading", title)
            yield group("Listing", [_line(item, close) for item in items])


def _line(item: MenuItem, close: Callable[[], None]) -> Part:
    def choose() -> None:
        close()
        item.action()

    return part("Item", text=item.text, icon=item.icon, action=choose)
