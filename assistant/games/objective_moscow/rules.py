"""The rules of each scenario."""

from assistant.rules.objective_moscow.system import ObjectiveMoscow

RULES = ObjectiveMoscow
