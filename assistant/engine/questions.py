"""The screen that asks for missing facts, on behalf of an action that is waiting for them."""

from dataclasses import dataclass, field

from assistant.engine.forms import Filling
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.errors import BadInput
from assistant.facts import OFF_MAP, OWNER, Fact, Need, Value
from assistant.files.charts import parse_mix
from protocol.prompts import Action, Form, Mark, Note, Prompt

ANSWERING = ("answer", "skip")
KEPT = "Kept with your copy"


@dataclass(frozen=True)
class Questions(Step, kind="questions"):
    needs: tuple[Need, ...]
    side: str
    action: Action | None
    """None when the game was only running on by itself."""
    rolls: tuple[int, ...] = ()
    skipped: tuple[str, ...] = ()
    dice_logged: int = 0

    def sides(self, position: Position) -> tuple[str, ...]:
        return position.all_sides  # anyone at the table can look at the map

    def describe(self, position: Position) -> Prompt:
        about = tuple(dict.fromkeys(label for need in self.needs for label in need.about))
        text = "Each answer is kept, so you are asked only once."
        marks = tuple(Mark("hexes", (label,), "warn", label) for label in about)  # as the questions name them
        return Prompt("Look at your map and charts", text, marks=marks)

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        return self.answers(position, draft).form, Form("skip", "Skip, and decide by hand")

    def answers(self, position: Position, draft: Action) -> "Answers":
        filling = Filling(position, draft, "answer", "Answer")
        answers = Answers(filling)
        for need in self.needs:
            answers.ask(need, optional=True)
        return answers


@dataclass
class Answers:
    """The fields for some needs, and the facts that their picks amount to."""

    filling: Filling
    facts: dict[str, Fact] = field(default_factory=dict)
    asked: list[str] = field(default_factory=list)
    mistakes: list[Note] = field(default_factory=list)

    @property
    def form(self) -> Form:
        submit = "Save, skip the rest" if 0 < len(self.facts) < len(self.asked) else "Save"
        return self.filling.form(submit, ready=bool(self.facts) and not self.mistakes, notes=self.mistakes)

    def ask(self, need: Need, optional: bool = False) -> None:
        if need.fact in self.asked:
            return
        self.asked.append(need.fact)
        value = self._field(need, optional)
        if value is None:
            return
        self.facts[need.fact] = Fact(value, OWNER)
        answer = ("yes" if value else "no") if isinstance(value, bool) else str(value)
        for follow_up in need.follow_ups.get(answer, ()):
            self.ask(follow_up, optional)

    def _field(self, need: Need, optional: bool) -> Value | None:
        filling, name = self.filling, need.fact
        match need.answer:
            case "choose":
                return filling.choose(name, need.text, need.options, optional=optional) or None
            case "yes-no":
                return {"yes": True, "no": False}.get(filling.choose(name, need.text, ("yes", "no"), optional=optional))
            case "number":
                return filling.number(name, need.text, need.least, need.most, optional=optional)
            case "hexes":
                labels = filling.hexes(name, need.text, count=(need.least, need.most), optional=optional)
                return tuple(sorted(labels)) or None
            case "mix":
                return self._mix(filling.text(name, need.text, optional=optional))

    def _mix(self, text: str) -> Value | None:
        try:
            return parse_mix(text) or None
        except BadInput as error:
            self.mistakes.append(Note("", str(error)))
            return None


def fact_text(key: str, fact: Fact) -> str:
    """A fact as the log shows it."""
    value = fact.value
    if isinstance(value, bool):
        value = "yes" if value else "no"
    return f"{_subject(key)}: {', '.join(value) if isinstance(value, tuple) else value}"


def _subject(key: str) -> str:
    match key.split("/"):
        case ["terrain", label]:
            return f"hex {label}"
        case ["hexside", layer, one, other]:
            return f"{layer} off the map from {one}" if other == OFF_MAP else f"{layer} between {one} and {other}"
        case ["place", name]:
            return name.title()
        case ["chart", terrain, column]:
            return f"{'cost' if column == 'move' else column} of {terrain}"
        case ["table", table, die, column]:
            return f"{table} table, die {die}, column {column}"
        case words:
            return " ".join(words)
