"""A chart whose cells are tapped. One that is too wide slides sideways beneath the names of its rows."""

from collections.abc import Iterator
from functools import partial

from kivy.clock import Clock
from kivy.metrics import dp
from kivy.properties import ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from mobile import theme
from mobile.panels.parts import Part, group, part
from mobile.widgets.lettering import lettering
from mobile.widgets.scroller import Scroller

WIDEST_CELL = 120
"""In dp."""
NAMES_SHARE = 0.45
"""Of the width, at most, for the names of the rows."""


class ChartGrid(BoxLayout):
    chart = ObjectProperty()
    place = ObjectProperty(None, allownone=True)
    """The row and column of the cell that the keypad fills."""
    typed = StringProperty()
    picked = ObjectProperty()
    """Called with the id of a tapped cell."""

    def __init__(self, **properties: object) -> None:
        super().__init__(**properties)
        fill, follow = Clock.create_trigger(self._fill, -1), Clock.create_trigger(self._follow)
        self.bind(chart=fill, place=fill, typed=fill, width=fill)
        self.bind(chart=follow, place=follow, width=follow)

    def _fill(self, _: float) -> None:
        chart, names = self.chart, self.ids.names
        names.width = min(_widest(chart.rows) + dp(12), NAMES_SHARE * self.width)
        names.parts = (part("ChartHeading", text=""), *(part("ChartRowName", text=row) for row in chart.rows))
        share = min((self.width - names.width) // len(chart.columns), dp(WIDEST_CELL))
        widths = [max(self._least_width(column), share) for column in range(len(chart.columns))]
        self.ids.columns.parts = tuple(
            group("ChartColumn", self._column(column), str(column), width=width) for column, width in enumerate(widths)
        )

    def _least_width(self, column: int) -> float:
        texts = (*self.chart.columns[column].split(), *(row[column].text for row in self.chart.cells))
        return float(max(dp(theme.TARGET), _widest(texts) + dp(8)))

    def _column(self, column: int) -> Iterator[Part]:
        yield part("ChartHeading", text=self.chart.columns[column])
        for row, line in enumerate(self.chart.cells):
            cell, selected = line[column], self.place == (row, column)
            yield part(
                "ChartCell",
                str(row),
                value=f"{self.typed}_" if selected and self.typed else cell.text,
                hint=f"{self.chart.rows[row]}, {self.chart.columns[column]}",
                mark=cell.mark,
                queried=cell.queried,
                selected=selected,
                action=partial(self.picked, cell.id) if cell.id else None,
            )

    def _follow(self, _: float) -> None:
        """Bring the cell into view, sideways and in the panel."""
        column = self.ids.columns.widget(str(self.place[1])) if self.place else None
        holder = cell = column and column.widget(str(self.place[0]))
        while holder and (holder := holder.parent) is not self.get_root_window():
            if isinstance(holder, Scroller):
                holder.bring(cell)


def _widest(texts: tuple[str, ...]) -> float:
    return float(max((lettering(text, theme.BODY - 1, bold=True).width for text in texts if text), default=0))
