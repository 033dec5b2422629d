"""The screen that asks for missing facts, on behalf of an action that is waiting for them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from assistant.board import layout_in
from assistant.engine.forms import Filling
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.errors import BadInput
from assistant.facts import NONE, OFF_MAP, OWNER, Fact, Need, Value, sheet_key
from assistant.files.charts import read_counters
from assistant.files.extents import check_extent
from assistant.files.sheets import read_overlap, two_hexes
from assistant.game import Game
from assistant.grid import Grid
from assistant.hexes import Hex
from assistant.labels import split_label, tidy_label
from assistant.maps import Group, place_name
from assistant.plurals import tallied
from protocol.prompts import Action, Form, Mark, Note, Prompt

ANSWERING = ("answer", "skip")
MOST_HEXES_LOGGED = 20
FASTEST = 30
MANY_HEXSIDES = 3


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
        # Anyone at the table can look at the map. A shared device stays with whoever was acting.
        return tuple(sorted(position.all_sides, key=lambda side: side != self.side))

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
        hexsides = [need for need in self.needs if need.answer == "yes-no" and len(need.about) == 2]
        for need in self.needs:
            if len(hexsides) >= MANY_HEXSIDES and need is hexsides[0]:
                answers.ask_together(hexsides)
            answers.ask(need, optional=True)
        return answers


@dataclass
class Answers:
    """The fields for some needs, and the facts that their picks amount to."""

    filling: Filling
    facts: dict[str, Fact] = field(default_factory=dict)
    asked: list[str] = field(default_factory=list)
    mistakes: list[Note] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)

    @property
    def form(self) -> Form:
        submit = "Save, skip the rest" if 0 < len(self.facts) < len(self.asked) else "Save"
        ready = bool(self.facts) and not self.mistakes
        return self.filling.form(submit, ready=ready, notes=self.mistakes, marks=self.marks)

    def ask(self, need: Need, optional: bool = False) -> None:
        if need.fact in self.asked:
            return
        self.asked.append(need.fact)
        try:
            value = self._field(need, optional)
        except BadInput as error:
            self.mistakes.append(Note("", str(error)))
            return
        if value is None:
            return
        self.facts[need.fact] = Fact(value, OWNER)
        answer = ("yes" if value else "no") if isinstance(value, bool) else str(value)
        for follow_up in need.follow_ups.get(answer, ()):
            self.ask(follow_up, optional)

    def ask_together(self, hexsides: Sequence[Need]) -> None:
        """Most hexsides have nothing on them, so one tap may say no to all. Each can still be answered by itself."""
        features = " or ".join(dict.fromkeys(need.fact.split("/")[1].replace("-", " ") for need in hexsides))
        where = "; ".join(dict.fromkeys(" and ".join(need.about) for need in hexsides))
        choices = {"no": "None at all", "yes": "There is"}
        if self.filling.choose("hexsides", f"Any {features} between {where}?", choices, optional=True) == "no":
            unasked = [need.fact for need in hexsides if need.fact not in self.asked]
            self.asked += unasked
            self.facts |= dict.fromkeys(unasked, Fact(False, OWNER))

    def _field(self, need: Need, optional: bool) -> Value | None:
        filling, name = self.filling, need.fact
        match need.answer:
            case "choose":
                choices = {option: _in_words(option) for option in need.options}
                return filling.choose(name, need.text, choices, optional=optional) or None
            case "yes-no":
                return {"yes": True, "no": False}.get(filling.choose(name, need.text, ("yes", "no"), optional=optional))
            case "number":
                return filling.number(name, need.text, need.least, need.most, optional=optional)
            case "hexes":
                labels = filling.hexes(name, need.text, count=(need.least, need.most), optional=optional)
                return tuple(sorted(labels)) or None
            case "outline":
                return self._enclosed(need, filling.hexes(name, need.text, count=(2, need.most), optional=optional))
            case "mix" | "roster":
                text = filling.text(name, need.text, optional=optional)
                return read_counters(need, text, filling.position.game.legend) or None
            case "front":
                allowance = filling.number(name, need.text, 0, FASTEST, optional=optional)
                return None if allowance is None else (f"{need.options[0]} U-{allowance}",)
            case "extent" | "overlap":
                read = self._extent if need.answer == "extent" else self._overlap
                return read(name, text) if (text := filling.text(name, need.text, optional=optional)) else None
            case "feature":
                game = filling.position.game
                choices = feature_choices(game, game.legend.group(name.split("/")[1]), need.options)
                return filling.choose(name, need.text, choices, optional=optional) or None

    def _extent(self, name: str, last: str) -> Value | None:
        low = self.filling.choose(f"{name}low", "Which columns sit half a hex lower?", ("even", "odd"), optional=True)
        sheet, last = name.removeprefix(sheet_key()), tidy_label(last)
        grid = Grid.between(f"{sheet}0101", last, "odd" if low == "odd" else "even")
        if sheet and split_label(last)[0] not in ("", sheet):
            raise BadInput(f"{last} is not on the {sheet} sheet.")
        if not low:
            raise BadInput("Say which columns sit lower. For another numbering, teach Hexsight the map from a photo.")
        if sheet:
            check_extent(self.filling.position.known, grid)
        return grid.words

    def _overlap(self, name: str, text: str) -> Value | None:
        layout = {**layout_in(self.filling.position.known.facts), **self.facts}
        key, labels = read_overlap(*two_hexes(text.strip()), layout)
        if key != name:
            raise BadInput(f"Name a hex of each of the sheets {' and '.join(name.split('/')[1:])}.")
        return labels

    def _enclosed(self, need: Need, outline: tuple[Hex, ...]) -> Value | None:
        if not outline:
            return None
        board = self.filling.position.board
        self.marks.append(Mark("arrow", outline))
        labels = board.outlined(outline, *map(board.grid.find, need.options))
        self.marks.append(Mark("hexes", tuple(sorted(labels)), "good"))
        return tuple(sorted(labels))


def feature_choices(game: Game, group: Group, names: Iterable[str]) -> dict[str, str]:
    return {name: group.otherwise if name == NONE else place_name(name, game.places[name]) for name in names}


def fact_text(key: str, fact: Fact) -> str:
    """A fact as the log shows it."""
    value = fact.value
    if isinstance(value, bool):
        value = "yes" if value else "no"
    elif isinstance(value, tuple) and key.startswith("sheet/"):
        return f"the map: {value[0]} to {value[1]}, with the {value[2]} columns lower"
    elif isinstance(value, tuple) and key.startswith("overlap/"):
        return f"{' and '.join(value)} are one hex"
    elif isinstance(value, tuple) and key.startswith("place/") and len(value) > MOST_HEXES_LOGGED:
        value = f"{len(value)} hexes"
    return f"{_subject(key)}: {tallied(value) if isinstance(value, tuple) else value}"


def _in_words(option: str) -> str:
    """A terrain such as heavy-forest loses its hyphen, and a result such as 1-2 keeps it."""
    return option[:1].upper() + re.sub(r"(?<=[a-z])-(?=[a-z])", " ", option[1:])


def _subject(key: str) -> str:
    match key.split("/"):
        case ["terrain", label]:
            return f"hex {label}"
        case ["hexside", layer, one, other]:
            return f"{layer} off the map from {one}" if other == OFF_MAP else f"{layer} between {one} and {other}"
        case ["feature", group, label]:
            return f"{group.replace('-', ' ')} of hex {label}"
        case ["place", name]:
            return name.replace("-", " ").title()
        case ["chart", terrain, column]:
            return f"{'cost' if column == 'move' else column} of {terrain}"
        case ["table", table, die, column]:
            return f"{table} table, die {die}, column {column}"
        case ["roster" | "figure", name]:
            return name.replace("-", " ")
        case ["mix", face]:
            return f"backs of {face.replace('-', ' ').replace(' u ', ' U-')}"
        case words:
            return " ".join(words)
