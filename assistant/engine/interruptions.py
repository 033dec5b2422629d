"""An action that a rule cannot finish until something has happened away from the table."""

from dataclasses import dataclass

from assistant.engine.state import Step
from protocol.prompts import Action


@dataclass(frozen=True)
class Held(Step):
    """Nothing of the action stands. It is tried again when this step is done."""

    side: str
    action: Action | None
    """None when the game was only running on by itself."""
    skipped: tuple[str, ...] = ()


class Interrupted(Exception):
    def __init__(self, by: type[Held]) -> None:
        super().__init__(by.kind)
        self.by = by
