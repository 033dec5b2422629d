"""The Objective Moscow system: ratio combat, traced supply, and an air war."""
