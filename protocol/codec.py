"""Frozen dataclasses to and from JSON values. Unknown fields are ignored, so that newer peers can add some."""

import hashlib
import json
from typing import Any, TypeVar, overload

from cattrs import BaseValidationError, transform_error
from cattrs.preconf.json import make_converter

T = TypeVar("T")

converter = make_converter()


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
