"""What this part of the rules adds to the system."""

from assistant.rules.objective_moscow.chapter import Chapter
from assistant.rules.objective_moscow.nations.control import Control

CHAPTERS: tuple[Chapter, ...] = (Control(),)
