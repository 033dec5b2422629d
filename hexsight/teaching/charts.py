"""Filling in a game's charts, from a keypad or from text."""

from assistant.charts.owned import OwnedChart
from assistant.charts.pasted import read_chart
from assistant.charts.printed import LARGEST, NUMBER_KEYS, charts_of
from assistant.charts.splitting import as_text
from assistant.engine.forms import Filling, Picked
from assistant.errors import reading
from hexsight.teaching.bench import Bench
from hexsight.teaching.page import Page
from protocol.prompts import Action, Form, Note, Option, Prompt

CONFIRM, CLEAR = "confirm", "clear"
MOST_NEWS = 6


class ChartsPage(Page):
    id, title = "charts", "Charts"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._open = ""

    def standing(self) -> str:
        unknown = sum(len(chart.unknown) for chart in self._charts.values())
        return f"{unknown} cell{'s' * (unknown > 1)} to fill in" if unknown else "every cell is known"

    def opened(self) -> None:
        self._open = ""

    def prompt(self, draft: Action) -> Prompt:
        chart = self._chart
        forms = [self._keypad(chart, draft), *self._onward(), self._choice(draft), *self._other_ways(chart, draft)]
        if chart.unverified:
            forms.append(Form("confirm-all", f"My sheet agrees with all {len(chart.unverified)} unverified cells"))
        table = chart.printed.table
        title = chart.printed.title + (f" ({table.case})" if table else "")
        text = f"{chart.standing.capitalize()}. Tap what your sheet shows. To change a cell, tap it first."
        queries = [Note("", f"{why} Correct it, or confirm it.") for why in chart.queries.values()]
        return Prompt(title, text, tuple(forms), tuple(queries[:MOST_NEWS]))

    def on_cell(self, picks: Picked) -> None:
        chart, (key, pressed) = self._chart, picks.all("cell")
        if not key:
            self.bench.say("The chart has nothing there.")
        elif pressed == CONFIRM:
            chart.confirm([key])
        elif pressed == CLEAR:
            chart.clear([key])
        else:
            self._enter(key, pressed)

    def on_number(self, picks: Picked) -> None:
        self._enter(picks.one("cell"), picks.one("number"))

    def on_confirm_all(self, picks: Picked) -> None:
        self._chart.confirm(self._chart.unverified)

    def on_chart(self, picks: Picked) -> None:
        self._open = picks.one("chart")

    def on_next_chart(self, picks: Picked) -> None:
        self._open = self._with_gaps[0].printed.id

    def on_paste(self, picks: Picked) -> None:
        self._take(picks.one("text"))

    def on_csv(self, picks: Picked) -> None:
        upload = self.bench.upload(picks.one("file"))
        with reading(picks.all("file")[-1]):
            self._take(as_text(upload.read_bytes()))

    @property
    def _charts(self) -> dict[str, OwnedChart]:
        copy, facts = self.bench.copy, self.bench.facts
        return {name: OwnedChart(copy, printed, facts) for name, printed in charts_of(copy.game).items()}

    @property
    def _chart(self) -> OwnedChart:
        """At first, the first that has gaps. It stays open once they are filled, so that its queries are seen."""
        charts = self._charts
        self._open = self._open or max(charts, key=lambda name: bool(charts[name].unknown))
        return charts[self._open]

    @property
    def _with_gaps(self) -> list[OwnedChart]:
        """The other charts, from the one after the open one."""
        charts = list(self._charts.values())
        at = list(self._charts).index(self._open)
        return [chart for chart in charts[at + 1 :] + charts[:at] if chart.unknown]

    def _keypad(self, chart: OwnedChart, draft: Action) -> Form:
        filling = Filling(None, draft, "cell", "Fill in")
        keys = [
            *(Option(text, text) for text in chart.printed.keypad),
            Option(CONFIRM, "Confirm"),
            Option(CLEAR, "Clear"),
        ]
        filling.chart("cell", chart.printed.title, chart.shown, keys)
        return filling.form()

    def _onward(self) -> list[Form]:
        return [Form("next-chart", f"Next chart: {chart.printed.title}") for chart in self._with_gaps[:1]]

    def _choice(self, draft: Action) -> Form:
        filling = Filling(None, draft, "chart", "Another chart")
        titles = {name: f"{chart.printed.title}: {chart.standing}" for name, chart in self._charts.items()}
        filling.choose("chart", "Chart", titles)
        return filling.form()

    def _other_ways(self, chart: OwnedChart, draft: Action) -> list[Form]:
        paste, file = Filling(None, draft, "paste", "Paste text"), Filling(None, draft, "csv", "Send a CSV file")
        paste.lines("text", f"{chart.printed.title}: a row on each line, beginning with its name; ? for a gap")
        file.upload("file", chart.printed.title, "file")
        forms = [paste.form("Enter"), file.form()]
        if NUMBER_KEYS[0] in chart.printed.keypad:
            number = Filling(None, draft, "number", "A number that the keypad lacks")
            cells = {slot.key: slot.title.capitalize() for slot in chart.printed.slots.values()}
            number.choose("cell", "Cell", cells, "".join(chart.unknown[:1]))
            number.number("number", "Number", 0, LARGEST)
            forms.append(number.form("Enter"))
        return forms

    def _enter(self, key: str, text: str) -> None:
        chart = self._chart
        with reading((slot := chart.printed.slot(key)).title.capitalize()):
            value = slot.parse(text)
        chart.enter({key: value})

    def _take(self, text: str) -> None:
        chart = self._chart
        pasted = read_chart(text, self.bench.copy.game, chart.printed)
        changes = chart.enter(pasted.values)
        more = [f"And {len(changes) - MOST_NEWS} more. Undo takes them all back."] * (len(changes) > MOST_NEWS)
        self.bench.say(pasted.summary, *changes[:MOST_NEWS], *more)
