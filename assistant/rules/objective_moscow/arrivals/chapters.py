"""What this part of the rules adds to the system."""

from assistant.rules.objective_moscow.chapter import Chapter

CHAPTERS: tuple[Chapter, ...] = ()
