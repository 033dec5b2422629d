"""The rules leaflet, from the `leaflet.toml` in a game's folder."""

from collections.abc import Iterator
from contextlib import contextmanager

from reportlab.platypus import Flowable

from assistant.errors import reading
from assistant.files.section import Section
from assistant.game import Game, Scenario
from calibration.printkit.typeset import heading, prose, title

_SIZE = 9.6


def leaflet(game: Game, scenario: Scenario) -> list[Flowable]:
    """A name in braces stands for that entry of the scenario's `[special]`, so that no figure is written twice."""
    figures = scenario.special.values
    parts: list[Flowable] = [title(game.title, "Rules")]
    with _opened(game) as data:
        own = data.section("scenarios").section(scenario.id)
        parts += map(_case, (own.text("story"), *data.texts("introduction")))
        for rule in (*data.sections("rules"), *own.sections("rules")):
            parts.append(heading(rule.text("title"), rule.text("case", ""), size=11.5))
            parts += [_case(text.format_map(figures)) for text in rule.texts("cases")]
    return parts


def reminders(game: Game) -> list[Flowable]:
    """The few lines of the rules that belong under the combat tables."""
    with _opened(game) as data:
        return [prose(text, 8.2) for text in data.texts("reminders")]


@contextmanager
def _opened(game: Game) -> Iterator[Section]:
    file = game.folder / "leaflet.toml"
    with reading(file):
        yield Section.load(file)


def _case(text: str) -> Flowable:
    number, _, rest = text.partition(" ")
    return prose(f"<b>{number}</b>&nbsp; {rest}" if number[0].isdigit() else text, _SIZE)
