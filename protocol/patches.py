"""The difference between two frozen dataclasses of one type, as JSON. Views and saved games both use it.

A patch holds the fields that changed. A `dict` field holds only the keys that changed, with null for a removed one.
Unchanged parts are shared between the two values, so most comparisons end at `is`.
"""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar, get_args, get_origin

from protocol import reuse
from protocol.codec import Malformed, converter, decode
from protocol.messages import Changed

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Patch = dict[str, Any]
D = TypeVar("D", bound="DataclassInstance")

# A patch is JSON already, and walking through it again would take longer than making it did.
converter.register_unstructure_hook(Changed, lambda message: {"patch": message.patch, "kind": message.kind})


def difference(old: D, new: D, reusing: bool = False) -> Patch:
    """With `reusing`, the other fields are as `protocol.reuse` writes them. Saved games never hold that form."""
    patch: Patch = {}
    for name, shape in reuse.shapes(type(old)).items():
        before, after = getattr(old, name), getattr(new, name)
        if before is after or before == after:
            continue
        if get_origin(shape) is dict:
            changed = {
                key: value for key, value in after.items() if (was := before.get(key)) is not value and was != value
            }
            patch[name] = dict.fromkeys(before.keys() - after.keys()) | converter.unstructure(changed, shape)
        else:
            patch[name] = reuse.written(before, after, shape) if reusing else converter.unstructure(after, shape)
    return patch


def patched(old: D, patch: Patch) -> D:
    changes = {}
    for name, shape in reuse.shapes(type(old)).items():
        if name not in patch:
            continue
        if get_origin(shape) is dict:
            changes[name] = _merged(getattr(old, name), patch[name], get_args(shape)[1])
        else:
            changes[name] = reuse.read(getattr(old, name), patch[name], shape)
    return replace(old, **changes)


def _merged(old: dict[str, Any], changes: Patch, shape: Any) -> dict[str, Any]:
    if not isinstance(changes, dict):
        raise Malformed("a patch must hold the keys that changed")
    new = dict(old)
    for key, value in changes.items():
        if value is None:
            new.pop(key, None)
        else:
            new[key] = decode(value, shape)
    return new
