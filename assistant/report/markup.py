"""Just enough HTML. A plain string is always text, so nothing that a player typed can become markup."""

from collections.abc import Iterable
from html import escape


class Markup(str):
    pass


Content = str | Iterable["Content"]


def tag(name: str, *content: Content, **attributes: object) -> Markup:
    """An attribute's `_` is written `-`, and a trailing one is dropped. One that is "" is left out."""
    given = {key.rstrip("_").replace("_", "-"): value for key, value in attributes.items() if value != ""}
    opening = " ".join([name, *(f'{key}="{escape(str(value))}"' for key, value in given.items())])
    return Markup(f"<{opening}>{_joined(content)}</{name}>")


def _joined(content: Content) -> str:
    if isinstance(content, str):
        return content if isinstance(content, Markup) else escape(content)
    return "".join(map(_joined, content))
