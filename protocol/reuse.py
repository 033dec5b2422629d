"""A view's field, written in terms of the one before it. A move changes a line or two of a log and of a supply list.

A value is plain JSON, or one of these:

    {"~": {NAME: VALUE}}    the old object, with these fields changed
    {"~": [ITEM, ...]}      a list. A number is the old item at that place; any other item is a VALUE against the old
                            item at its own place
"""

from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

from protocol.codec import Malformed, converter, decode

MARK = "~"


def written(old: Any, new: Any, shape: Any) -> Any:
    if old and (item := _item_of(shape)):
        places = {id(each): place for place, each in enumerate(old)}
        return {
            MARK: [
                places[id(each)] if id(each) in places else _item(old, place, each, item)
                for place, each in enumerate(new)
            ]
        }
    if _has_lists(shape):
        parts = ((name, getattr(old, name), getattr(new, name), part) for name, part in shapes(shape).items())
        return {
            MARK: {name: written(was, now, part) for name, was, now, part in parts if was is not now and was != now}
        }
    return converter.unstructure(new, shape)


def read(old: Any, data: Any, shape: Any) -> Any:
    if not (isinstance(data, dict) and MARK in data):
        return decode(data, shape)
    changes = data[MARK]
    if isinstance(changes, list) and (item := _item_of(shape)):
        return tuple(_read_item(old, place, each, item) for place, each in enumerate(changes))
    if isinstance(changes, dict) and old and _has_lists(shape):
        parts = shapes(shape).items()
        return replace(
            old, **{name: read(getattr(old, name), changes[name], part) for name, part in parts if name in changes}
        )
    raise Malformed("a patch changes what is not there")


@cache
def shapes(kind: Any) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {field.name: hints[field.name] for field in fields(kind)}


def _item(old: tuple[Any, ...], place: int, new: Any, shape: Any) -> Any:
    if place >= len(old):
        return converter.unstructure(new, shape)
    return place if old[place] == new else written(old[place], new, shape)


def _read_item(old: tuple[Any, ...], place: int, data: Any, shape: Any) -> Any:
    if not isinstance(data, int):
        return read(old[place] if place < len(old) else None, data, shape)
    if not 0 <= data < len(old):
        raise Malformed("a patch keeps what is not there")
    return old[data]


@cache
def _item_of(shape: Any) -> Any:
    """What a list of objects holds. None for any other shape."""
    parts = get_args(shape)
    return parts[0] if get_origin(shape) is tuple and parts[-1] is ... and is_dataclass(parts[0]) else None


@cache
def _has_lists(shape: Any) -> bool:
    """Any other object is small, and is quicker sent whole."""
    return hasattr(shape, "__dataclass_fields__") and any(map(_item_of, shapes(shape).values()))
