"""What this part of the rules adds to the system."""

from assistant.rules.objective_moscow.arrivals.face_up import FaceUp
from assistant.rules.objective_moscow.arrivals.mobilization import Mobilization
from assistant.rules.objective_moscow.arrivals.reinforcements import Reinforcements
from assistant.rules.objective_moscow.arrivals.set_up import SetUp
from assistant.rules.objective_moscow.chapter import Chapter

CHAPTERS: tuple[Chapter, ...] = (SetUp(), Reinforcements(), Mobilization(), FaceUp())
