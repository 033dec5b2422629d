"""What is still unknown for the room's scenario, with a way to each step that fills it."""

from calibration.readiness import TOPICS, Gap, gaps, verdict
from hexsight.teaching.page import Page
from protocol.prompts import Action, Form, Prompt
from protocol.views import OPEN, Entry, Section

PLAYABLE = "You can play now: a game asks for what it needs. Each gap is listed with what it costs until it is filled."
READY = "Nothing is unknown. Start the game from the lobby."


class ReadinessPage(Page):
    id, title = "readiness", "Readiness"

    def standing(self) -> str:
        return verdict(self._gaps)

    def prompt(self, draft: Action) -> Prompt:
        topics: dict[str, list[str]] = {}
        for topic in dict.fromkeys(gap.topic for gap in self._gaps):
            title, step = TOPICS[topic]
            topics.setdefault(step, []).append(title.lower())
        forms = tuple(Form(OPEN + step, f"Fill in {', '.join(titles)}") for step, titles in topics.items())
        return Prompt(f"{self.title}: {self.bench.copy.scenario.title}", PLAYABLE if forms else READY, forms)

    def sections(self) -> tuple[Section, ...]:
        found = self._gaps
        entries = {title: [_entry(gap) for gap in found if gap.topic == topic] for topic, (title, _) in TOPICS.items()}
        return tuple(Section(title, tuple(each or [Entry("Known", tone="good")])) for title, each in entries.items())

    @property
    def _gaps(self) -> list[Gap]:
        return gaps(self.bench.copy, self.bench.setting)


def _entry(gap: Gap) -> Entry:
    return Entry(f"{gap.title}: {gap.examples}. {gap.cost}", str(len(gap.unknown)), tone="warn")
