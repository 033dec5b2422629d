"""Case numbers, wherever they are shown, and our wording of the rules that they name."""

import re
from collections.abc import Iterator, Sequence

from mobile.panels.parts import Part, group, part, words
from protocol.views import Rulebook

NUMBER = re.compile(r"\b\d{1,2}\.\d{1,3}\b")
BRACKETS = re.compile(r"\(([^()]*)\)")


def cited(case: str, text: str = "") -> tuple[str, ...]:
    """The numbers in a line's own case, and then those in brackets in its text."""
    return tuple(dict.fromkeys(NUMBER.findall(" ".join([case, *BRACKETS.findall(text)]))))


def prose(style: str, text: str) -> list[Part]:
    """A paragraph, with a button beside it if it cites a rule."""
    paragraph = words(style, text)
    if not cited("", text):
        return paragraph
    return [group("Cited", [group("FieldText", paragraph), part("Case", line=("", text))])]


def wordings(book: Rulebook, cases: Sequence[str]) -> Iterator[Part]:
    for case in cases:
        found = nearest(book, case)
        title = f"{found} {book.cases[found].title}" if found else case
        text = book.cases[found].text if found else "Hexsight has no wording of this rule. Look it up in your rulebook."
        gap = f"Case {case} has no wording of its own, so this is the rule that it belongs to."
        yield group(
            "Card",
            [part("Subtitle", text=title), *prose("Body", text), *words("Small", gap * (found not in ("", case)))],
        )
    yield part("Small", text="These are our own short words. The printed rulebook decides.")


def nearest(book: Rulebook, case: str) -> str:
    """The case itself, or else the one that it falls under: 7.42, then 7.4, then 7.0."""
    section, _, digits = case.partition(".")
    wider = [f"{section}.{digits[:length]}" for length in range(len(digits), 0, -1)]
    return next((each for each in (*wider, f"{section}.0") if each in book.cases), "")
