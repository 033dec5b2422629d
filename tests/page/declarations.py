"""Print the protocol's dataclasses as TypeScript, so that the page is checked against what the host really sends."""

import json
from dataclasses import is_dataclass
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from protocol import drawing, messages, prompts, views

PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null", Any: "unknown"}
RENAMED = {"Text": "Lettering"}  # the DOM has a Text of its own
ALIASES = {
    "Point": drawing.Point,
    "Shape": drawing.Shape,
    "Tone": prompts.Tone,
    "Picks": prompts.Picks,
    "FromHost": messages.FromHost,
    "FromDevice": messages.FromDevice,
}


def typescript(shape):
    origin, parts = get_origin(shape), get_args(shape)
    if origin is Literal:
        return " | ".join(map(json.dumps, parts))
    if origin in (Union, UnionType):
        return " | ".join(map(typescript, parts))
    if origin is dict:
        return f"Record<string, {typescript(parts[1])}>"
    if origin is tuple:
        return f"({typescript(parts[0])})[]" if parts[-1] is ... else f"[{', '.join(map(typescript, parts))}]"
    return PLAIN.get(shape) or RENAMED.get(shape.__name__, shape.__name__)


def declarations():
    for module in (drawing, prompts, views, messages):
        for kind in vars(module).values():
            if is_dataclass(kind) and kind.__module__ == module.__name__:
                fields = "".join(f" {name}: {typescript(shape)};" for name, shape in get_type_hints(kind).items())
                yield f"interface {typescript(kind)} {{{fields} }}"
    for name, shape in ALIASES.items():
        yield f"type {name} = {typescript(shape)};"


if __name__ == "__main__":
    print(*declarations(), sep="\n")
