"""Hexsight: a camera and tablet assistant for printed hex-and-counter wargames.

The names in `__all__` are the whole public Python interface. They are imported on first use, to keep start-up quick.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from assistant.errors import BadInput, Illegal
    from assistant.facts import MissingFacts
    from hexsight.questions import ask

__all__ = ["BadInput", "Illegal", "MissingFacts", "ask"]

_HOMES = {
    "BadInput": "assistant.errors",
    "Illegal": "assistant.errors",
    "MissingFacts": "assistant.facts",
    "ask": "hexsight.questions",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'hexsight' has no attribute {name!r}")
    return getattr(importlib.import_module(_HOMES[name]), name)
