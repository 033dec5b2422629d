"""The standard rules alone, for a game that a player adds."""

from assistant.rules.objective_moscow.system import ObjectiveMoscow

RULES = ObjectiveMoscow
