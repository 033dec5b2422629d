"""Frozen dataclasses to and from JSON values. Unknown fields are ignored, so that newer peers can add some."""

import hashlib
import json
from dataclasses import fields
from functools import lru_cache
from typing import Any, TypeVar, overload

from cattrs import BaseValidationError, transform_error
from cattrs.preconf.json import make_converter

from protocol.limits import DEEPEST_MESSAGE
from protocol.prompts import Option
from protocol.text import plain

T = TypeVar("T")

converter = make_converter()

TOO_DEEP = f"it is nested more deeply than the limit of {DEEPEST_MESSAGE}"
LONGEST_CAUSE = 200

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
        raise Malformed(transform_error(error)[0][:LONGEST_CAUSE]) from error
    except (AttributeError, KeyError, OverflowError, RecursionError, TypeError, ValueError) as error:
        raise Malformed(f"unexpected value: {error}"[:LONGEST_CAUSE]) from error


def dumps(value: object) -> str:
    return json.dumps(encode(value), separators=(",", ":"))


@overload
def loads(text: str | bytes, shape: type[T]) -> T: ...
@overload
def loads(text: str | bytes, shape: object) -> Any: ...
def loads(text: str | bytes, shape: Any) -> Any:
    return decode(_parsed(text), shape)


def from_a_device(text: str | bytes, shape: object) -> Any:
    """As `loads`, for a host. No string that comes this way can upset a terminal or a saved game."""
    return decode(_tamed(_parsed(text), DEEPEST_MESSAGE), shape)


def _parsed(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except RecursionError as error:
        raise Malformed(TOO_DEEP) from error
    except ValueError as error:
        raise Malformed(f"not JSON: {error}") from error


def _tamed(data: Any, levels_left: int) -> Any:
    if not isinstance(data, list | dict):
        return plain(data) if isinstance(data, str) else data
    if not levels_left:
        raise Malformed(TOO_DEEP)
    if isinstance(data, list):
        return [_tamed(each, levels_left - 1) for each in data]
    return {plain(key): _tamed(each, levels_left - 1) for key, each in data.items()}


def content_hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24]
