"""Steps as the earliest saved games spell them, before the rules that systems share were set apart."""

from typing import Any

_RENAMED: dict[str, dict[str, str]] = {
    **{
        f"mb.{kind}": {"kind": kind} for kind in ("advance", "begin-phase", "end-phase", "lay-out", "losses", "verdict")
    },
    "ossel.air": {"kind": "mb.give-air"},
    "yugoslavia.find-zagreb": {"kind": "find-place", "place": "zagreb"},
    "yugoslavia.name-winner": {"kind": "verdict"},
}
_SIDES = {"2nd-infantry": "nato", "guards-rifle": "soviet"}
"""Of the only forces that were then set up by hand, which went force by force."""


def as_spelt_today(stack: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [_respelt(step, stack[:depth]) for depth, step in enumerate(stack)]


def _respelt(step: dict[str, Any], beneath: list[dict[str, Any]]) -> dict[str, Any]:
    match step:
        case {"kind": "mb.deploy", "force": force}:
            return {"kind": "deploy", "side": _SIDES[force]}
        case {"kind": "mb.displace"} if "retreating" not in step:
            return step | {"retreating": [each for each in beneath if each["kind"] == "mb.fall-back"][-1]["unit"]}
    return step | _RENAMED.get(step["kind"], {})
