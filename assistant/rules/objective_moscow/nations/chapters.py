"""What this part of the rules adds to the system. The scenarios that offer 16.4 and 16.5 add those themselves."""

from assistant.rules.objective_moscow.chapter import Chapter
from assistant.rules.objective_moscow.nations.collapse import Collapse
from assistant.rules.objective_moscow.nations.control import Control
from assistant.rules.objective_moscow.nations.landmarks import Landmarks
from assistant.rules.objective_moscow.nations.neutrals import Neutrals
from assistant.rules.objective_moscow.nations.policy import Policy
from assistant.rules.objective_moscow.nations.victory import VictoryPoints

CHAPTERS: tuple[Chapter, ...] = (Landmarks(), Control(), Neutrals(), Policy(), Collapse(), VictoryPoints())
