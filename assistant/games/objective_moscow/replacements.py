"""Each scenario's schedule of replacements."""

from assistant.rules.objective_moscow.chapter import Chapter

_SCHEDULES: dict[str, tuple[Chapter, ...]] = {}


def replacements_for(rules_name: str) -> tuple[Chapter, ...]:
    """By the `rules` of a scenario's `[special]`."""
    return _SCHEDULES.get(rules_name, ())
