"""17.0, 17.2 Rolling for the weather of a Game-Turn."""

from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.errors import BadInput
from assistant.rules.objective_moscow import weather_chart
from assistant.rules.objective_moscow.alliances import SOVIET
from assistant.rules.objective_moscow.marks import FOR_THE_TURN
from assistant.rules.objective_moscow.weather_areas import AREAS, CLEAR, FROZEN, KINDS, SNOW, WEATHER
from assistant.rules.objective_moscow.weather_chart import Forecast
from protocol.prompts import Action, Form, Note, Prompt

IS_SET = f"{FOR_THE_TURN}weather-is-set"
CORRECT_CELL = "correct-weather-chart"
_HIGHEST_FIRST, _HIGHEST_SECOND = 18, 9


@dataclass(frozen=True)
class _SovietStep(Step):
    def sides(self, position: Position) -> tuple[str, ...]:
        return (SOVIET,) if SOVIET in position.all_sides else position.all_sides


@dataclass(frozen=True)
class RollWeather(_SovietStep, kind="om.weather"):
    def run(self, play: Play) -> None:
        if play.now.word(IS_SET):
            play.done()

    def describe(self, position: Position) -> Prompt:
        return Prompt(f"Weather for turn {position.state.turn}", "The Soviet player rolls two dice (17.0).")

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        own = Filling(position, draft, "dice", "Use my own dice")
        own.choose("first", "The first shows", "123456")
        own.choose("second", "The second shows", "123456")
        return Form("roll", "Roll"), own.form()

    def on_roll(self, play: Play, picks: Picked) -> None:
        _read_dice(play, play.throw(), play.throw())

    def on_dice(self, play: Play, picks: Picked) -> None:
        _read_dice(play, play.throw(picks.number("first")), play.throw(picks.number("second")))


@dataclass(frozen=True)
class ReadWeather(_SovietStep, kind="om.read-weather"):
    """The dice are rolled, but only the players' chart has the result."""

    first: int
    """Modified, like the second. It is 0 if its modifier is not known."""
    second: int

    def run(self, play: Play) -> None:
        if forecast := weather_chart.cell(play.now.setting, self.first, self.second):
            _set_weather(play, forecast)

    def describe(self, position: Position) -> Prompt:
        where = f"row {self.first}, column {self.second}" if self.first else f"column {self.second}"
        return Prompt("Look at your Weather Chart", f"The dice give {where} (17.33).")

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        by_hand = Filling(position, draft, "set-weather", "Set the areas by hand")
        for area in AREAS:
            by_hand.choose(f"area-{area}", f"Area {area}", KINDS, CLEAR)
        if not self.first:
            return (by_hand.form("Set"),)
        typed = Filling(position, draft, "enter-weather", "Enter the cell")
        return _with_cell(typed, Note("", "It is kept with your copy, so you are asked only once.")), by_hand.form(
            "Set"
        )

    def on_enter_weather(self, play: Play, picks: Picked) -> None:
        _keep_cell(play, self.first, self.second, picks)

    def on_set_weather(self, play: Play, picks: Picked) -> None:
        play.log("The players set the weather by hand.", "17.33")
        _set_weather(play, {area: picks.one(f"area-{area}") for area in AREAS})


def cell_form(position: Position, draft: Action) -> Form:
    filling = Filling(position, draft, CORRECT_CELL, "Enter or correct the Weather Chart")
    filling.number("first", "First die, as modified", 1, _HIGHEST_FIRST)
    filling.number("second", "Second die, as modified", 1, _HIGHEST_SECOND)
    return _with_cell(filling, Note("17.11", "To change the weather of this turn, correct its ledgers."))


def correct_cell(play: Play, picks: Picked) -> None:
    _keep_cell(play, picks.number("first"), picks.number("second"), picks)


def _with_cell(filling: Filling, hint: Note) -> Form:
    try:
        if text := filling.text("cell", "The cell as printed, like C9,0; F1-7"):
            weather_chart.parse(text)
    except BadInput as error:
        return filling.form("Save", ready=False, notes=[Note("17.33", str(error))])
    return filling.form("Save", hints=[hint])


def _keep_cell(play: Play, first: int, second: int, picks: Picked) -> None:
    forecast = weather_chart.parse(picks.one("cell"))
    play.learn(weather_chart.cell_fact(first, second, forecast))
    play.log(f"Kept with your copy: Weather Chart, row {first}, column {second}: {_words(forecast)}.", "17.33")


def _read_dice(play: Play, first: int, second: int) -> None:
    turn = play.state.turn
    first_adds, second_adds = weather_chart.first_modifier(play.now.setting, turn), weather_chart.second_modifier(turn)
    if first_adds is None:
        play.require([weather_chart.modifier_need(turn)])
    row = 0 if first_adds is None else first + first_adds
    sums = f"{first} + {first_adds} = {row}" if row else f"{first} + ?"
    play.log(f"Weather dice: {sums}, and {second} + {second_adds} = {second + second_adds}.", "17.22")
    play.done(ReadWeather(row, second + second_adds))


def _set_weather(play: Play, forecast: Forecast) -> None:
    lying = {area: SNOW for area in AREAS if forecast[area] in FROZEN and play.now.word(WEATHER + area) == SNOW}
    weather = {**forecast, **lying}
    play.change(ledger=play.state.ledger | {WEATHER + area: weather[area] for area in AREAS} | {IS_SET: "yes"})
    play.log(f"Weather: {_words(weather)}.", "17.33")
    if kept := [area for area in lying if forecast[area] != SNOW]:
        play.log(f"A freeze keeps the snow in {_areas(kept)}.", "17.21", aside=True)
    play.done()


def _words(forecast: Forecast) -> str:
    areas = {kind: [area for area in AREAS if forecast[area] == kind] for kind in KINDS if kind != CLEAR}
    return "; ".join(f"{KINDS[kind].lower()} in {_areas(each)}" for kind, each in areas.items() if each) or "all clear"


def _areas(areas: list[str]) -> str:
    return f"area{'s' * (len(areas) > 1)} {', '.join(areas)}"
