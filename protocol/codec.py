"""Frozen dataclasses to and from JSON values. Unknown fields are ignored, so that newer peers can add some."""

import hashlib
import json
from dataclasses import fields
from functools import lru_cache
from typing import Any, TypeVar, overload

from cattrs import BaseValidationError, transform_error
from cattrs.preconf.json import make_converter

from protocol.prompts import Option

T = TypeVar("T")

converter = make_converter()

_OPTION_FIELDS = [field.name for field in fields(Option)]
_read_option = converter.get_structure_hook(Option)


@lru_cache(maxsize=16384)
def _known_option(*values: object) -> Any:
    """A prompt lists a whole army again after each move, so nearly every option has been read before."""
    given = {name: value for name, value in zip(_OPTION_FIELDS, values, strict=True) if value is not None}
    return _read_option(given, Option)


converter.register_structure_hook(Option, lambda data, _: _known_option(*map(data.get, _OPTION_FIELDS)))


class Malformed(ValueError):
    """JSON that does not have the expected shape."""


def encode(value: object) -> Any:
    return converter.unstructure(value)


@overload
def decode(data: Any, shape: type[T]) -> T: ...
@overload
def decode(data: Any, shape: object) -> Any: ...
def decode(data: Any, shape: Any) -> Any:
    try:
        return converter.structure(data, shape)
    except BaseValidationError as error:
        raise Malformed(transform_error(error)[0]) from error
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise Malformed(f"unexpected value: {error}") from error


def dumps(value: object) -> str:
    return json.dumps(encode(value), separators=(",", ":"))


@overload
def loads(text: str | bytes, shape: type[T]) -> T: ...
@overload
def loads(text: str | bytes, shape: object) -> Any: ...
def loads(text: str | bytes, shape: Any) -> Any:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Malformed(f"not JSON: {error}") from error
    return decode(data, shape)


def content_hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24]
