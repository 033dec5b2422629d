"""A letter, and its text. It is TOML, with what each order did beside it in words."""

import json
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from assistant.errors import BadInput
from assistant.facts import Value
from assistant.files.section import FORMAT, Section, check_format
from assistant.limits import MOST_ORDERS
from protocol.prompts import Action, Note

NARROW = 72
"""Mail programs fold longer lines."""


@dataclass(frozen=True)
class Order:
    action: Action
    facts: dict[str, Value] = field(default_factory=dict)
    """What the sender's game had newly learned of the map and charts by then."""
    words: tuple[str, ...] = ()
    """For a person alone. The other host works out for itself what the action does."""


@dataclass(frozen=True)
class Letter:
    scenario: str
    """As GAME/SCENARIO."""
    number: int
    sender: str
    before: str
    after: str
    """The hashes of the position."""
    switches: dict[str, bool]
    facts: dict[str, Value]
    """Those that the sender started from, less any that an earlier letter had."""
    orders: tuple[Order, ...]

    @property
    def all_facts(self) -> dict[str, Value]:
        return self.facts | {key: value for order in self.orders for key, value in order.facts.items()}

    def versions_of_facts(self) -> Iterator[dict[str, Value]]:
        """All of them, and before that as they stood whenever an order was about to replace some."""
        known = dict(self.facts)
        for order in self.orders:
            if known.keys() & order.facts.keys():
                yield dict(known)
            known |= order.facts
        yield known


def letter_text(letter: Letter, heading: str) -> str:
    head = {"format": FORMAT, "scenario": letter.scenario, "letter": letter.number, "from": letter.sender}
    lines = [*_remark(heading), *_pairs(head | {"before": letter.before, "after": letter.after})]
    for order in letter.orders:
        lines += ["", *(line for words in order.words for line in _remark(words)), "[[orders]]"]
        lines += _pairs({"do": order.action.verb})
        lines += _pairs(order.action.picks, "with.")
        if overrides := [[note.case, note.text] for note in order.action.overrides]:
            lines += _pairs({"overrides": overrides})
        lines += _pairs(order.facts, "facts.")
    for name, table in (("switches", letter.switches), ("facts", letter.facts)):
        lines += ["", f"[{name}]", *_pairs(table)] if table else []
    return "\n".join([*lines, "", "[end]", ""])


def parse_letter(content: bytes) -> Letter:
    data = Section.parse(content)
    check_format(data)
    if "letter" not in data:
        raise BadInput("this is not a Hexsight letter")
    data.allow("format", "scenario", "letter", "from", "before", "after", "orders", "switches", "facts", "end")
    data.insist("end" in data, "end", "missing: the letter has been cut short")
    data.at_most("orders", MOST_ORDERS, len(orders := data.sections("orders")), "orders")
    switches = data.part("switches")
    return Letter(
        scenario=data.text("scenario"),
        number=data.whole("letter"),
        sender=data.text("from"),
        before=data.text("before"),
        after=data.text("after"),
        switches={name: switches.flag(name) for name in switches},
        facts=_read_facts(data),
        orders=tuple(map(_read_order, orders)),
    )


def _read_order(entry: Section) -> Order:
    entry.allow("do", "with", "overrides", "facts")
    picks, overrides = _table(entry, "with"), entry.raw("overrides", [])
    entry.insist(all(map(_is_words, picks.values())), "with", "each is a list of words in quotes")
    is_pairs = isinstance(overrides, list) and all(_is_words(each) and len(each) == 2 for each in overrides)
    entry.insist(is_pairs, "overrides", "each is a case and a text")
    picked = {name: tuple(words) for name, words in picks.items() if isinstance(words, list)}
    return Order(Action(entry.text("do"), picked, tuple(Note(*each) for each in overrides)), _read_facts(entry))


def _read_facts(section: Section) -> dict[str, Value]:
    facts: dict[str, Value] = {}
    for key, value in _table(section, "facts").items():
        if isinstance(value, list) and _is_words(value):
            facts[key] = tuple(value)
        elif isinstance(value, bool | int | float | str):
            facts[key] = value
        else:
            section.fail("facts", f"{key} is neither a number nor words")
    return facts


def _table(section: Section, key: str) -> dict[str, object]:
    """As it is spelt: the names of fields and facts are not a person's to vary."""
    if not isinstance(table := section.raw(key, {}), dict):
        section.fail(key, "expected a table")
    return table


def _is_words(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(word, str) for word in value)


def _pairs(table: Mapping[str, object], prefix: str = "") -> Iterator[str]:
    for key, value in table.items():
        name = key if key.isascii() and key.replace("-", "").isalnum() else _toml(key)
        line = f"{prefix}{name} = {_toml(value)}"
        if len(line) > NARROW and isinstance(value, list | tuple):
            rows = (value[start : start + 6] for start in range(0, len(value), 6))
            line = "\n".join([f"{prefix}{name} = [", *(f"  {_toml(row)[1:-1]}," for row in rows), "]"])
        yield line


def _toml(value: object) -> str:
    """Numbers, texts and lists of them are written alike in JSON, but for this one character."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _remark(text: str) -> list[str]:
    printable = "".join(each if each.isprintable() else " " for each in text)
    return textwrap.wrap(printable, NARROW, initial_indent="# ", subsequent_indent="# ")
